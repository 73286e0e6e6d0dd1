"""The blocking and the asyncio API."""

import asyncio
import inspect
import re
import subprocess
import sys
import threading

import pytest

import tickproof
from scripts import generate_api
from tests.support.plot import SPOT, words
from tickproof.labs import list_labs
from tickproof.labs.server import Server


def test_the_generated_methods_are_current():
    for path, text in generate_api.generate().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/generate_api.py"


def test_every_public_name_is_there_and_none_is_imported_early():
    script = "import sys, tickproof.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert {name for name in loaded if name.startswith("tickproof.")} == {
        "tickproof.lazy",
        "tickproof.pytest_plugin",
    }
    assert all(inspect.getdoc(getattr(tickproof, name)) for name in tickproof.__all__)
    assert not hasattr(tickproof, "Client")


def test_every_public_function_documents_its_arguments_result_and_errors():
    members = [getattr(tickproof, name) for name in tickproof.__all__]
    for bridge in (tickproof.Bridge, tickproof.AsyncBridge):
        members += [member for name, member in inspect.getmembers(bridge) if name[0] != "_"]
    for function in filter(inspect.isfunction, members):
        doc = inspect.getdoc(function)
        assert re.search(r"^(Returns|Yields):.*^Raises:", doc, re.MULTILINE | re.DOTALL), function
        for name in inspect.signature(function).parameters.keys() - {"self"}:
            assert re.search(rf"^    [\w, ]*\b{name}\b[\w, ]*: ", doc, re.MULTILINE), (
                function,
                name,
            )


@pytest.fixture
def bridge(plot):
    with tickproof.connect(plot.lab.name) as bridge:
        yield bridge


def test_a_method_gives_the_commands_json_and_a_receipt(bridge, tmp_path):
    bridge.batch([("cmd", {"command": f"setblock {words(SPOT)} note_block"})])
    used = bridge.use(*SPOT)

    assert "note=1" in used["after"]
    assert used.receipt.to_json() == used["receipt"]
    assert bridge.call("events", during=used.receipt.call)["events"][0]["type"] == "call"
    with pytest.raises(tickproof.Refused) as refusal:
        bridge.step(1, expect_revision=used.receipt.revision - 1)
    assert refusal.value.code == "stale_revision"
    bridge.blocks(out=str(tmp_path / "blocks.json"))
    assert "note_block" in (tmp_path / "blocks.json").read_text()


def test_a_run_is_opened_and_closed_through_the_lab(bridge):
    bridge.run_open()
    run = bridge.run_dir
    bridge.step(1)
    closed = bridge.run_close()

    assert tickproof.verify(run, closed["digest"]).verdict == "pass"
    assert not hasattr(closed, "receipt")


def test_an_address_alone_gives_calls_but_no_lab(plot):
    with tickproof.connect(url=plot.lab.url, token=plot.lab.token) as bridge:
        assert bridge.state()["instance"] == plot.lab.instance
        with pytest.raises(tickproof.BadInput, match="needs a lab"):
            bridge.restart()

    assert plot.lab.running


def test_a_block_that_fails_still_stops_the_lab_and_keeps_its_run(own_home):
    with pytest.raises(ZeroDivisionError), tickproof.lab() as lab:  # noqa: PT012
        run = lab.run_dir
        lab.step(1)
        _ = 1 / 0

    assert list_labs() == []
    assert tickproof.verify(run).check("seal").status == "pass"


def test_a_wrong_program_is_named_and_leaves_no_lab(own_home):
    program = {"carts": [{"items": [{"slot": 0, "id": "stoen"}]}]}
    with (
        pytest.raises(tickproof.BadInput, match="stoen"),
        tickproof.lab("minecart-rom", program=program),
    ):
        pass

    assert list_labs() == []


def test_async_calls_run_side_by_side(plot):
    async def main():
        async with tickproof.async_connect(plot.lab.name) as bridge:
            return await asyncio.gather(*(bridge.mark(str(n)) for n in range(20)))

    cursor = plot.cursor()
    seqs = [result["seq"] for result in asyncio.run(main())]
    logged = {mark["seq"]: mark["data"]["label"] for mark in plot.events(cursor, "mark")}

    assert [logged[seq] for seq in seqs] == [str(n) for n in range(20)]


def test_a_cancelled_read_loses_no_event(plot):
    async def main():
        async with (
            tickproof.async_connect(plot.lab.name) as bridge,
            bridge.subscribe(["mark"]) as feed,
        ):
            assert await feed.next(0.01) is None
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(feed.next(60), 0.01)
            await bridge.mark("kept")
            return await feed.next(60)

    assert asyncio.run(main())["data"] == {"label": "kept"}


def test_cancelling_a_start_leaves_no_lab(own_home, monkeypatch):
    starting, start = threading.Event(), Server.start
    monkeypatch.setattr(Server, "start", lambda it, **how: (starting.set(), start(it, **how)))

    async def use_a_lab():
        async with tickproof.async_lab():
            pytest.fail("the block ran")

    async def main():
        task = asyncio.create_task(use_a_lab())
        assert await asyncio.to_thread(starting.wait, 60)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert list_labs() == []

    asyncio.run(main())
