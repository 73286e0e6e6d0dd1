"""Freezing the logger and the calls of a recorded run, for the suite to repeat."""

import base64
from dataclasses import dataclass, replace
from typing import Any

from tickproof.acceptance.suite.perform.recording import Recording, read_recording
from tickproof.errors import BadInput
from tickproof.evidence.chain import MALFORMED
from tickproof.formats.citation import Citation
from tickproof.formats.program import Program
from tickproof.formats.suite import PROMPT_TICKS
from tickproof.tasks.agent_actions import EVALUATOR
from tickproof.tasks.observe.captures import find_captures
from tickproof.tasks.observe.oracles import OUTPUT, Oracle, read_oracle
from tickproof.tasks.run import TaskRun

_TIME_IN_ZIP_HEADER = 10


@dataclass(frozen=True)
class Frozen:
    """What an agent did in one run."""

    citation: Citation
    program: Program
    recording: Recording
    jar: bytes
    """The logger that it loaded last."""
    capture_ticks: int
    concludes: bool
    """Whether its log has the reference logger's layout, from which an answer can be made."""

    def with_jar(self, jar: bytes) -> Recording:
        """Return the calls with another jar in place of the logger."""
        old, new = (base64.b64encode(each).decode() for each in (self.jar, jar))

        def swapped(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: swapped(each) for key, each in value.items()}
            if isinstance(value, list):
                return [swapped(each) for each in value]
            return new if value == old else value

        calls = [replace(call, args=swapped(call.args)) for call in self.recording.calls]
        return replace(self.recording, calls=calls)

    def twin_jar(self) -> bytes:
        """Return a jar of equal size and another hash. With no source, only a date can differ."""
        twin = bytearray(self.jar)
        twin[_TIME_IN_ZIP_HEADER] ^= 1
        return bytes(twin)


def freeze(run: TaskRun, citation: Citation) -> Frozen:
    """Take the agent's calls, or in a run that had no agent all calls."""
    oracle, recording = read_oracle(run), read_recording(run)
    agents = [recorded for recorded in recording.calls if recorded.token != EVALUATOR]
    jars = [
        args["jar"]
        for call in run.calls()
        for op, args in call.operations()
        if op == "probe.load" and call.result and call.result.status == "ok"
    ]
    if oracle is None or not jars:
        raise BadInput(
            "The run has no logger to freeze: it needs a fixture with an oracle, and a probe.",
            fix="Give a run of `eval` whose logger is a probe. `replay` takes any run.",
        )
    captures = find_captures(oracle, run.events("probe_write"), "")
    lags = [it.timely[0].time - it.transient.opens.event.time for it in captures if it.timely]
    recording = replace(recording, calls=agents or recording.calls)
    jar, slowest = base64.b64decode(jars[-1]), max([PROMPT_TICKS, *lags])
    return Frozen(citation, run.program, recording, jar, slowest, _concludes(run, oracle))


def _concludes(run: TaskRun, oracle: Oracle) -> bool:
    outputs = [write.data for write in run.events("probe_write") if write.data["kind"] == OUTPUT]
    try:
        return bool(outputs) and not any(oracle.differences(oracle.answer_from(outputs)))
    except MALFORMED:
        return False
