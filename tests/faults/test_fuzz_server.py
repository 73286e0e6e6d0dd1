"""Garbled requests, carrier commands and snapshots get a clear answer, never `internal`."""

import base64
import json
import re
import uuid

from msgspec.structs import replace

from tests.faults.seeds import damaged, garbled, garbled_line, misshapen, seeded
from tests.faults.witness import Witness
from tests.support import wire
from tests.support.plot import CART, CORNER, OPERATOR, OPPOSITE, SPOT, WATCH, at
from tickproof.errors import BadInput
from tickproof.snapshots import Snapshot, take
from tickproof.snapshots.transfer import upload

BOX = {"corner": CORNER, "opposite": OPPOSITE}
ITEMS = 'Items:[{Slot:0b,id:"stone",count:1}]'
CALLS = {
    "blocks": {**BOX, "nbt": True, "offset": 0, "limit": 5, "dimension": "overworld"},
    "entities": {**BOX, "type": CART, "path": "Items[0].id", "uuid": str(uuid.UUID(int=1))},
    "containers": {**BOX, "limit": 5},
    "player": {"who": "Tester", "range": 5},
    "cmd": {"command": "time query day", "expect_revision": None},
    "use": {"pos": SPOT, "face": "up", "operator": "Tester"},
    "operator.spawn": {**OPERATOR, "name": "Other", "reach": 5},
    "operator.aim": {"look_at": SPOT, "operator": "Tester"},
    "place": {"blocks": [{"pos": SPOT, "state": "chest[facing=east]", "nbt": f"{{{ITEMS}}}"}]},
    "spawn": {"entities": [f'{{id:"{CART}",Pos:[104.5d,1d,104.5d],{ITEMS}}}'], "first_id": None},
    "discard": {"types": [CART], **BOX},
    "step": {"ticks": 1, "until": "rest"},
    "answer": {"answer": {"a": [1.5, "b"]}},
    "batch": {"calls": [{"op": "mark", "args": {"label": "a"}}, {"op": "state"}]},
    "events": {"after": 1, "types": ["mark"], "during": "a", "limit": 1},
    "why": {"seq": 1},
    "resolve": {"id": "a"},
    "watch": WATCH,
    "snapshot": BOX,
    "transfer.put": {"transfer": "t", "offset": 0, "data": "eJwDAAAAAAE="},
    "transfer.get": {"transfer": "t", "offset": 0},
    "restore": {"transfer": "t", "instance": "a", "folder": "a"},
    "probe.load": {"name": "p", "jar": "UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA=="},
    "token.grant": {"name": "a", "sha256": "0" * 64, "operations": ["state"], "max_calls": 1},
}


def garbled_request(choose):
    op = choose.choice(sorted(CALLS))
    request = wire.request(str(uuid.uuid4()), op, **CALLS[op]).encode()
    if choose.random() < 0.5:
        return garbled(choose, request)
    fields = json.loads(request)
    return json.dumps(fields | {"params": misshapen(choose, fields["params"])}).encode()


def assert_clear(witness, reply, sent):
    if error := reply.get("error"):
        assert error["data"]["code"] != "internal", (sent[:300], error["message"])
        assert all((error["message"], error["data"]["fix"])), sent[:300]
    witness.saw(error["data"] if error else reply["result"])


@seeded(quick=1, long=30)
def test_requests(spare, choose):
    # A garbled id may repeat one of an earlier seed, and rightly get that call's receipt.
    witness = Witness(spare.lab, in_run=False, whole_log=True)
    with wire.websocket(spare.lab, compression=None) as link:
        for _ in range(400):
            text = garbled_request(choose).decode(errors="replace")
            assert_clear(witness, wire.ask(link, text), text)
    assert len(witness.receipts) > 100
    witness.check_log()


@seeded(quick=1, long=30)
def test_the_rcon_carrier(spare, choose):
    witness = Witness(spare.lab, in_run=False)
    answer = re.compile(r"<tp \S+ (ok \d+|pending|data \d+ \d+ (\S*)|error [a-z_]+)>")
    with wire.rcon(spare.lab) as console:
        for _ in range(50):
            request = wire.request(str(uuid.uuid4()), "cmd", command=witness.command())
            text, ticket = base64.b64encode(request.encode()).decode(), uuid.uuid4().hex[:6]
            split = choose.randrange(1, len(text))
            first = ("put", f"{ticket} 0 {len(text)} {text[:split]}")
            second = ("put", f"{ticket} {split} {len(text)} {text[split:]}")
            for verb, arguments in choose.choices([first, second, ("get", f"{ticket} 0")], k=6):
                sent = arguments.encode()
                sent = damaged(choose, sent) if choose.random() < 0.3 else sent
                shown = sent[:400].decode(errors="replace").replace("\0", "")
                reply = console.command(f"tickproof {verb} {spare.lab.token} {shown}")
                assert answer.fullmatch(reply), (shown, reply)
    witness.write(spare.client)
    witness.check_log()


def resealed(choose, snapshot):
    """Damage that the hashes do not catch, so that it reaches the parts behind them."""

    def spoilt(lines, field):
        index = choose.randrange(len(lines))
        text = damaged(choose, (getattr(lines[index], field) or "{}").encode())
        changed = replace(lines[index], **{field: text.decode(errors="replace")})
        return [*lines[:index], changed, *lines[index + 1 :]]

    if choose.random() < 0.5:
        return snapshot.edited(blocks=spoilt(snapshot.blocks, choose.choice(["state", "nbt"])))
    field = choose.choice(["uuid", "type", "vehicle", "nbt", "nbt"])
    return snapshot.edited(entities=spoilt(snapshot.entities, field))


@seeded(quick=1, long=30)
def test_snapshots_in_the_bridge_and_in_the_server(spare, choose):
    witness = Witness(spare.lab, in_run=False)
    spare.call("place", **CALLS["place"])
    spare.cart(at(SPOT, 3), ITEMS)
    good = take(spare.client, CORNER, OPPOSITE)
    options = {"apply": True, "clear": True, "instance": spare.lab.instance}

    for turn in range(60):
        data = garbled_line(choose, good.data) if turn % 2 else resealed(choose, good).data
        try:
            read = Snapshot.parse(data)
        except BadInput:
            read = None
        if turn % 2 and read:
            assert read.meta.state_sha256 == good.meta.state_sha256, data
        reply = spare.client.call("restore", {"transfer": upload(spare.client, data), **options})
        if witness.saw(reply).value["verdict"] == "ok":
            spare.call("restore", transfer=upload(spare.client, good.data), **options)
        assert take(spare.client, CORNER, OPPOSITE).meta.state_sha256 == good.meta.state_sha256
    witness.check_log()
