"""A build task in words. They say all that the judge will demand."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Template

from tickproof.formats.block_states import short
from tickproof.formats.spec import Pos
from tickproof.formats.spec import behaviours as does
from tickproof.formats.spec.build import BuildTask
from tickproof.tasks.build.cases import DOOR_HOLD, FINAL_HOLD

_MOST_NAMES = 60


def brief_agent(task: BuildTask, description: str) -> str:
    """Return the task in world coordinates, and how to build it and hand it in."""
    words, pins = _Words(task, task.origin), free_pins(task)
    form = json.dumps({sort: dict.fromkeys(names, "XYZ") for sort, names in pins.items()})
    form = form.replace('"XYZ"', "[x, y, z]")
    width, height, depth = (side - 1 for side in task.size)
    notes = Template(Path(__file__).with_name("briefing.md").read_text("utf-8")).substitute(
        floor=words.box((0, 0, 0), (min(width, 3), 0, min(depth, 3)), " "),
        cell=words.at((0, min(1, height), 0)),
        plot=words.box((0, 0, 0), (width, height, depth), " "),
        answer=f"Say where your pins are with `answer`, as `{form}`.\n\n" if pins else "",
        tries=task.tries,
    )
    return f"{describe_task(task, description, task.origin)}\n{notes}"


def describe_task(task: BuildTask, description: str, origin: Pos) -> str:
    """Return what a build must be and do, as Markdown, with the plot's corner at `origin`."""
    words = _Words(task, origin)
    parts = [
        f"# Task\n\n{(task.goal or description).strip()}",
        "## The plot\n\n"
        + "\n".join(line if line.startswith(" ") else f"- {line}" for line in words.plot()),
        "## What it must do",
        *words.behaviour(),
        *words.judging(),
    ]
    return "\n\n".join(parts) + "\n"


def free_pins(task: BuildTask) -> dict[str, list[str]]:
    """Return the `inputs` and `outputs` that the builder places, leaving out an empty list."""
    free = {
        sort: [name for name, pos in pins.items() if pos is None]
        for sort, pins in (("inputs", task.inputs), ("outputs", task.outputs))
    }
    return {sort: names for sort, names in free.items() if names}


class _Words:
    def __init__(self, task: BuildTask, origin: Pos) -> None:
        self.task, self._origin = task, origin

    def at(self, pos: tuple[float, ...]) -> str:
        return " ".join(f"{a + b:.12g}" for a, b in zip(pos, self._origin, strict=True))

    def box(self, corner: Pos, opposite: Pos, between: str = " to ") -> str:
        return f"{self.at(corner)}{between}{self.at(opposite)}"

    def plot(self) -> Iterator[str]:
        task = self.task
        x, y, z = (side - 1 for side in task.size)
        yield (
            f"It reaches from {self.box((0, 0, 0), (x, y, z))}, both included. No block and no "
            "cart may ever leave it."
        )
        for what, block, pins in (
            ("Input", "lever", task.inputs),
            ("Output", "redstone lamp", task.outputs),
        ):
            for name, pos in pins.items():
                yield f"{what} {name} is a {block} " + (
                    f"at {self.at(pos)}." if pos else "anywhere in it."
                )
        for name, bits in task.buses.items():
            yield f"The number {name} is made of {', '.join(bits)}, from the lowest bit up."
        yield from self._supplied()
        for box in task.keep_air:
            yield f"{self.box(box.corner, box.opposite)} must stay empty at all times."
        if task.allowed is None:
            yield "Use what a survival player could place, but no TNT, loot table or passenger."
        else:
            yield f"Use only these: {', '.join(map(short, task.allowed))}."
        if task.max_blocks is not None:
            yield f"Use at most {task.max_blocks} blocks."

    def _supplied(self) -> Iterator[str]:
        task = self.task
        if task.start or task.faults:
            yield (
                f"A machine stands in it, in which {task.faults} of the parts were removed, turned "
                "or retimed. The fewer cells you change, the higher you score."
                if task.faults
                else "Part of a machine stands in it already."
            )
        if task.fixed or task.entities:
            yield "The task supplies these. The judge places its own, whatever you do to them:"
        for block in task.fixed:
            yield f"  - `{self.at(block.pos)} {short(block.state)}{block.nbt or ''}`"
        for entity in task.entities:
            yield f"  - `{self.at(entity.pos)} summon {short(entity.type)}{entity.nbt}`"

    def behaviour(self) -> Iterator[str]:
        task = self.task
        follows = (
            f"1 is on or lit. After each change of the inputs, the lamps must be right within "
            f"{task.timeout} ticks and then stay right, for at least {task.hold} ticks and at "
            "times much longer. `ticks` is the longest that they take."
        )
        match task.behaviour:
            case does.Table(rows):
                yield "The rows come in any order, and an input that a row leaves out is off."
                yield from ("\n".join(map(_row, rows)), follows)
            case does.Script(steps):
                yield "The steps come in this order. An input that one leaves out stays as it is."
                yield from ("\n".join(map(_row, steps)), follows)
            case does.Formulas() as formulas:
                yield from (*_formulas(formulas), follows)
            case does.Door() as door:
                yield from self._door(door)
            case does.Items() as items:
                yield from self._items(items)
            case rhythm:
                yield _rhythm(task, rhythm)

    def _door(self, door: does.Door) -> Iterator[str]:
        names = [short(name) for name in door.blocks]
        more = len(names) - _MOST_NAMES
        listed = ", ".join(names[:_MOST_NAMES]) + (f", or {more} others" if more > 0 else "")
        closed = f"each of {self._cells(door.closed)}" if door.closed else "each of them"
        yield f"While the input is off, these cells must be air: {self._cells(door.opening)}."
        yield f"While it is on, {closed} must hold one of these blocks: {listed}."
        yield (
            f"It starts open, and is closed and opened {door.cycles} times. Each move must be done "
            f"within {self.task.timeout} ticks, and then hold for at least {DOOR_HOLD}. `ticks` is "
            "the slowest closing plus the slowest opening."
        )

    def _cells(self, cells: list[Pos]) -> str:
        return ", ".join(map(self.at, cells))

    def _items(self, items: does.Items) -> Iterator[str]:
        places = (f"{name} at {self.at(pos)}" for name, pos in items.containers.items())
        yield f"The containers are {', '.join(places)}. A cart counts while it stands in that cell."
        yield f"Each of these deliveries is asked for {items.rounds} times, in any order:"
        yield "\n".join(map(_delivery, items.deliveries))
        timeout, hold = self.task.timeout, self.task.hold
        kept = "that delivery" if items.returns else "all that it has been sent so far"
        yield (
            f"Every destination starts empty, and nothing may arrive unasked. {timeout} ticks "
            f"after a delivery is asked for, its destination must hold exactly {kept}, and still "
            f"do so {hold} or more ticks later. `ticks` is the longest that a delivery takes."
        )
        yield "The inputs then go off, and " + (
            f"within {timeout} ticks the destination must be empty again."
            if items.returns
            else "the destinations must stay as they are."
        )
        if items.may_bring:
            yield f"Your build may itself hold at most {items.may_bring} of each of these items."
        else:
            yield "Your build may itself hold none of these items."

    def judging(self) -> Iterator[str]:
        task = self.task
        if not task.fixed_cases:
            yield (
                "The cases' order and timing are hidden. After the last one, nothing may change "
                f"for {FINAL_HOLD} ticks."
            )
        caps = {"`volume`": task.max_volume, "`ticks`": task.max_ticks}
        limits = [
            f" A build also fails if {name} is over {cap}."
            for name, cap in caps.items()
            if cap is not None
        ]
        less = " less the lever," if isinstance(task.behaviour, does.Door) else ""
        yield (
            f"`volume` is that of the box around every cell that ever holds a block,{less} and it "
            f"ranks the builds that pass, with `ticks`.{''.join(limits)} All ticks are game ticks."
        )


