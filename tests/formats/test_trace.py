import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tickproof.errors import BadInput
from tickproof.evidence.calls import TraceReader
from tickproof.formats.canonical import hash_bytes, hash_json
from tickproof.formats.trace import Trace, TraceSealed, call_record, result_record

TOKEN = "tp_" + "s3cret-_" * 5 + "abc"
WRITER = """
import sys
from pathlib import Path
from tickproof.formats.trace import Trace
trace = Trace(Path(sys.argv[1]))
for n in range(150):
    trace.call(f"{sys.argv[2]}-{n}", "state", {}, actor="test")
    trace.result(f"{sys.argv[2]}-{n}", value={})
"""


@pytest.fixture
def trace(tmp_path):
    return Trace.create(tmp_path / "trajectory.jsonl", "run-1")


def records(trace):
    return [json.loads(line) for line in trace.path.read_bytes().splitlines()]


def intact_calls(trace):
    reader = TraceReader(trace.path)
    calls = list(reader.calls())
    assert reader.check().status == "pass", reader.check().reason
    return calls


def test_records_are_numbered_timed_and_chained(trace):
    trace.phase("agent", actor="harness")
    trace.call("a", "use", {"pos": (1, 2, 3)}, actor="agent")
    trace.result("a", error=("out_of_reach", "Too far."))
    trace.mark("done", actor="harness")

    header, _, call, result, _ = written = records(trace)
    lines = trace.path.read_bytes().splitlines()
    assert [record["seq"] for record in written] == [1, 2, 3, 4, 5]
    assert [record["prev"] for record in written[1:]] == [hash_bytes(line) for line in lines[:-1]]
    assert (header["type"], header["version"], header["run"]) == ("header", 1, "run-1")
    assert (call["actor"], call["args"]) == ("agent", {"pos": [1, 2, 3]})
    assert call["at"].endswith("+00:00")
    assert result["error"] == {"code": "out_of_reach", "message": "Too far."}


def test_the_remembered_end_gives_the_chain_that_reading_it_again_does(trace, tmp_path):
    other = Trace.create(tmp_path / "other.jsonl", "run-1")
    for number in range(5):
        for writer in (trace, Trace(other.path)):
            writer.call(f"c{number}", "mark", {"label": "é" * 3000 * number}, actor="test")
            writer.result(f"c{number}", value={})

    remembered, read_again = (
        [record | {"at": None, "prev": None} for record in records(it)] for it in (trace, other)
    )
    assert remembered == read_again
    assert len(intact_calls(trace)) == len(intact_calls(other)) == 5


def test_threads_and_processes_append_at_once(trace):
    def write(name):
        for n in range(50):
            call_id = f"{name}-{n}"
            trace.append([call_record(call_id, "state", {}, actor="test"), result_record(call_id)])

    writers = [subprocess.Popen([sys.executable, "-c", WRITER, trace.path, n]) for n in "abc"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))

    assert [writer.wait(60) for writer in writers] == [0, 0, 0]
    assert len({call.request.id for call in intact_calls(trace) if call.result}) == 650


def test_a_writer_may_die_at_any_byte(trace):
    trace.call("kept", "mark", {"label": "x" * 5000}, actor="test")
    before = trace.path.read_bytes()
    trace.call("torn", "state", {}, actor="test")
    line = trace.path.read_bytes()[len(before) :]

    for cut in range(1, len(line)):
        trace.path.write_bytes(before + line[:cut])
        Trace(trace.path).result("kept", value={})

        assert [call.request.id for call in intact_calls(trace)] == ["kept"]
        assert records(trace)[2]["sha256"] == hash_bytes(line[:cut])


def test_tokens_are_blanked_and_the_original_is_hashed(trace):
    args = {"command": f"say {TOKEN}"}
    trace.call("a", "cmd", args, actor="test")
    trace.result("a", value={TOKEN: "\t" + TOKEN[1:]})

    _, call, _ = records(trace)
    assert b"s3cret" not in trace.path.read_bytes()
    assert call["args"] == {"command": "say tp_[blanked]"}
    assert call["blanked_sha256"] == hash_json(args)


def test_sealing_answers_waiting_calls_and_ends_the_trace(trace):
    other_process = Trace(trace.path)
    other_process.call("waiting", "step", {"ticks": 1}, actor="test")

    seal = trace.seal()

    with pytest.raises(TraceSealed):
        other_process.result("waiting", value={})
    assert other_process.seal() == seal
    assert seal == (4, hash_bytes(trace.path.read_bytes().splitlines()[-1]))
    assert [call.result.status for call in intact_calls(trace)] == ["open"]


def test_a_damaged_end_is_not_built_on(trace):
    trace.path.write_bytes(trace.path.read_bytes() + b"[]\n")

    with pytest.raises(BadInput, match="not a trace record"):
        trace.mark("next", actor="test")
