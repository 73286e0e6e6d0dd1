"""Finding an event in a lab's log without reading what lies before it."""

import random

from tickproof.formats.audit import read_audit


def test_reading_starts_at_the_wanted_line_of_any_segment(tmp_path):
    choose = random.Random(3)
    lines = [
        b'{"v":2,"seq":%d,"data":"%b"}\n' % (seq, b"x" * (1 << choose.randrange(15)))
        for seq in range(1, 61)
    ]
    for start in (0, 20, 40):
        path = tmp_path / f"audit-{start + 1:012d}.jsonl"
        path.write_bytes(b"".join(lines[start : start + 20]))

    for seq in range(1, 63):
        assert list(read_audit(tmp_path, seq)) == lines[seq - 1 :]


def test_a_damaged_line_never_hides_a_wanted_one(tmp_path):
    lines = [b'{"v":2,"seq":%d,}\n' % seq for seq in range(1, 21)]
    for damaged in range(20):
        stored = [*lines[:damaged], b"\0" * 300 + b"\n", *lines[damaged + 1 :]]
        (tmp_path / "audit-000000000001.jsonl").write_bytes(b"".join(stored))

        assert list(read_audit(tmp_path, 11))[-10:] == stored[10:]
