import json

import pytest

from tickproof.errors import BadInput
from tickproof.formats.events import decode_event, read_events
from tickproof.formats.run import RunFolder, RunInfo


def line(seq, kind="mark", /, v=1, **data):
    event = {"v": v, "seq": seq, "prev": "", "wall": 0, "time": 0, "engine": "sim", "session": "s"}
    rest = {"phase": "ready", "type": kind, "during": None, "cause": None, "data": data}
    return json.dumps(event | rest, separators=(",", ":")).encode() + b"\n"


def test_a_lone_surrogate_is_read():
    assert decode_event(line(1, label="\ud83d")).data == {"label": "\ud83d"}


def test_a_torn_last_line_is_left_out(tmp_path):
    (tmp_path / "log").write_bytes(line(1) + line(2)[:-1])

    assert [event.seq for event in read_events(tmp_path / "log")] == [1]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [(line(2, v=3), "format version 3"), (b"[" * 100_000 + b"\n", "nested"), (b"\xff\n", "utf-8")],
    ids=["version", "nesting", "encoding"],
)
def test_a_bad_line_is_named(tmp_path, damage, complaint):
    (tmp_path / "log").write_bytes(line(1) + damage)

    with pytest.raises(BadInput, match=f"log:2 .*{complaint}"):
        list(read_events(tmp_path / "log"))


def test_a_run_takes_its_own_slice_of_the_log_byte_for_byte(tmp_path):
    before = line(1, "phase", run="other", opens=True) + line(2, "phase", run="other", to="end")
    crashed = line(3, "phase", run="ours", opens=True) + line(4, type="phase") + b'{"v":1,"se'
    restarted = line(5, "session_start", run="ours") + line(6, "phase", run="ours", to="end")
    (tmp_path / "audit-000000000001.jsonl").write_bytes(before + crashed)
    (tmp_path / "audit-000000000005.jsonl").write_bytes(restarted + line(7))
    run = RunFolder.create(tmp_path / "run", RunInfo("ours", "lab", "instance", "sim"))

    run.copy_audit(tmp_path, first_seq=3)

    assert {path.name: path.read_bytes() for path in run.audit_files()} == {
        "audit-000000000003.jsonl": crashed,
        "audit-000000000005.jsonl": restarted,
    }


def test_an_unknown_run_version_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"version": 9}')

    with pytest.raises(BadInput, match="format version 9"):
        RunFolder(tmp_path).info()
