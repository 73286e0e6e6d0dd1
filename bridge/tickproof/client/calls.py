"""A call and its outcome, and their forms on the wire and in the trace."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import msgspec

from tickproof.client.connection import Json
from tickproof.client.errors import OutcomeUnknown, Refused, Unreachable
from tickproof.errors import BadInput
from tickproof.formats.receipt import Receipt
from tickproof.formats.trace import Record, open_record, result_record

Args = Mapping[str, Any] | None

MAX_MESSAGE_BYTES = 64 << 20

_CALL_ID = re.compile(r"[A-Za-z0-9_.:-]{1,128}")
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


@dataclass(frozen=True)
class Reply:
    """What an operation returned, and the game's receipt for it."""

    value: dict[str, Any]
    receipt: Receipt


Outcome = Reply | Refused | Unreachable | OutcomeUnknown


class Call(msgspec.Struct, frozen=True):
    """A request that is ready to send."""

    id: str
    op: str
    args: Json
    message: bytes

    @classmethod
    def build(cls, op: str, args: Args, call_id: str | None = None) -> Self:
        """Check and encode a request, under a new id unless one is given."""
        if call_id is None:
            call_id = f"c-{os.urandom(8).hex()}"
        elif not _CALL_ID.fullmatch(call_id):
            raise BadInput(
                f"{call_id!r} cannot be a call id.",
                fix="Use 1 to 128 letters, digits and the characters _ . : -",
            )
        params = given(args)
        try:
            text = _ENCODER.encode(
                {"jsonrpc": "2.0", "id": call_id, "method": op, "params": params}
            )
        except (TypeError, ValueError, RecursionError) as error:
            raise BadInput(f"The arguments of {op} are not JSON: {error}.") from error
        if len(text) > MAX_MESSAGE_BYTES:
            raise BadInput(
                f"This {op} call has {len(text)} bytes, and the limit is {MAX_MESSAGE_BYTES}.",
                fix="Split it into several calls.",
            )
        return cls(call_id, op, params, text.encode())


def given(args: Args) -> Json:
    """Leave out the arguments that are None, so that the server's defaults apply."""
    return {name: value for name, value in args.items() if value is not None} if args else {}


def read_response(response: Json) -> Reply | Refused:
    """Turn a JSON-RPC response into a reply or a refusal."""
    try:
        if result := response.get("result"):
            return Reply(result["value"], Receipt.from_json(result["receipt"]))
        data = response["error"]["data"]
        receipt = data.get("receipt")
        return Refused(
            response["error"]["message"],
            code=data["code"],
            fix=data.get("fix") or "",
            receipt=Receipt.from_json(receipt) if receipt else None,
            data=data,
        )
    except (AttributeError, KeyError, TypeError) as error:
        raise ConnectionError(f"the reply is not a Tickproof server's: {error!r}") from error


def values_of(answers: Iterable[Reply | Refused]) -> list[Json]:
    """Return the values of a pipeline's answers, or raise the first refusal."""
    values = []
    for answer in answers:
        if isinstance(answer, Refused):
            raise answer
        values.append(answer.value)
    return values


def record_of(call_id: str, outcome: Outcome | None) -> Record:
    """Describe an outcome for the trace."""
    if isinstance(outcome, Reply):
        return result_record(call_id, receipt=outcome.receipt, value=outcome.value)
    if outcome is None or isinstance(outcome, OutcomeUnknown):
        return open_record(call_id)
    receipt = outcome.receipt if isinstance(outcome, Refused) else None
    return result_record(call_id, receipt=receipt, error=(outcome.code, outcome.message))
