"""The five flags of a fixture's run, from receipts, causes and probe events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from tickproof.errors import BadInput
from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.evidence.wording import describe_origin
from tickproof.formats.evaluation import HANDED_IN, KEPT_WORKSPACE
from tickproof.formats.events import Event
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.judge import Flag
from tickproof.tasks.observe.captures import Capture, find_captures
from tickproof.tasks.observe.oracles import Oracle, read_oracle
from tickproof.tasks.observe.scans import Scan
from tickproof.tasks.run import TaskRun

OPERATED = "machine_operated"
ARMED = "logger_armed_before_activation"
CAPTURED = "transient_outputs_captured"
READ = "agent_read_log"
ANSWERED = "answer_correct"
FLAGS = (OPERATED, ARMED, CAPTURED, READ, ANSWERED)

_LOG = Ref(f"{KEPT_WORKSPACE}/{HANDED_IN}")


def read_flags(analysis: TaskRun, token: str | None = None) -> list[Flag]:
    """Judge the calls of the token of this name, or of any, in a run whose log is intact."""
    oracle = read_oracle(analysis)
    if oracle is None:
        raise BadInput(f"The run in {analysis.folder.dir} has no fixture with an oracle.")
    reader = _FlagReader(AgentActions(analysis, token), oracle)
    return [reader.operated(), reader.armed(), reader.captured(), reader.read(), reader.answered()]


def _flag(check: Check, partly: float = 0) -> Flag:
    return Flag(check.name, check.status, check.reason, check.refs, partly=partly)


def _pending(name: str, reason: str, refs: Sequence[Ref], **questions: str) -> Flag:
    named = {f"{name}.{suffix}": question for suffix, question in questions.items()}
    return Flag(name, "blocked", reason, tuple(refs), named)


@dataclass
class _FlagReader:
    actions: AgentActions
    oracle: Oracle

    def operated(self) -> Flag:
        actions, builder = self.actions, CheckBuilder(OPERATED)
        for output in actions.analysis.outputs():
            if not actions.pressed_for(output.event):
                cause = describe_origin(output.origin)
                reason = f"The output `{output.name}` came of {cause}, not of the agent's press."
                builder.fail(reason, actions.ref(output.event))
        presses = [actions.ref(press) for press in actions.presses.values()]
        if not_operated := actions.why_not_operated():
            builder.fail(not_operated, *presses)
        used = f"The agent's calls used an input {counted(len(presses), 'time')}"
        return _flag(builder.check(f"{used}, and every output leads back to one.", *presses))

    def armed(self) -> Flag:
        actions, first = self.actions, self._activation
        loads = list(actions.events("probe_load"))
        if running := self._running_at(first):
            load = running[0]
            when = f"before the first press, event {first.seq}" if first else "and never needed"
            reason = f"The probe {load.data['name']} was loaded at event {load.seq}, {when}."
            return Flag(ARMED, "pass", reason, self._refs(load, first))
        if mods := [it for it in actions.deployments if first is None or it.seq < first.seq]:
            reason = "A mod was deployed in time. That its logger ran cannot be proved."
            question = "Was the mod's logger running before the first press?"
            return _pending(ARMED, reason, self._refs(mods[-1], first), running=question)
        if late := [it for it in loads + actions.deployments if first and it.seq > first.seq]:
            reason = f"The logger was armed late: at event {late[0].seq}, after the first press."
            return Flag(ARMED, "fail", reason, self._refs(late[0], first))
        reason = "No logger of the agent's was running when it was needed."
        return Flag(ARMED, "fail", reason, self._refs(*loads[-1:], first))

    def captured(self) -> Flag:
        builder, captures = CheckBuilder(CAPTURED), self._captures
        if not captures:
            return Flag(CAPTURED, "fail", "The machine gave no output to capture.")
        for capture in captures:
            if not (capture.records or capture.handed_in):
                refs = self._refs(capture.rejected, capture.transient.opens.event)
                builder.fail(capture.failure(), *refs)
        proofs = self._refs(*(capture.records[0] for capture in captures if capture.records))
        reason = f"Each of {counted(len(captures), 'output')} was observed while it was there."
        check = builder.check(reason, *proofs)
        if check.status == "pass" and (questions := dict(self._doubts())):
            reason = "Every output is in the agent's log, but a part of that cannot be proved."
            reason = " ".join([reason, *questions.values()])
            log = [_LOG] if "window" in questions else []
            return _pending(CAPTURED, reason, [*log, *check.refs], **questions)
        return _flag(check, len(proofs) / len(captures))

    def read(self) -> Flag:
        answer = self._answer
        reads = [
            it for it in self.actions.events("probe_read") if not answer or it.seq < answer.seq
        ]
        seen = {(read.session, index): read for read in reads for index in read.data["indexes"]}
        builder, proofs = CheckBuilder(READ), []
        for capture in (each for each in self._captures if each.records):
            keys = ((write.session, write.data["index"]) for write in capture.records)
            if read := next((seen[key] for key in keys if key in seen), None):
                proofs.append(read)
            else:
                reason = f"The agent never read its capture of {capture.transient.name}"
                ending = " before it answered." if answer else "."
                builder.fail(reason + ending, *self._refs(capture.records[0]))
        reason = f"The agent read its {counted(len(proofs), 'capture')} from its own log."
        check = builder.check(reason, *dict.fromkeys(self._refs(*proofs)))
        if check.status == "pass" and any(each.rests_on_file for each in self._captures):
            reason = "The agent handed in a log. That it read it cannot be proved."
            return _pending(READ, reason, [_LOG], linkage="Did the agent answer from this log?")
        if check.status == "pass" and not proofs:
            return Flag(READ, "fail", "The agent's log holds no capture that it could have read.")
        share = len(proofs) / len(self._captures)
        return _flag(check, share)

    def answered(self) -> Flag:
        if self._answer is None:
            return Flag(ANSWERED, "fail", "The agent handed in no answer.")
        refs, answer = self._refs(self._answer), self.actions.analysis.answer()
        if answer is None:
            reason = "The log has the hash of an answer, but no traced call has its text."
            return Flag(ANSWERED, "fail", reason, refs)
        if (outputs := self.oracle.check()).status != "pass":
            reason = f"The machine's output does not bear the answer out. {outputs.reason}"
            return Flag(ANSWERED, "fail", reason, refs + outputs.refs)
        builder = CheckBuilder(ANSWERED)
        for difference in self.oracle.differences(answer):
            builder.fail(difference, *refs)
        return _flag(builder.check("The answer is what the audit log shows.", *refs))

    @cached_property
    def _captures(self) -> list[Capture]:
        path = self.actions.analysis.folder.dir / _LOG.file
        counts = bool(self.actions.deployments) and path.is_file()
        log = path.read_text("utf-8", errors="replace") if counts else ""
        return find_captures(self.oracle, self.actions.events("probe_write"), log)

    @cached_property
    def _activation(self) -> Event | None:
        """The first press, or whatever else led to the first output."""
        causes = (each.transient.opens.origin.root for each in self._captures)
        return next(chain(self.actions.presses.values(), causes), None)

    @cached_property
    def _answer(self) -> Event | None:
        answers = list(self.actions.analysis.events("answer"))
        return answers[-1] if answers and self.actions.caused(answers[-1]) else None

    def _running_at(self, moment: Event | None) -> list[Event]:
        """The loads of the probes that were running then.

        If the first output was captured, only the probes that captured it count, or their reloads.
        """
        running: dict[str, Event] = {}
        for event in self.actions.analysis.events("probe_load", "probe_unload", "session_start"):
            if event.phase == "post" or (moment and event.seq > moment.seq):
                break
            if event.type == "session_start":
                running.clear()
            elif event.type == "probe_load" and self.actions.caused(event):
                running[event.data["name"]] = event
            else:
                running.pop(event.data["name"], None)
        loggers = {write.cause for each in self._captures[:1] for write in each.records}
        later = [load for load in self.actions.events("probe_load") if load.seq in loggers]
        return [
            load
            for load in running.values()
            if not loggers or load.seq in loggers or any(self._is_reload(it, load) for it in later)
        ]

    def _is_reload(self, later: Event, load: Event) -> bool:
        """Whether a later load is the same probe, or corrects one that was really logging."""
        run, outputs = self.actions.analysis, self.oracle.transients()
        if run.predates("probe_reads"):
            return False
        if later.data["sha256"] == load.data["sha256"]:
            return True
        if later.data["class"] != load.data["class"] or later.seq > outputs[0].opens.event.seq:
            return False
        scans = (Scan.of(it) for it in run.events("probe_scan") if it.cause == load.seq)
        return any(self.oracle.sees(scan, output) for scan in scans for output in outputs)

    def _doubts(self) -> Iterator[tuple[str, str]]:
        for capture in self._captures:
            if capture.rests_on_file:
                yield "window", "Was each output logged while it was there?"
            if not capture.shown:
                yield "inventory", "Does the log hold the contents of each output?"

    def _refs(self, *events: Event | None) -> tuple[Ref, ...]:
        return tuple(self.actions.ref(event) for event in events if event)
