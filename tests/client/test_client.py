"""Addresses, arguments, threads and the trace."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.mirror import serving
from tickproof import verify
from tickproof.client import Refused, Reply, Unreachable, connect, connect_from_env
from tickproof.errors import BadInput

TOKEN = "tp_" + "t" * 43


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("ws://localhost:1234", "ws://localhost:1234"),
        ("localhost", "ws://localhost:25590"),
        ("ws://[::1]:1234/", "ws://[::1]:1234"),
        ("rcon://:p%40ss@localhost", "rcon://localhost:25575"),
    ],
)
def test_an_address_is_shown_without_its_secrets(url, shown):
    address = connect(url, f"{TOKEN}\n").address

    assert str(address) == shown
    assert address.password == ("p@ss" if "@" in url else "")
    assert TOKEN not in repr(address)
    assert "p@ss" not in repr(address)


@pytest.mark.parametrize("url", ["", "http://localhost", "wss://localhost:1", "ws://localhost:x"])
def test_a_bad_address_is_refused(url):
    with pytest.raises(BadInput, match="ws://HOST:PORT"):
        connect(url, TOKEN)


@pytest.mark.parametrize("token", ["", "two words", "a\r\nOrigin: b"])
def test_a_token_cannot_carry_a_header_or_a_command(token):
    with pytest.raises(BadInput, match="not a Tickproof token"):
        connect("localhost", token)


@pytest.mark.parametrize("value", [float("nan"), {1, 2}, b"bytes"])
def test_arguments_that_are_not_json_are_refused_unsent(plot, value):
    before = plot.client.round_trips
    with pytest.raises(BadInput, match="not JSON"):
        plot.call("answer", answer=value)

    assert plot.client.round_trips == before


def test_a_web_server_is_not_mistaken_for_a_lab():
    with serving({}) as site, pytest.raises(Unreachable, match="not a Tickproof websocket"):
        connect(site.url.replace("http:", "ws:"), TOKEN).call("state")


@pytest.mark.parametrize("transport", ["websocket", "rcon"])
def test_a_wrong_token_is_a_refusal(shared_lab, transport):
    with pytest.raises(Refused) as refusal:
        shared_lab.client(transport, token=TOKEN).call("state")

    assert refusal.value.code == "unauthorized"


def test_debug_logging_does_not_show_the_token(shared_lab, caplog):
    with caplog.at_level(logging.DEBUG), shared_lab.client() as client:
        client.call("state")

    assert shared_lab.token not in caplog.text


def test_a_pipeline_is_one_round_trip_and_goes_on_after_a_refusal(plot):
    too_deep = json.loads("[" * 70 + "]" * 70)
    before = plot.client.round_trips
    answers = plot.client.pipeline(
        [("step", {"ticks": 0}), ("answer", {"answer": too_deep}), ("state", None)]
    )

    assert [answer.code for answer in answers[:2]] == ["bad_argument", "bad_request"]
    assert isinstance(answers[2], Reply)
    assert plot.client.round_trips == before + 1


def test_32_threads_share_a_client_and_a_trace(plot):
    plot.lab.open_run()
    cursor = plot.cursor()
    with ThreadPoolExecutor(32) as threads:
        seqs = list(threads.map(lambda n: plot.call("mark", label=str(n))["seq"], range(320)))
    logged = {mark["seq"]: mark["data"]["label"] for mark in plot.events(cursor, "mark")}

    assert [logged[seq] for seq in seqs] == [str(n) for n in range(320)]
    assert verify(plot.lab.close_run().dir).verdict == "pass"


def test_a_client_from_the_environment_writes_the_trace_until_the_run_closes(plot, monkeypatch):
    assert connect_from_env() is None
    trace = plot.lab.open_run() / "trajectory.jsonl"
    monkeypatch.setenv("TICKPROOF_URL", plot.lab.url)
    with pytest.raises(BadInput, match="TICKPROOF_TOKEN"):
        connect_from_env()
    monkeypatch.setenv("TICKPROOF_TOKEN", plot.lab.token)
    monkeypatch.setenv("TICKPROOF_TRACE", str(trace))

    with connect_from_env() as client:
        client.call("mark", {"label": plot.lab.token})
        closed = plot.lab.close_run()
        with pytest.raises(BadInput, match="is closed"):
            client.call("state")

    assert json.loads(trace.read_bytes().splitlines()[1])["actor"] == "agent"
    assert plot.lab.token not in trace.read_text()
    assert verify(closed.dir, closed.digest).verdict == "pass"
