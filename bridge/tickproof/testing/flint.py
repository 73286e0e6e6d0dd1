"""Runs a Flint test as timelines. One ends early only where the next step needs its result."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from tickproof.client.causes import explain_cell
from tickproof.formats.expectations import Signal
from tickproof.formats.flint import entries as flint
from tickproof.formats.flint.reading import FlintTest, Player
from tickproof.formats.flint.values import snbt
from tickproof.formats.spec.world import Pos
from tickproof.nbt.box import Box
from tickproof.nbt.structure import cell_of
from tickproof.testing.case import Attempt, spelt, unsupported
from tickproof.testing.flint_entities import check_entities

_OPERATOR = "flint"
_MOST_STEPS = 10_000
_EYE_HEIGHT = 1.62
_FACES = {
    "top": ("up", (0, 1, 0)),
    "bottom": ("down", (0, -1, 0)),
    "north": ("north", (0, 0, -1)),
    "south": ("south", (0, 0, 1)),
    "west": ("west", (-1, 0, 0)),
    "east": ("east", (1, 0, 0)),
}
# The game's replies when the blocks were already as asked, which is no fault of a test.
_NO_CHANGE = ("Could not set the block", "No blocks were filled")


@dataclass(frozen=True)
class FlintScript:
    """A Flint test, at its own coordinates."""

    test: FlintTest

    @cached_property
    def box(self) -> Box:
        """The cleanup region, and any other cell that the test names."""
        cleanup = self.test.setup.cleanup
        named = [cell for entry in self.test.timeline for cell in _cells(entry)]
        return Box.around([*(cleanup.region if cleanup else ()), *named] or [(0, 0, 0)])

    @property
    def entity_types(self) -> set[str]:
        """Those that it summons or looks for."""
        entries = self.test.timeline
        checks = [it for entry in entries if isinstance(entry, flint.Assert) for it in entry.checks]
        summoned = {it.entity_type for it in entries if isinstance(it, flint.Summon)}
        return summoned | {
            it.type for it in checks if isinstance(it, flint.EntityCheck) and it.type
        }

    def play(self, attempt: Attempt) -> None:
        """Run the entries by tick, and within a tick in the file's order."""
        attempt.begin()
        timed = [
            (tick, f"timeline[{index}] ({entry.do})", entry)
            for index, entry in enumerate(self.test.timeline)
            for tick in entry.ticks
        ]
        playing = _Playing(attempt, self.test.setup.player)
        try:
            for tick, label, entry in sorted(timed, key=itemgetter(0)):
                playing.tick, playing.label = tick, label
                playing.add(entry)
            playing.run()
        except _Failed:
            return


def _cells(entry: flint.Entry) -> Iterator[Pos]:
    match entry:
        case flint.Place(pos=pos) | flint.Remove(pos=pos) | flint.UseItemOn(pos=pos):
            yield pos
        case flint.Teleport(pos=point) | flint.Summon(pos=point):
            yield cell_of(point)
        case flint.Fill(region=region):
            yield from region
        case flint.PlaceEach(blocks=placed) | flint.Assert(checks=placed):
            yield from (
                it.pos for it in placed if isinstance(it, flint.Placement | flint.BlockCheck)
            )


class _Failed(Exception):
    """Ends the test at its first failed check."""


