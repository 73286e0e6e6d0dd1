"""No altered run passes, and the verdict names the place."""

import random
import shutil

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.runs import first, forge, records_of
from tickproof import verify
from tickproof.formats.event_types import EFFECTS
from tickproof.formats.run import RunFolder
from tickproof.report import write_report


def alterations(lines):
    """Every way to change, drop, add or swap one line, with the number of the line."""
    choose = random.Random(1)
    for at, line in enumerate(lines):
        before, after = lines[:at], lines[at + 1 :]
        for offset in [*choose.sample(range(len(line) - 1), 8), len(line) - 3]:
            flipped = line[:offset] + bytes([line[offset] ^ 1]) + line[offset + 1 :]
            yield at + 1, [*before, flipped, *after]
        yield at + 1, [*before, line[:-1] + b"\r\n", *after]
        yield at + 1, [*before, *after]
        yield at + 1, [*before, b"\n", line, *after]
        yield at + 2, [*before, line, line, *after]
        if after:
            yield at + 1, [*before, after[0], line, *after[1:]]
    yield len(lines) + 1, [*lines, b"{"]


@pytest.mark.parametrize("chain", ["audit", "trace"])
def test_any_one_altered_line_is_named(small_run, copy_of, chain):
    folder = RunFolder(copy_of(small_run))
    path = folder.trace_path if chain == "trace" else folder.audit_files()[0]
    name = path.relative_to(folder.dir).as_posix()
    lines = path.read_bytes().splitlines(keepends=True)
    assert verify(folder.dir).verdict == "pass"

    for number, altered in alterations(lines):
        path.write_bytes(b"".join(altered))
        verification = verify(folder.dir)

        like_a_crash = chain == "audit" and altered == lines[:-1]
        assert verification.verdict == ("blocked" if like_a_crash else "fail"), verification.reason
        assert f"{name}:{number - like_a_crash} " in verification.reason
        assert chain == "audit" or verification.check("seal").status == "fail"


@pytest.mark.parametrize(
    ("name", "content", "verdict", "reason"),
    [
        ("program.json", '{"carts": []}', "fail", "program.json was changed"),
        ("spec.json", "{", "fail", "spec.json was changed"),
        ("driver.json", '{"version": 1, "kind": 1}', "fail", "driver.json was changed"),
        ("run.json", "", "fail", "run.json was changed"),
        ("audit/extra.jsonl", "{}\n", "fail", "audit/extra.jsonl:1 was added"),
        ("ready.json", None, "blocked", "ready.json was sealed with the run, and is missing"),
        ("spec.json", None, "blocked", "spec.json was sealed with the run, and is missing"),
        ("trajectory.jsonl", None, "blocked", "trajectory.jsonl is missing"),
        ("audit", None, "blocked", "no events under audit/"),
        ("notes.txt", "Added later, and no evidence.", "pass", "checks pass"),
    ],
)
def test_the_seal_covers_the_other_files(good_run, copy_of, name, content, verdict, reason):
    run = copy_of(good_run[0])
    if content is not None:
        (run / name).write_text(content)
    elif name == "audit":
        shutil.rmtree(run / name)
    else:
        (run / name).unlink()

    verification = verify(run)

    assert verification.verdict == verdict
    assert reason in verification.reason
    assert write_report(verification).is_file()


def test_a_fixture_cannot_be_added_later(small_run, good_run, copy_of):
    run = copy_of(small_run)
    shutil.copy(good_run[0].dir / "spec.json", run)

    assert "spec.json was added after" in verify(run).reason


def test_a_program_cannot_be_swapped_while_the_run_is_open(rom):
    rom.begin()
    (rom.lab.run_dir / "program.json").write_text('{"carts": []}')

    assert "program.json was changed while" in verify(rom.lab.close_run().dir).reason


def test_a_run_rewritten_whole_is_caught_by_its_digest(good_run, tmp_path):
    closed, _ = good_run
    forged = forge(closed.dir, tmp_path / "forged")

    assert verify(forged).verdict == "pass"
    assert verify(forged, closed.digest).check("digest").status == "fail"


def edit(where, *inside, **changes):
    """An edit to the first record that matches `where`, or to a field within it."""

    def apply(records):
        record = first(records, **where)
        for field in inside:
            record = record[field]
        record.update(changes)

    return apply


def drop(**where):
    return lambda records: records.remove(first(records, **where))


OK, REFUSED = {"status": "ok"}, {"status": "error"}


@pytest.mark.parametrize(
    ("trace", "reason"),
    [
        (edit({"op": "mark"}, "args", label="second"), "operation or arguments"),
        (edit({"op": "mark"}, op="answer"), "operation or arguments"),
        (edit({"op": "mark"}, args={"label": "tp_[blanked]"}, blanked_sha256="0"), "arguments"),
        (edit(OK, "value", seq=1), "its result"),
        (edit(REFUSED, "error", message="Fine."), "its result"),
        (edit(REFUSED, status="ok"), "its status"),
        (edit(OK, "receipt", head="0" * 64), "its head"),
        (edit(OK, "receipt", engine="fabric"), "its engine"),
        (edit(OK, "receipt", instance="other"), "its server"),
        (edit(OK, "receipt", time=-1), "its time"),
        (edit(OK, "receipt", call="other"), "its id"),
        (edit(OK, "receipt", last_seq=10**9), "not in the log"),
        (
            lambda all_: first(all_, **OK)["receipt"].update(
                first_seq=first(all_, **OK)["receipt"]["last_seq"]
            ),
            "its range",
        ),
        (edit(OK, receipt=None), "without a receipt"),
        (drop(**OK), "has no result"),
        (drop(op="mark"), "result of no call"),
        (edit({"type": "header"}, run="other"), "trace of another run"),
        (edit({"type": "header"}, version=2), "format version 2"),
    ],
)
def test_a_trace_that_lied_before_it_was_sealed_fails(small_run, tmp_path, trace, reason):
    verification = verify(forge(small_run.dir, tmp_path / "forged", trace=trace))

    assert verification.verdict == "fail"
    assert reason in verification.reason


