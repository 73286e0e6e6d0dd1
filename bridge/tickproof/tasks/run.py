"""A run together with its fixture: the inputs that were pressed, the outputs and the answer."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tickproof.evidence.analysis import Analysis
from tickproof.formats import typed
from tickproof.formats.canonical import hash_json
from tickproof.formats.events import Event
from tickproof.formats.program import Program
from tickproof.formats.run import PROGRAM, SPEC
from tickproof.formats.spec import CartsOracle, Spec
from tickproof.tasks.observe.outputs import Cart, Output, observed_carts


class TaskRun(Analysis):
    """A run's evidence, read in the terms of its fixture's spec."""

    @cached_property
    def spec(self) -> Spec | None:
        """The fixture, if the run has one. Raises BadInput if its file cannot be read."""
        path = self.folder.dir / SPEC
        return typed.read(path, Spec) if path.exists() else None

    @cached_property
    def program(self) -> Program:
        """What the fixture was loaded with. Raises BadInput if its file cannot be read."""
        return typed.read(self.folder.dir / PROGRAM, Program)

    @cached_property
    def presses(self) -> dict[int, Event]:
        """The uses of the fixture's inputs that calls made, by `seq`."""
        inputs = {each.pos for each in self.spec.inputs} if self.spec else set()
        uses = (use for use in self.events("block_use") if self.log.index.kind(use.seq) == "call")
        return {use.seq: use for use in uses if tuple(use.data["pos"]) in inputs}

    def answer(self) -> Any:
        """Return the last answer that the log holds the hash of and the trace the text of."""
        logged = [event.data.get("sha256") for event in self.events("answer")]
        for call in self.calls() if logged else ():
            for op, args in call.operations():
                if op == "answer" and hash_json(args.get("answer")) == logged[-1]:
                    return args.get("answer")
        return None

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
