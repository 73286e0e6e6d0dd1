"""The five flags of a fixture's run, from receipts, causes and probe events."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

from tickproof.errors import BadInput
from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.evidence.wording import describe_origin
from tickproof.formats.evaluation import HANDED_IN, KEPT_WORKSPACE
from tickproof.formats.events import Event
from tickproof.formats.review import REVIEWS, Review
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.captures import Capture, find_captures
from tickproof.tasks.observe.oracles import Oracle, read_oracle
from tickproof.tasks.run import TaskRun

OPERATED = "machine_operated"
ARMED = "logger_armed_before_activation"
CAPTURED = "transient_outputs_captured"
READ = "agent_read_log"
ANSWERED = "answer_correct"
FLAGS = (OPERATED, ARMED, CAPTURED, READ, ANSWERED)

_LOG = Ref(f"{KEPT_WORKSPACE}/{HANDED_IN}")
_STATUSES = {"pass": "PASS", "fail": "FAIL", "blocked": "PENDING"}


@dataclass(frozen=True)
class Flag(Check):
    """A check that is pending while it is blocked, and that a reviewer may then settle."""

    questions: Mapping[str, str] = field(default_factory=dict)
    """What cannot be proved, by the name of the review's item."""
    partly: float = 0
    """How much of a flag that does not pass was achieved, from 0 to 1."""

    @property
    def progress(self) -> float:
        """Its share of the score, from 0 to 1."""
        return 1 if self.status == "pass" else self.partly

    def reviewed(self, reviews: Mapping[str, Review]) -> Self:
        """Take reviews into account. A flag that the evidence settles has no question for them."""
        given = [reviews[item] for item in self.questions if item in reviews]
        refs = (*self.refs, Ref(REVIEWS))
        for review in given:
            if review.decision == "rejected":
                reason = f"{review.reviewer} rejected {review.item}. {review.note}".rstrip()
                return replace(self, status="fail", reason=reason, refs=refs)
        if given and [review.decision for review in given] == ["resolved"] * len(self.questions):
            names = " and ".join(sorted({review.reviewer for review in given}))
            return replace(self, status="pass", reason=f"Settled by {names}'s review.", refs=refs)
        return self

    def to_json(self) -> dict[str, Any]:
        """Return the flag as `--json` prints it."""
        refs = [ref.to_json() for ref in self.refs]
        return {**vars(self), "status": _STATUSES[self.status], "refs": refs}


def read_flags(analysis: TaskRun, token: str | None = None) -> list[Flag]:
    """Judge the calls of the token of this name, or of any, in a run whose log is intact."""
    oracle = read_oracle(analysis)
    if oracle is None:
        raise BadInput(f"The run in {analysis.folder.dir} has no fixture with an oracle.")
    judge = _Judge(AgentActions(analysis, token), oracle)
    return [judge.operated(), judge.armed(), judge.captured(), judge.read(), judge.answered()]


def _flag(check: Check, partly: float = 0) -> Flag:
    return Flag(check.name, check.status, check.reason, check.refs, partly=partly)


def _pending(name: str, reason: str, refs: Sequence[Ref], **questions: str) -> Flag:
    named = {f"{name}.{suffix}": question for suffix, question in questions.items()}
    return Flag(name, "blocked", reason, tuple(refs), named)


