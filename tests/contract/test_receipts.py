"""A receipt names the exact lines of the log that hold its call."""

import base64
import hashlib
import json
from itertools import pairwise

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.support.plot import SPOT, words

KEYS = ["v", "seq", "prev", "wall", "time", "engine", "session", "phase", "type", "during", "cause"]


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def digest(value):
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode())


def test_a_receipt_spans_its_call_and_is_on_disk_before_it_arrives(either):
    args = {"command": f"setblock {words(SPOT)} stone"}
    reply = either.client.call("cmd", args)
    receipt = reply.receipt
    lines = either.lines(receipt.first_seq, receipt.last_seq)
    events = [json.loads(line) for line in lines]
    call, *_, result = events

    assert [event["type"] for event in events] == ["call", "command", "block_change", "result"]
    assert receipt.head == sha256(lines[-1])
    assert {event["during"] for event in events} == {receipt.call}
    assert {(e["engine"], e["session"]) for e in events} == {(receipt.engine, receipt.session)}
    assert receipt.instance == either.lab.instance
    assert call["data"] == {
        "id": receipt.call,
        "token": "evaluator",
        "op": "cmd",
        "writes": True,
        "args_sha256": digest(args),
    }
    assert result["data"] == {
        "id": receipt.call,
        "error": None,
        "result_sha256": digest(reply.value),
        "revision": receipt.revision,
    }
    assert result["time"] == receipt.time


def test_a_refusal_is_logged_with_its_hash(either):
    refusal = either.refusal("use", pos=(0, 0, 0))
    result = json.loads(either.lines(refusal.receipt.last_seq, refusal.receipt.last_seq)[0])

    assert refusal.fix
    assert result["data"]["error"] == refusal.code == "out_of_reach"
    assert result["data"]["result_sha256"] == digest(
        {"code": refusal.code, "message": refusal.message}
    )


def test_either_transport_gives_the_same_receipt_for_the_same_call(plot):
    first = plot.client.call("mark", {"label": "once"})
    with plot.lab.client("rcon") as other:
        assert other.call("mark", {"label": "once"}, call_id=first.receipt.call) == first


@pytest.mark.parametrize(
    "answer",
    [
        {"b": [1, -2, True, None], "a": {"é": '😀\n"\\\x7f\u2028', "": []}},
        {"\uffff": 1, "😀": 2},
        [0.1, 1.0, -0.0, 1e16, 1e-5, 123456789.125, 5e-324, 1.7976931348623157e308, 2**70],
    ],
)
def test_the_server_hashes_json_as_python_does(either, answer):
    cursor = either.cursor()
    reply = either.call("answer", answer=answer)
    call, logged = either.events(cursor, "call", "answer")[:2]

    assert reply["sha256"] == logged["data"]["sha256"] == digest(answer)
    assert reply["seq"] == logged["seq"]
    assert call["data"]["args_sha256"] == digest({"answer": answer})


def test_lines_are_ascii_chained_and_in_one_key_order(plot):
    first = plot.cursor()
    plot.call("mark", label="é😀")
    plot.cart()
    plot.call("step", ticks=2)
    lines = plot.lines(first, plot.cursor())
    events = [json.loads(line) for line in lines]

    assert all(line.isascii() for line in lines)
    assert {tuple(event) for event in events} == {(*KEYS, "data")}
    assert [event["seq"] for event in events] == list(range(first, first + len(events)))
    assert all(json.loads(after)["prev"] == sha256(before) for before, after in pairwise(lines))


def test_the_log_begins_with_a_signed_start(plot):
    (line,) = plot.lines(1, 1)
    event = json.loads(line)

    assert (event["type"], event["prev"], list(event)[-1]) == ("session_start", "0" * 64, "sig")
    assert event["data"]["instance"] == plot.lab.instance
    assert event["data"]["torn"] is None
    key = Ed25519PublicKey.from_public_bytes(base64.b64decode(event["data"]["key"]))
    key.verify(base64.b64decode(event["sig"]), line[: line.rindex(b',"sig":')] + b"}")


def test_log_gives_the_exact_lines_in_pages(either):
    first = either.cursor()
    either.call("mark", label="é")
    page = either.call("log", after=first, limit=2)
    rest = either.call("log", after=page["next"], limit=1)

    assert (page["next"], page["more"]) == (first + 2, True)
    lines = [line.encode() for line in page["lines"] + rest["lines"]]
    assert lines == either.lines(first + 1, first + 3)


def test_a_token_in_logged_text_is_blanked(plot):
    first, token = plot.cursor(), plot.lab.token
    plot.call("mark", label=f"before {token} after")
    plot.cmd(f"say {token}")
    plot.call("say", text=token)
    plot.refusal(token)
    logged = b"\n".join(plot.lines(first, plot.cursor()))

    assert b"before " in logged
    assert token.encode() not in logged
