"""The MCP server as a subprocess, with the SDK's own client."""

import base64
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

from tests.support.command_line import result
from tests.support.plot import CART, SPOT
from tickproof.operations.mcp.tool_table import TOOLS

pytestmark = pytest.mark.anyio

SERVER = [sys.executable, "-m", "tickproof", "mcp"]


@pytest.fixture
def anyio_backend():
    return "asyncio"


def over_stdio(*options, client=None, **environment):
    variables = {name: str(value) for name, value in environment.items()}
    args = [*SERVER[1:], *options]
    server = StdioServerParameters(command=SERVER[0], args=args, env=os.environ | variables)
    return Client(server, client_info=client and Implementation(name=client, version="1"))


async def tools_of(client):
    return {tool.name: tool for tool in (await client.list_tools()).tools}


async def value(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content
    assert json.loads(reply.content[0].text) == reply.structured_content
    return reply.structured_content


async def refusal(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    return reply.structured_content["error"]


def test_there_are_few_tools_and_each_argument_is_described():
    assert len(TOOLS) <= 20
    manual = (Path(__file__).parents[2] / "docs/agents.md").read_text("utf-8")
    table = manual.partition("| To | Tools |")[2].partition("\n\n")[0]
    for tool in TOOLS:
        assert f"`{tool.name}`" in table
        assert tool.description()
        assert all(each["description"] for each in tool.input_schema()["properties"].values())


async def test_a_whole_job_by_mcp_alone_with_a_restart(own_home):
    said = []

    async def progress(_done, _total, message):
        said.append(message)

    async with over_stdio() as client:
        tools = await tools_of(client)
        hints = {name: tool.annotations.read_only_hint for name, tool in tools.items()}
        assert (hints["blocks"], hints["why"], hints["use"], hints["lab"]) == (
            True,
            True,
            False,
            False,
        )
        destroys = {name: tool.annotations.destructive_hint for name, tool in tools.items()}
        assert [destroys[it] for it in ("blocks", "answer", "cmd")] == [False, False, True]
        assert [tools[it].annotations.open_world_hint for it in ("lab", "use")] == [True, False]
        assert (await refusal(client, "state"))["code"] == "not_found"

        up = {"action": "up", "fixture": "minecart-rom", "lab": "by-mcp"}
        await client.call_tool("lab", up, progress_callback=progress)
        assert "Setting up minecart-rom" in said
        await value(client, "lab", action="restart")
        await value(client, "lab", action="init", program="three-carts")
        assert (await value(client, "lab", action="validate", lab="by-mcp"))["verdict"] == "READY"

        drawn = await client.call_tool("blocks", {"picture": True})
        assert base64.b64decode(drawn.content[1].data).startswith(b"\x89PNG")
        assert drawn.structured_content["blocks"]
        for tool in ("state", "entities", "containers", "players"):
            assert (await value(client, tool))["receipt"]["engine"] == "sim"
        press = await value(client, "use", pos=[11, -54, -23])
        stepped = await value(client, "step", ticks="200", until="entity_exit")
        why = await value(client, "why", seq=stepped["event"]["seq"])
        assert why["call"] == press["receipt"]["call"]
        assert (await value(client, "events", types=["block_use"]))["events"]

        closed = (await value(client, "lab", action="down"))["closed"]
        verified = await value(client, "run", action="verify", run=closed["dir"])
        assert verified["digest"] == closed["digest"]


async def test_an_agents_token_gets_only_its_tools_and_clear_refusals(plot, tmp_path):
    result("token", "grant", "mcp-agent", "--out", tmp_path / "token", "--lab", plot.lab.name)
    items = ",".join(f'{{Slot:{slot}b,id:"stone"}}' for slot in range(27))
    plot.call("spawn", entities=[f'{{id:"{CART}",Pos:[100.5d,1d,100.5d],Items:[{items}]}}'] * 100)
    async with over_stdio(
        TICKPROOF_URL=plot.lab.url,
        TICKPROOF_TOKEN=(tmp_path / "token").read_text(),
        TICKPROOF_HOME=tmp_path / "empty",
        TMPDIR=tmp_path,
    ) as client:
        tools = await tools_of(client)
        assert {"use", "step", "answer"} <= tools.keys()
        assert not {"lab", "events", "why", "place"} & tools.keys()
        assert tools["operator"].input_schema["properties"]["action"]["enum"] == ["aim"]

        assert (await refusal(client, "lab", action="down"))["code"] == "unknown_operation"
        assert "no argument `lab`" in (await refusal(client, "state", lab="shared"))["message"]
        assert (await refusal(client, "use", poss=SPOT))["fix"] == "Did you mean pos?"
        assert "needs `ticks`" in (await refusal(client, "step"))["message"]
        assert "boolean" in (await refusal(client, "blocks", picture="a.png"))["message"]
        too_many = await refusal(client, "step", ticks=10**9)
        assert (too_many["code"], "receipt" in too_many) == ("bad_argument", True)

        everything = {"nbt": True, "limit": 100}
        page = await value(client, "entities", **everything)
        assert page["next_offset"] == len(page["entities"]) < 20
        assert "Go on with `offset`" in page["note"]
        assert (await refusal(client, "entities", out=str(tmp_path / "token")))["code"] == "exists"
        assert (await value(client, "entities", out=str(tmp_path / "new.json")))["total"] == 100
        spilled = await value(client, "batch", calls=[{"op": "entities", "args": everything}])
        assert len(json.dumps(spilled)) < 4000
        [whole] = json.loads(Path(spilled["file"]).read_bytes())["results"]
        assert len(whole["value"]["entities"]) == 100


@pytest.mark.parametrize(
    ("name", "options"), [("codex-mcp-client", []), ("another", ["--plain-pictures"])]
)
async def test_a_client_that_would_drop_a_picture_gets_it_alone(plot, name, options):
    plot.call("cmd", command="setblock {} {} {} stone".format(*SPOT))
    async with over_stdio("--lab", plot.lab.name, *options, client=name) as client:
        drawn = await client.call_tool("blocks", {"picture": True})
        assert [part.type for part in drawn.content] == ["text", "image"]
        assert drawn.structured_content is None
        assert (await value(client, "blocks"))["blocks"]


@asynccontextmanager
async def over_http(*args):
    command = [*SERVER, "--http", "--port", "0", "--json", *args]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


async def test_http_serves_only_those_with_the_token(plot):
    async with over_http("--lab", plot.lab.name) as served:
        url, token = served["url"], Path(served["token_file"]).read_text()
        assert url.startswith("http://127.0.0.1:")
        bearer = {"Authorization": f"Bearer {token}"}
        async with httpx2.AsyncClient(trust_env=False, timeout=60) as http:
            attempts = [
                {},
                {"Authorization": "Bearer no"},
                bearer | {"Origin": "https://a.example"},
            ]
            statuses = [(await http.post(url, json={}, headers=h)).status_code for h in attempts]
            assert statuses == [401, 401, 403]
            http.headers.update(bearer)
            async with Client(streamable_http_client(url, http_client=http)) as client:
                assert (await value(client, "state"))["instance"] == plot.lab.instance
