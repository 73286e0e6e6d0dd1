"""redstone-bench's tasks and builds, from the corpus, in our formats."""

import json
import os
from pathlib import Path

import msgspec

from tickproof.formats.build import Build
from tickproof.formats.spec.build import BuildTask

MACHINES = Path(os.environ.get("TICKPROOF_CORPUS", ""), "machines")


def read(name):
    return json.loads((MACHINES / name).read_bytes())


def task_of(name):
    task = read("build-tasks.json")[name]
    spec = {"size": task["max_box"], "timeout": task.get("timeout_ticks", 100), "fixed_cases": True}
    if task["kind"] == "circuit":
        test = dict(task["test"])
        behaviour = {"kind": test.pop("type")}
        behaviour |= {"steps": test["script"]} if "script" in test else test
        pins = {key: dict.fromkeys(task[key]) for key in ("inputs", "outputs")}
        return msgspec.convert(spec | pins | {"behaviour": behaviour}, BuildTask)
    depth = task["max_box"][2] - 1
    walkway = [
        ([x, y, a], [x, y, b])
        for x, y, z in task["opening"]
        for a, b in ((0, z - 1), (z + 1, depth))
        if a <= b
    ]
    door = {
        "kind": "door",
        "opening": task["opening"],
        "closed": task.get("closed_cells", []),
        "blocks": read("door-blocks.json"),
        "cycles": task["cycles"],
    }
    boxes = [{"corner": a, "opposite": b} for a, b in task.get("keep_air", walkway)]
    spec |= {"inputs": {"lever": None}, "behaviour": door, "keep_air": boxes}
    return msgspec.convert(spec, BuildTask)


def build_of(saved):
    signals = {tuple(pos): f"{{OutputSignal:{level}}}" for *pos, level in saved.get("signals", [])}
    states = {tuple(pos): state for *pos, state in saved["blocks"]}
    blocks = [{"pos": pos, "state": it, "nbt": signals.get(pos)} for pos, it in states.items()]
    on = [name for name, pos in saved["inputs"].items() if "powered=true" in states[tuple(pos)]]
    rewind = {"mem_rs_latch": ["R"] * 2, "mem_counter2": ["C"] * 6}.get(saved["task"], [])
    build = {"blocks": blocks, "inputs": saved["inputs"], "outputs": saved.get("outputs", {})}
    return msgspec.convert(build | {"prepare": on + rewind}, Build)
