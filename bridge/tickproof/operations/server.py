"""Server operations that the bridge only passes on, with an example of each."""

from typing import Any

from tickproof.operations.context import Context
from tickproof.operations.declarations import Declaration
from tickproof.operations.display import Document, fields
from tickproof.operations.operation import Operation, by_verdict
from tickproof.operations.views import VIEWS

_EXAMPLES = {
    "player": ["player Alex --range 20"],
    "chat.context": ["chat context 3"],
    "cmd": ['cmd "time query gametime"', "cmd setblock 0 -60 0 stone"],
    "use": ["use 3 -60 -8"],
    "attack": ["attack 3 -60 -8"],
    "operator.spawn": ["operator spawn Alex 0.5 -60 0.5 --look-at 3.5 -59.5 0.5"],
    "operator.aim": ["operator aim --yaw 90 --pitch 30"],
    "say": ["say hello"],
    "spawn": ["spawn entities.json"],
    "discard": ["discard item falling_block"],
    "load": ["load 0 0 0 31 0 31"],
    "step": ["step 20", "step 200 --until rest"],
    "mark": ["mark second attempt"],
    "answer": ["answer answer.json"],
    "batch": ["batch calls.json"],
    "probe.unload": ["probe unload Logger"],
    "why": ["why 59"],
    "resolve": ["resolve c-41"],
    "watch": ["watch regions.json --entity-types minecart"],
    "phase": ["phase post"],
    "token.revoke": ["token revoke agent"],
}


def forwarded(declaration: Declaration) -> Operation:
    """The operation that sends its arguments to the server as they are."""
    name = declaration.name

    def send(context: Context, /, **args: Any) -> Document:
        return context.call(name, args)

    return Operation(
        name=name,
        group=declaration.group,
        doc=declaration.doc,
        params=declaration.command_params(),
        writes=declaration.writes,
        needs="connection",
        function=send,
        examples=_EXAMPLES.get(name, [name.replace(".", " ")]),
        show=VIEWS.get(name, fields),
        exit_code=_exit_code,
    )


def _exit_code(result: Document) -> int:
    """A command that failed and a player who is not there are results, but not successes."""
    return 1 if False in (result.get("success"), result.get("found")) else by_verdict(result)
