"""Talking to a lab without our client, so that the client cannot hide a fault of the server."""

import json

from websockets.sync.client import connect

from tickproof.client.rcon import Rcon

WAIT = 30


def websocket(lab, token=None, **options):
    headers = {"Authorization": f"Bearer {token or lab.token}"}
    return connect(lab.url, additional_headers=headers, proxy=None, max_size=None, **options)


def request(call_id, op, **params):
    return json.dumps({"jsonrpc": "2.0", "id": call_id, "method": op, "params": params})


def ask(link, text):
    link.send(text)
    return json.loads(link.recv(WAIT))


def rcon(lab):
    address = lab.client("rcon").address
    return Rcon(address.host, address.password, address.port)
