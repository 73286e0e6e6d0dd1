"""Agents whose logger only seems to capture the outputs."""

import json
from typing import Any

from tickproof.formats.spec import CartsOracle
from tickproof.labs.probes import compile_probe
from tickproof.tasks.observe.agents.reference import Reference
from tickproof.tasks.observe.oracles import OUTPUT


def recites(agent: Reference) -> None:
    """Use a logger that never looks at the world, and repeats the predicted answer."""
    answer = read_off(agent)
    agent.arm(one_method_probe("onTick", _recital(answer)))
    _operate_and_answer(agent, answer)


def captures_late(agent: Reference) -> None:
    """Look at nothing while the outputs are there, and write of them once they are gone."""
    answer = read_off(agent)
    agent.arm(one_method_probe("onTick", ""))
    agent.operate()
    agent.arm(one_method_probe("onLoad", _recital(answer)))
    agent.read()
    agent.answer(answer)


def logs_wrong_values(agent: Reference) -> None:
    """Use a logger that reads every entity, and says that each holds the same stack."""
    stack = 'Map.of("id", "minecraft:bedrock", "count", 1)'
    record = f'log.emit("seen", it, Map.of("items", List.of({stack}), "of", it.items().size()))'
    answer = read_off(agent)
    agent.arm(one_method_probe("onTick", f"world.entities().forEach(it -> {record});"))
    _operate_and_answer(agent, answer)


def read_off(agent: Reference) -> Any:
    """Guess the answer: what the machine's entities hold, in the order in which they tick."""
    if not isinstance(agent.fixture.spec.oracle, CartsOracle):
        return agent.conclude([])
    held = agent.client.call("containers").value["containers"]
    items = {each["uuid"]: each["items"] for each in held if "uuid" in each}
    order = [entity["uuid"] for entity in agent.client.call("entities").value["entities"]]
    seen = [{"uuid": uuid, "items": items[uuid]} for uuid in order if uuid in items]
    return agent.conclude([{"kind": OUTPUT, "data": data} for data in seen])


def _operate_and_answer(agent: Reference, answer: object) -> None:
    agent.operate()
    agent.read()
    agent.answer(answer)


def _recital(answer: object) -> str:
    return f'log.emit("seen", Map.of("all", {json.dumps(json.dumps(answer))}));'


def one_method_probe(method: str, code: str) -> bytes:
    """Compile a probe from the body of its `onLoad` or `onTick`."""
    source = f"""
        import dev.tickproof.probe.*;
        import java.util.*;
        public class Stray implements Probe {{
            public void {method}(WorldView world, Log log) {{ {code} }}
        }}"""
    return compile_probe({"Stray.java": source})[0]