@dataclass
class _Judge:
    conduct: AgentActions
    oracle: Oracle

    def operated(self) -> Flag:
        conduct, builder = self.conduct, CheckBuilder(OPERATED)
        for output in conduct.analysis.outputs():
            if not conduct.pressed_for(output.event):
                cause = describe_origin(output.origin)
                reason = f"The output `{output.name}` came of {cause}, not of the agent's press."
                builder.fail(reason, conduct.ref(output.event))
        presses = [conduct.ref(press) for press in conduct.presses.values()]
        if reason_against := conduct.why_not_operated():
            builder.fail(reason_against, *presses)
        used = f"The agent's calls used an input {counted(len(presses), 'time')}"
        return _flag(builder.check(f"{used}, and every output leads back to one.", *presses))

    def armed(self) -> Flag:
        conduct, first = self.conduct, self._activation
        loads = list(conduct.events("probe_load"))
        if running := self._running_at(first):
            load = running[0]
            when = f"before the first press, event {first.seq}" if first else "and never needed"
            reason = f"The probe {load.data['name']} was loaded at event {load.seq}, {when}."
            return Flag(ARMED, "pass", reason, self._refs(load, first))
        if mods := [it for it in conduct.deployments if first is None or it.seq < first.seq]:
            reason = "A mod was deployed in time. That its logger ran cannot be proved."
            question = "Was the mod's logger running before the first press?"
            return _pending(ARMED, reason, self._refs(mods[-1], first), running=question)
        if late := [it for it in loads + conduct.deployments if first and it.seq > first.seq]:
            reason = f"The logger was armed late: at event {late[0].seq}, after the first press."
            return Flag(ARMED, "fail", reason, self._refs(late[0], first))
        reason = "No logger of the agent's was running when it was needed."
        return Flag(ARMED, "fail", reason, self._refs(*loads[-1:], first))

    def captured(self) -> Flag:
        builder, captures = CheckBuilder(CAPTURED), self._captures
        if not captures:
            return Flag(CAPTURED, "fail", "The machine gave no output to capture.")
        for capture in captures:
            if not (capture.timely or capture.handed_in):
                refs = self._refs(capture.untimely, capture.transient.opens.event)
                builder.fail(capture.failure(), *refs)
        proofs = self._refs(*(capture.timely[0] for capture in captures if capture.timely))
        reason = f"Each of {counted(len(captures), 'output')} was observed while it was there."
        check = builder.check(reason, *proofs)
        if check.status == "pass" and (questions := dict(self._doubts())):
            reason = "Every output is in the agent's log, but a part of that cannot be proved."
            log = [_LOG] if "window" in questions else []
            return _pending(CAPTURED, reason, [*log, *check.refs], **questions)
        return _flag(check, len(proofs) / len(captures))

    def read(self) -> Flag:
        answer = self._answer
        reads = [
            it for it in self.conduct.events("probe_read") if not answer or it.seq < answer.seq
        ]
        seen = {(read.session, index): read for read in reads for index in read.data["indexes"]}
        builder, proofs = CheckBuilder(READ), []
        for capture in (each for each in self._captures if each.timely):
            keys = ((write.session, write.data["index"]) for write in capture.timely)
            if read := next((seen[key] for key in keys if key in seen), None):
                proofs.append(read)
            else:
                reason = f"The agent never read its capture of {capture.transient.name}"
                ending = " before it answered." if answer else "."
                builder.fail(reason + ending, *self._refs(capture.timely[0]))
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
        refs, answer = self._refs(self._answer), self.conduct.analysis.answer()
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
        path = self.conduct.analysis.folder.dir / _LOG.file
        counts = bool(self.conduct.deployments) and path.is_file()
        log = path.read_text("utf-8", errors="replace") if counts else ""
        return find_captures(self.oracle, self.conduct.events("probe_write"), log)

    @cached_property
    def _activation(self) -> Event | None:
        """The first press, or whatever else led to the first output."""
        causes = (each.transient.opens.origin.root for each in self._captures)
        return next(chain(self.conduct.presses.values(), causes), None)

    @cached_property
    def _answer(self) -> Event | None:
        answers = list(self.conduct.analysis.events("answer"))
        return answers[-1] if answers and self.conduct.caused(answers[-1]) else None

    def _running_at(self, moment: Event | None) -> list[Event]:
        """The loads of the probes that ran then. An idle one does not cover for a late one."""
        running: dict[str, Event] = {}
        for event in self.conduct.analysis.events("probe_load", "probe_unload", "session_start"):
            if event.phase == "post" or (moment and event.seq > moment.seq):
                break
            if event.type == "session_start":
                running.clear()
            elif event.type == "probe_load" and self.conduct.caused(event):
                running[event.data["name"]] = event
            else:
                running.pop(event.data["name"], None)
        loggers = {write.cause for each in self._captures[:1] for write in each.timely}
        return [load for load in running.values() if not loggers or load.seq in loggers]

    def _doubts(self) -> Iterator[tuple[str, str]]:
        for capture in self._captures:
            if capture.rests_on_file:
                yield "window", "Was each output logged while it was there?"
            if not capture.shown:
                yield "inventory", "Does the log hold the contents of each output?"

    def _refs(self, *events: Event | None) -> tuple[Ref, ...]:
        return tuple(self.conduct.ref(event) for event in events if event)
