"""A run read once, to be asked many questions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput
from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import Call, TraceReader
from tickproof.evidence.experiment import Experiment
from tickproof.evidence.index import Origin
from tickproof.evidence.wording import describe
from tickproof.formats import run, typed
from tickproof.formats.canonical import hash_json
from tickproof.formats.events import Event
from tickproof.formats.program import Program
from tickproof.formats.run import Driver, RunFolder, RunInfo
from tickproof.formats.spec import CartsOracle, Spec
from tickproof.tasks.observe.outputs import Cart, Output, observed_carts


@dataclass(frozen=True)
class Interference:
    """A change in the experiment that was made directly, not by using a block."""

    kind: str
    """`reload`, or the `edit` that the table of event types gives."""
    event: Event
    origin: Origin

    def to_json(self) -> dict[str, Any]:
        """Return the change as `--json` prints it."""
        what = {"kind": self.kind, "seq": self.event.seq, "what": describe(self.event)}
        return what | self.origin.to_json()


@dataclass(frozen=True)
class Analysis:
    """The intact part of a run. It holds an index, and reads events when they are asked for."""

    folder: RunFolder
    log: AuditLog
    experiment: Experiment

    @cached_property
    def info(self) -> RunInfo | None:
        """What run.json says, if it can be read."""
        try:
            return self.folder.info()
        except BadInput:
            return None

    @cached_property
    def driver(self) -> Driver | None:
        """Who made the calls, if that was recorded and can be read."""
        try:
            return self.folder.driver()
        except BadInput:
            return None

    @cached_property
    def spec(self) -> Spec | None:
        """The fixture, if the run has one. Raises BadInput if its file cannot be read."""
        path = self.folder.dir / run.SPEC
        return typed.read(path, Spec) if path.exists() else None

    @cached_property
    def program(self) -> Program:
        """What the fixture was loaded with. Raises BadInput if its file cannot be read."""
        return typed.read(self.folder.dir / run.PROGRAM, Program)

    def calls(self) -> Iterator[Call]:
        """Stream the traced calls, in the order of their results."""
        return TraceReader(self.folder.trace_path).calls()

    def answer(self) -> Any:
        """Return the last answer that the log holds the hash of and the trace the text of."""
        logged = [event.data.get("sha256") for event in self.events("answer")]
        for call in self.calls() if logged else ():
            for op, args in call.operations():
                if op == "answer" and hash_json(args.get("answer")) == logged[-1]:
                    return args.get("answer")
        return None

    def events(self, *types: str, phase: str | None = None) -> Iterator[Event]:
        """Stream the events of these types, or all, in order."""
        seqs = merge(*(self.log.by_type.get(name, ()) for name in set(types))) if types else None
        with self.log.index.reader() as reader:
            yield from (event for event in reader.events(seqs) if phase in {None, event.phase})

    def origin(self, seq: int) -> Origin:
        """Say who caused an event."""
        with self.log.index.reader() as reader:
            return reader.origin(seq)

    def is_press(self, event: Event) -> bool:
        """Tell whether an event is the use of one of the fixture's inputs, by whomever."""
        inputs = self.spec.inputs if self.spec and event.type == "block_use" else ()
        return any(each.pos == tuple(event.data["pos"]) for each in inputs)

    def why(self, seq: int) -> Iterator[Event]:
        """Stream an event and then its causes, back to the root."""
        with self.log.index.reader() as reader:
            yield from reader.chain(seq)

    def interference(self) -> Iterator[Interference]:
        """Stream the teleports, edits and reloads of the experiment."""
        with self.log.index.reader() as reader:
            for seq, kind in self.experiment.interference():
                yield Interference(kind, reader.event(seq), reader.origin(seq))

    def outputs(self) -> Iterator[Output]:
        """Stream the fixture's outputs, in the order in which they were observed."""
        declared = self.spec.outputs if self.spec else []
        if not declared:
            return
        with self.log.index.reader() as reader:
            for event in self.events(*(output.event for output in declared), phase="experiment"):
                for output in declared:
                    if output.matches(event.type, event.data):
                        yield Output(output.name, event, reader.origin(event.seq))

    def carts(self) -> list[Cart] | None:
        """List the carts in the order in which they came out, if the fixture's oracle is that."""
        spec, keyframe = self.spec, self.experiment.keyframe
        if spec is None or spec.carts is None or not isinstance(spec.oracle, CartsOracle):
            return None
        entities = keyframe.data["entities"] if keyframe else []
        loaded = [entity["uuid"] for entity in entities if entity.get("type") == spec.carts.type]
        return observed_carts(self.outputs(), spec.oracle, self.program, loaded)


def analyse(run_dir: Path) -> Analysis:
    """Read a run's audit log up to any damage. This judges nothing; `verify` does."""
    if not any((run_dir / name).exists() for name in (run.INFO, run.TRACE)):
        lack = f"it has neither {run.INFO} nor {run.TRACE}"
        raise BadInput(
            f"{run_dir} is not a run: {lack if run_dir.exists() else 'there is no such folder'}.",
            fix="Give the folder that `tickproof run close` or `tickproof down` printed.",
        )
    folder = RunFolder(run_dir)
    log = AuditLog(folder)
    experiment = Experiment(log.index)
    log.scan(experiment.observe)
    return Analysis(folder, log, experiment)
