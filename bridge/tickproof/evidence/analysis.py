"""A run's evidence, indexed once so that its events and their causes can be looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from pathlib import Path
from typing import Any, Self

from tickproof.errors import BadInput
from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import TracedCall, TraceReader
from tickproof.evidence.experiment import Experiment
from tickproof.evidence.index import Origin
from tickproof.evidence.versions import EVALUATION_CHECKS
from tickproof.evidence.wording import describe
from tickproof.formats import run
from tickproof.formats.events import VERSION, Event
from tickproof.formats.run import Driver, RunFolder, RunInfo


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

    @classmethod
    def read(cls, run_dir: Path) -> Self:
        """Read a run's audit log up to any damage, without judging it.

        Raises:
            BadInput: The folder holds no run.
        """
        if not any((run_dir / name).exists() for name in (run.INFO, run.TRACE)):
            lack = f"it has neither {run.INFO} nor {run.TRACE}"
            why = lack if run_dir.exists() else "there is no such folder"
            raise BadInput(
                f"{run_dir} is not a run: {why}.",
                fix="Give the folder that `tickproof run close` or `tickproof down` printed.",
            )
        folder = RunFolder(run_dir)
        log = AuditLog(folder)
        experiment = Experiment(log.index)
        log.scan(experiment.observe)
        return cls(folder, log, experiment)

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

    @property
    def version(self) -> int:
        """The format version of the signed event that opens the run."""
        return self.log.opening.v if self.log.opening else VERSION

    def predates(self, check: str) -> bool:
        """Whether the run is older than a check that `evidence.versions` lists."""
        return self.version < EVALUATION_CHECKS[check]

    def calls(self) -> Iterator[TracedCall]:
        """Stream the traced calls, in the order of their results."""
        return TraceReader(self.folder.trace_path).calls()

    def events(self, *types: str, phase: str | None = None) -> Iterator[Event]:
        """Stream the events of these types, or all, in order."""
        seqs = merge(*(self.log.by_type.get(name, ()) for name in set(types))) if types else None
        with self.log.index.reader() as reader:
            yield from (event for event in reader.events(seqs) if phase in {None, event.phase})

    def origin(self, seq: int) -> Origin:
        """Say who caused an event."""
        with self.log.index.reader() as reader:
            return reader.origin(seq)

    def why(self, seq: int) -> Iterator[Event]:
        """Stream an event and then its causes, back to the root."""
        with self.log.index.reader() as reader:
            yield from reader.chain(seq)

    def interference(self) -> Iterator[Interference]:
        """Stream the teleports, edits and reloads of the experiment."""
        with self.log.index.reader() as reader:
            for seq, kind in self.experiment.interference():
                yield Interference(kind, reader.event(seq), reader.origin(seq))
