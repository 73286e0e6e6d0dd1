"""The operations as MCP tools. Related ones share a tool, to keep the choice small."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tickproof.errors import BadInput
from tickproof.formats.typed import suggest
from tickproof.operations.hints import respelled
from tickproof.operations.mcp.arguments import understood
from tickproof.operations.mcp.schemas import portable
from tickproof.operations.operation import Operation
from tickproof.operations.params import Param, object_schema
from tickproof.operations.results import described, result_schema

_LAB = Param("string", "The lab. Default: the only one running.")
PICTURE = "picture"
"""This path parameter is offered as a switch, and its file is sent as an image."""

# Only the command line has streams, tuning options, and the EULA, which a person must accept.
_HIDDEN = {
    *("follow", "seconds", "accept_eula", "java", "memory", "timeout", "audit"),
    *("port", "rcon_port", "game_port", "port_range"),
}
_UNDO_EACH_OTHER = {"freeze", "unfreeze"}
_LONGEST_DESCRIPTION = 1024
"""OpenAI's models on Azure refuse a longer one."""


class Call(NamedTuple):
    """What a call of a tool asks for."""

    operation: Operation
    lab: str | None
    args: dict[str, Any]
    offered: Collection[str]
    """The names of all the arguments that it could have had."""


@dataclass(frozen=True)
class Tool:
    """One or more operations under a name.

    Attributes:
        actions: Operations by action name. The one named like the tool is the default.
        with_lab: Whether a call may name its lab.
    """

    name: str
    actions: Mapping[str, Operation]
    with_lab: bool = True

    @property
    def writes(self) -> bool:
        """Whether any action changes anything."""
        return any(each.writes or (each.mcp and each.mcp.commits) for each in self.actions.values())

    @property
    def destroys(self) -> bool:
        """Whether any action may change or remove something for good."""
        return any(it.writes and it.name not in _UNDO_EACH_OTHER for it in self.actions.values())

    @property
    def downloads(self) -> bool:
        """Whether any action starts a server, which may first have to be fetched."""
        return any("engine" in each.params for each in self.actions.values())

    @property
    def draws(self) -> bool:
        """Whether any action can send a picture."""
        return any(PICTURE in each.params for each in self.actions.values())

    @property
    def _has_choice(self) -> bool:
        return list(self.actions) != [self.name]

    def restricted_to(self, allowed: Collection[str]) -> "Tool":
        """This tool as a token sees it that may use only these operations, on one server."""
        actions = {action: each for action, each in self.actions.items() if each.name in allowed}
        return Tool(self.name, actions, with_lab=False)

    def description(self) -> str:
        """What it does, when to use it and, if there is room, what it returns."""
        whole = self._description(brief=False)
        return whole if len(whole) <= _LONGEST_DESCRIPTION else self._description(brief=True)

    def _description(self, *, brief: bool) -> str:
        lines = []
        for action, operation in self.actions.items():
            label = f"- {action}: " if self._has_choice else ""
            doc = operation.summary if brief else " ".join(operation.doc.split())
            lines.append(label + respelled(doc, self._params(action)))
            if operation.needs == "connection" and not brief:
                lines[-1] += f" Returns {described(operation.result, typed=False)}."
        advice = (each.mcp.advice for each in self.actions.values() if each.mcp)
        return "\n".join([*lines, *filter(None, advice)])

    def input_schema(self) -> dict[str, Any]:
        """The arguments of all actions together. `choose` checks each action's own."""
        if not self._has_choice:
            return portable(object_schema(self._params(self.name)))
        default = self.name if self.name in self.actions else None
        choice = Param("string", "What to do.", not default, default, choices=tuple(self.actions))
        uses: dict[str, dict[str, Param]] = {}
        for action in self.actions:
            for name, param in self._params(action).items():
                uses.setdefault(name, {})[action] = param
        merged = {name: _merged(params, len(self.actions)) for name, params in uses.items()}
        return portable(object_schema({"action": choice, **merged}))

    def output_schema(self) -> dict[str, Any]:
        """The keys that any action's result may have. One whose type varies is left open."""
        properties: dict[str, Any] = {}
        for operation in self.actions.values():
            for name, schema in result_schema(operation.result)["properties"].items():
                if properties.setdefault(name, schema) != schema:
                    properties[name] = {}
        return {"type": "object", "properties": properties}

    def choose(self, arguments: Mapping[str, Any]) -> Call:
        """The operation that a call asks for, with its checked arguments."""
        args = dict(arguments)
        action = str(args.pop("action", None) or self.name) if self._has_choice else self.name
        if action not in self.actions:
            raise _refusal(f"{self.name} needs an action.", f"Use {', '.join(self.actions)}.")
        operation, params = self.actions[action], self._params(action)
        args = understood(args, params)
        for name, param in params.items():
            if param.required and name not in args and args.keys() <= params.keys():
                raise _refusal(f"{action} needs `{name}`.", param.doc)
        for name, value in args.items():
            if name not in params:
                known = f"It takes: {', '.join(params) or 'nothing'}."
                raise _refusal(f"{action} has no argument `{name}`.", suggest(name, params, known))
            if not params[name].forwarded:
                args[name] = _checked(name, params[name], value)
        if not self.writes and "out" in args and os.path.lexists(args["out"]):
            problem = f"{args['out']} exists, and a tool that only reads replaces no file."
            raise BadInput(problem, fix="Give `out` a new name.", code="exists")
        lab = None if "lab" in operation.params else args.pop("lab", None)
        return Call(operation, lab, args, params.keys())

    def _params(self, action: str) -> dict[str, Param]:
        operation = self.actions[action]
        params = {name: param for name, param in operation.params.items() if name not in _HIDDEN}
        if PICTURE in params:
            params[PICTURE] = Param("boolean", params[PICTURE].doc)
        return {**params, "lab": _LAB} if self.with_lab and operation.needs != "nothing" else params


def _merged(by_action: dict[str, Param], actions: int) -> Param:
    """One parameter for all the actions that have its name."""
    docs: dict[str, list[str]] = {}
    for action, param in by_action.items():
        docs.setdefault(param.doc, []).append(action)
    first, *others = by_action.values()
    is_common = len(docs) == 1 and len(by_action) == actions
    doc = " ".join(f"({', '.join(users)}) {doc}" for doc, users in docs.items())
    if any((it.min, it.max, it.choices) != (first.min, first.max, first.choices) for it in others):
        first = Param(first.type, item=first.item)
    return msgspec.structs.replace(
        first,
        doc=first.doc if is_common and first.doc else doc,
        required=is_common and all(param.required for param in by_action.values()),
    )


def _checked(name: str, param: Param, value: Any) -> Any:
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(param.schema()).iter_errors(value):
        raise _refusal(f"{name}: {error.message}.", param.doc)
    return Path(value).expanduser() if param.type == "path" else value


def _refusal(problem: str, fix: str) -> BadInput:
    return BadInput(problem, fix=fix, code="bad_argument")