class _Playing:
    """Gathers steps until their results are needed, and keeps the player's slots."""

    def __init__(self, attempt: Attempt, player: Player) -> None:
        self.tick, self.label = 0, ""
        self._attempt = attempt
        self._pending: list[tuple[str, dict[str, Any]]] = []
        self._mode, self._hand = player.game_mode, f"hotbar{player.selected_hotbar}"
        self._slots: dict[str, flint.Stack] = dict(player.inventory)
        self._changed_by: dict[str, str] = {}
        self._pose: dict[str, Any] | None = None
        self._uuids: dict[str, str] = {}
        self._may_have_gained = False

    def add(self, entry: flint.Entry) -> None:  # noqa: C901 (one case for each action)
        match entry:
            case flint.Place(pos=pos, block=block):
                self._act("cmd", command=f"setblock {spelt(pos)} {block}")
            case flint.PlaceEach(blocks=blocks):
                for each in blocks:
                    self._act("cmd", command=f"setblock {spelt(each.pos)} {each.block}")
            case flint.Fill(region=(corner, opposite), block=block):
                self._act("cmd", command=f"fill {spelt(corner)} {spelt(opposite)} {block}")
            case flint.Remove(pos=pos):
                self._act("cmd", command=f"setblock {spelt(pos)} minecraft:air")
            case flint.Assert(checks=checks):
                for check in checks:
                    self._check(check)
            case flint.SetSlot(slot=slot, item=item, count=count):
                self._put(slot, flint.stack_of(item, count))
            case flint.SelectHotbar(slot=number):
                self._hand = f"hotbar{number}"
            case flint.Summon():
                self._summon(entry)
            case flint.Teleport():
                self._teleport(entry)
            case flint.UseItemOn():
                self._use_on(entry)
            case flint.Interact():
                self._interact(entry)

    def run(self) -> Any:
        """Run the steps so far, up to the current tick, and return the last one's value."""
        pending, self._pending = self._pending, []
        steps = [step for _, step in pending]
        result = self._attempt.timeline(steps, ticks=self.tick - self._attempt.tick)
        for (label, step), outcome in zip(pending, result["results"], strict=False):
            if step.get("op") == "cmd" and not outcome["value"]["success"]:
                reply = " ".join(outcome["value"]["messages"])
                if not reply.startswith(_NO_CHANGE):
                    raise unsupported(f"The engine refused {label}: {reply}")
        if result["stopped"] == "unmet":
            label, step = pending[len(result["results"])]
            self._fail_cell(label, step["until"][0], result["found"][0]["state"])
        return result["results"][-1].get("value") if steps else None

    def _step(self, **step: Any) -> None:
        if len(self._pending) == _MOST_STEPS:
            self.run()
        self._pending.append((self.label, {"at": self.tick - self._attempt.tick, **step}))

    def _act(self, op: str, **args: Any) -> None:
        self._step(op=op, args=args, label=self.label)

    def _check(self, check: flint.BlockCheck | flint.SlotCheck | flint.EntityCheck) -> None:
        if isinstance(check, flint.SlotCheck):
            self._check_slot(check)
        elif isinstance(check, flint.EntityCheck):
            self.run()
            uuid = check.entity_alias and self._uuid(check.entity_alias)
            if not check_entities(self._attempt, check, uuid, self.label):
                raise _Failed
        else:
            self._attempt.expect(_signal(check.pos), _either(check.states), self.tick, self.tick)
            self._step(until=[{"pos": check.pos, "is": check.states}])

    def _summon(self, entry: flint.Summon) -> None:
        data = entry.nbt | {"id": entry.entity_type, "Pos": [float(at) for at in entry.pos]}
        self._act("spawn", entities=[snbt(data)])
        self._uuids[entry.entity_alias] = self.run()["uuids"][0]

    def _teleport(self, entry: flint.Teleport) -> None:
        if entry.entity_alias != "player":
            target = spelt([*map(float, entry.pos), *(entry.rot or ())])
            self._act("cmd", command=f"tp {self._uuid(entry.entity_alias)} {target}")
            return
        self._pose = {"yaw": 0, "pitch": 0} | (self._pose or {}) | {"pos": entry.pos}
        if entry.rot:
            self._pose |= {"yaw": math.remainder(entry.rot[0], 360), "pitch": entry.rot[1]}

    def _uuid(self, alias: str) -> str:
        if alias not in self._uuids:
            raise unsupported(f"{self.label}: `{alias}` is no entity that the test has summoned.")
        return self._uuids[alias]

    def _fail_cell(self, label: str, condition: dict[str, Any], actual: str) -> None:
        attempt, pos = self._attempt, condition["pos"]
        values = _either(condition["is"]), _either([actual])
        cause = explain_cell(attempt.client, pos, attempt.start)
        attempt.fail(_signal(pos), f"block {spelt(pos)}, checked by {label}", values, cause)
        raise _Failed

    def _check_slot(self, check: flint.SlotCheck) -> None:
        held = self._slots.get(check.slot, flint.stack_of(None))
        if self._may_have_gained and check.slot != self._hand:
            raise unsupported(f"{self.label}: an item that a click gave back has no slot here.")
        if _words(held) != _words(check.stack):
            self.run()  # An earlier check may fail first.
            cause = self._changed_by.get(check.slot, "Nothing ever changed it.")
            signal = Signal(check.slot, [cell_of(self._pose["pos"]) if self._pose else (0, 0, 0)])
            place = f"the slot {check.slot}, checked by {self.label}"
            self._attempt.fail(signal, place, (_words(check.stack), _words(held)), (cause, None))
            raise _Failed

    def _put(self, slot: str, stack: flint.Stack) -> None:
        self._slots[slot] = stack
        self._changed_by[slot] = f"It last changed in tick {self.tick}, because of {self.label}."

    def _use_on(self, entry: flint.UseItemOn) -> None:
        face, normal = _FACES[entry.face]
        middle = [at + 0.5 + out / 2 for at, out in zip(entry.pos, normal, strict=True)]
        x, y, z = (at + 2 * out for at, out in zip(middle, normal, strict=True))
        self._act("operator.spawn", name=_OPERATOR, pos=[x, y - _EYE_HEIGHT, z], look_at=middle)
        self._use(entry.item, entry.pos, face)

    def _interact(self, entry: flint.Interact) -> None:
        if self._pose is None:
            raise unsupported(f"{self.label}: no `tp` has said where the player stands.")
        self._act("operator.spawn", name=_OPERATOR, **self._pose)
        view = self.run()["view"]
        if view["hit"] != "block":
            raise unsupported(f"{self.label}: the player looks at no block, and only those react.")
        self._use(entry.item, view["pos"], view["face"])

    def _use(self, item: str | None, pos: Pos, face: str) -> None:
        if self._mode not in {"creative", "survival"}:
            raise unsupported(f"{self.label}: nobody can click in {self._mode} mode here.")
        if item:  # As in Flint, it stays in the first slot.
            self._hand = "hotbar1"
            self._put(self._hand, flint.stack_of(item))
        stack = self._slots.get(self._hand, flint.stack_of(None))
        held = {"item": f"{{id:{json.dumps(stack.id)},count:{stack.count}}}"} if stack.id else {}
        self._act("use", pos=pos, face=face, operator=_OPERATOR, **held)
        left = self.run().get("held") or {"id": None, "count": 1}
        # The filled bucket then goes to some other slot.
        keeps_hand = stack.count > 1 or self._mode == "creative"
        self._may_have_gained |= stack.id == "minecraft:bucket" and keeps_hand
        after = flint.stack_of(left["id"], left["count"])
        if self._mode == "survival" and _words(after) != _words(stack):
            self._put(self._hand, after)


def _signal(pos: Pos) -> Signal:
    return Signal(spelt(pos), [pos])


def _either(states: list[str]) -> str:
    return " or ".join(state.removeprefix("minecraft:") for state in states)


def _words(stack: flint.Stack) -> str:
    return f"{stack.count} {_either([stack.id])}" if stack.id else "nothing"