def test_a_call_whose_reply_was_lost_is_joined_by_its_id(small_run, tmp_path):
    lost = edit(OK, status="open", receipt=None, value=None)

    verification = verify(forge(small_run.dir, tmp_path / "forged", trace=lost))

    assert verification.verdict == "pass"
    assert "reply being lost: 1" in verification.check("receipts").reason


@pytest.mark.parametrize(
    ("events", "check", "status"),
    [
        (edit({"type": "mark"}, type="hook_error"), "signatures", "blocked"),
        (edit({"type": "mark"}, session="other"), "signatures", "fail"),
        (edit({"type": "block_change"}, cause=None), "joins", "fail"),
        (edit({"type": "block_change"}, cause=10**9), "machine", "fail"),
        (edit({"type": "block_change"}, data={}), "chain", "fail"),
        (edit({"to": "minecraft:air"}, type="mark"), "machine", "fail"),
        (edit({"to": "end"}, "data", seal=None), "seal", "blocked"),
        (edit({"opens": True}, "data", instance="other"), "seal", "fail"),
    ],
)
def test_a_signed_log_is_still_judged(small_run, tmp_path, events, check, status):
    verification = verify(forge(small_run.dir, tmp_path / "forged", events=events))

    assert (verification.verdict, verification.check(check).status) == (status, status)


@pytest.mark.parametrize("changes", [{}, {"cause": None}, {"phase": "post"}])
def test_an_event_of_an_unknown_type_blocks(small_run, tmp_path, changes):
    unknown = edit({"type": "mark"}, type="from_the_future", **changes)

    verification = verify(forge(small_run.dir, tmp_path / "forged", events=unknown))

    assert verification.verdict == "blocked"
    assert "unknown type 'from_the_future'" in verification.reason
    assert verification.check("joins").status == ("pass" if "phase" in changes else "blocked")
    assert "label first" in write_report(verification).read_text("utf-8")


@pytest.mark.parametrize("effect", sorted(EFFECTS))
def test_an_uncaused_effect_of_any_type_fails(small_run, tmp_path, effect):
    block = {"pos": [0, 0, 0], "from": "minecraft:air", "to": "minecraft:stone", "after": []}
    data = block | {"uuid": "u", "loaded": False, "reason": "KILLED"}
    uncaused = edit({"type": "mark"}, type=effect, cause=None, data=data)

    joins = verify(forge(small_run.dir, tmp_path / "forged", events=uncaused)).check("joins")

    assert joins.status == "fail"
    assert f"The first, {effect} " in joins.reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"items": []}, "holds other items"),
        ({"pos": [14.5, -52, -21]}, "is elsewhere"),
        ({"uuid": "z"}, "is gone"),
    ],
)
def test_a_change_that_no_event_tells_of_fails(rom, tmp_path, change, reason):
    rom.begin()

    def alter_closing_keyframe(events):
        first(reversed(events), type="keyframe")["data"]["entities"][0].update(change)

    forged = forge(rom.lab.close_run().dir, tmp_path / "forged", events=alter_closing_keyframe)

    assert reason in verify(forged).check("machine").reason


def test_a_session_keeps_its_key(small_run, tmp_path):
    keys = [Ed25519PrivateKey.generate() for _ in range(2)]

    assert "another key" in verify(forge(small_run.dir, tmp_path / "forged", keys=keys)).reason


def test_a_call_that_ran_twice_fails(small_run, tmp_path):
    records = records_of(RunFolder(small_run.dir).trace_path)
    one, other = first(records, op="mark")["id"], first(records, op="step")["id"]

    def rename(records):
        for record in records:
            for part in filter(None, (record, record.get("data"), record.get("receipt"))):
                part.update({key: one for key, value in part.items() if value == other})

    forged = forge(small_run.dir, tmp_path / "forged", events=rename, trace=rename)

    assert "ran twice" in verify(forged).reason


def test_records_of_any_shape_get_a_verdict_and_a_report(foreign_run, tmp_path):
    choose = random.Random(2)

    def garble(events):
        kind = choose.choice(sorted({event["type"] for event in events}))
        data = choose.choice([event for event in events if event["type"] == kind])["data"]
        data[choose.choice(sorted(data))] = choose.choice([None, -1, "x", [], [None], [{}], {}])

    for attempt in range(12):
        verification = verify(forge(foreign_run.dir, tmp_path / str(attempt), events=garble))

        assert verification.to_json()["verdict"] in {"pass", "fail", "blocked"}
        assert write_report(verification).is_file()
