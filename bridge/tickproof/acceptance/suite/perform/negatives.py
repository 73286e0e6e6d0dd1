"""Provokes the eight negatives: five on a live lab, and three in copies of the control round."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import msgspec

from tickproof.acceptance.suite.judge.negatives import meaningless
from tickproof.acceptance.suite.perform.rounds import RoundRunner, Script
from tickproof.formats import typed
from tickproof.formats.run import AUDIT
from tickproof.formats.snapshot import Snapshot
from tickproof.formats.suite import CAPTURES, RUN, Captures

_COUNT = re.compile(r"(?<=[{,]count:)\d+")


def provoke(control: Script, faulty_loggers: Mapping[str, bytes], runner: RoundRunner) -> None:
    """Begin with the control, which shows that the checks pass where nothing is provoked."""

    def play(script: Script) -> None:
        runner.play(script, runner.prepare(script.program).data)

    play(control)
    play(replace(control, name="no_machine_operation", press=False))
    for name, jar in faulty_loggers.items():
        play(replace(control, name=name, jar=jar, version=None))
    if not meaningless("inventory_wrong", runner.fixture.spec):
        edited = _miscounted(runner.prepare(control.program))
        runner.play(replace(control, name="inventory_wrong"), edited.data)
    *lines, one, other, meta = runner.prepare(control.program).data.splitlines(keepends=True)
    runner.play(replace(control, name="restore_order_wrong"), b"".join([*lines, other, one, meta]))
    _alter_copies(runner, runner.out.dir / control.name)


def _miscounted(ready: Snapshot) -> Snapshot:
    """Change one count, in the first cart that holds anything."""
    entities = list(ready.entities)
    for place, entity in enumerate(entities):
        nbt = _COUNT.sub(lambda count: str(int(count[0]) - 1 or 2), entity.nbt, count=1)
        if nbt != entity.nbt:
            entities[place] = msgspec.structs.replace(entity, nbt=nbt)
            break
    return ready.edited(entities=entities)


def _alter_copies(runner: RoundRunner, control: Path) -> None:
    log = typed.read(control / CAPTURES, Captures)
    logs = {
        "output_order_wrong": msgspec.structs.replace(log, observations=log.observations[::-1]),
        "wrong_instance": msgspec.structs.replace(log, instance="0" * len(log.instance)),
        "audit_missing": log,
    }
    for name, altered in logs.items():
        shutil.copytree(control, runner.out.dir / name)
        runner.out.within(name).write(CAPTURES, altered)
    shutil.rmtree(runner.out.dir / "audit_missing" / RUN / AUDIT)