def _values(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def _row(row: does.Row) -> str:
    hold = f", for at least {row.hold} ticks" if row.hold else ""
    return f"- {_values(row.set) or 'No input'} gives {_values(row.expect)}{hold}."


def _formulas(formulas: does.Formulas) -> Iterator[str]:
    def listed(texts: Mapping[str, str]) -> str:
        return "\n".join(f"- `{name} = {text}`" for name, text in texts.items())

    yield (
        "The outputs are these, in Python's notation. `and` and `or` give 0 or 1, and a pin or a "
        "number shows only as many of the lowest bits as it has."
    )
    yield listed(formulas.outputs)
    if formulas.state:
        yield (
            f"The build remembers {_values(formulas.state)} at first, with every input off. One "
            "lever is flipped at a time. After each flip the following are worked out together, "
            "and then the outputs. `rose(X)` is 1 if that flip switched X on, `fell(X)` if off."
        )
        yield listed(formulas.next)
    else:
        yield "Several levers may be flipped in the same tick."
    if formulas.avoid != "0":
        yield f"Inputs for which `{formulas.avoid}` holds are never tried."


def _rhythm(task: BuildTask, rhythm: does.Clock | does.Pulse | does.Delays) -> str:
    (lever,) = task.inputs
    match rhythm:
        case does.Clock(period):
            return (
                f"While {lever} is on, the lamp must go from dark to lit exactly once in every "
                f"{period} ticks, first within {2 * period} ticks. `ticks` is how long that takes. "
                f"While it is off, the lamp must be dark within {3 * period} ticks, and stay dark. "
                f"The judge switches it on and off {rhythm.cycles} times."
            )
        case does.Pulse(length, max_delay):
            return (
                f"When {lever} is switched on, the lamp must light once, for exactly {length} "
                f"ticks, after fewer than {max_delay} dark ticks. `ticks` counts those. It must be "
                f"dark at all other times, also when {lever} goes off. The judge switches it "
                f"on and off {rhythm.cycles} times."
            )
        case does.Delays(lamps):
            return (
                f"When {lever} is switched on, the lamps must light in turn and stay lit, the "
                f"first within {task.timeout} ticks. `ticks` is that lamp's delay. Each lights "
                f"exactly so many ticks after the first: {_values(lamps)}. While {lever} is off, "
                f"all must be dark within {task.timeout + max(lamps.values())} ticks, and stay "
                f"dark. The judge switches it on and off {rhythm.cycles} times."
            )


def _delivery(each: does.Delivery) -> str:
    count = f"{each.count} to {each.up_to}" if each.up_to else each.count
    source = f" The judge first puts them into {each.source}." if each.source else ""
    asked = f" The inputs {_values(each.set)} ask for it." if each.set else ""
    return f"- {count} {short(each.item)} must arrive in {each.to}.{source}{asked}"
