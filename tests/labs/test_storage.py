"""A log that rolls into segments, and the commands that list and free what a home holds."""

import os
import time

import pytest

from tests.support.command_line import result, tickproof
from tickproof import verify
from tickproof.client import Refused
from tickproof.labs import start_lab

pytestmark = pytest.mark.usefixtures("own_home")

BOX = {"corner": [0, 0, 0], "opposite": [15, 5, 15]}
CLOCK = ("setblock 5 0 5 observer[facing=east] strict", "setblock 6 0 5 observer[facing=west]")


def segments(lab):
    return sorted((lab.dir / "audit").iterdir())


def fill_a_segment(lab, client):
    before = segments(lab)[-1]
    while segments(lab)[-1] == before:
        client.call("step", {"ticks": 5000})


def paths(cleaned):
    return {item["path"] for item in cleaned["items"]}


def test_a_lab_goes_on_after_its_spent_segments_are_removed():
    lab = start_lab("a")
    with lab.client() as client:
        client.call("load", BOX)
        client.call("freeze")
        client.call("watch", {"regions": [{"name": "clock", **BOX}]})
        first = client.call("cmd", {"command": CLOCK[0]}, call_id="first").receipt
        client.call("cmd", {"command": CLOCK[1]})
        fill_a_segment(lab, client)
        lab.open_run()
        fill_a_segment(lab, client)
        spent, needed, latest = segments(lab)

        assert paths(result("clean")) == {str(spent)}
        assert spent.exists()
        result("clean", "--yes")
        assert segments(lab) == [needed, latest]
        closed = lab.close_run()
        verification = verify(closed.dir, closed.digest)
        for check in ("chain", "signatures", "receipts", "digest"):
            assert verification.check(check).status == "pass"

        client.call("run.open", {"run": "from-elsewhere"})
        assert result("clean")["items"] == []
        client.call("run.close")
        result("clean", "--yes")
        assert segments(lab) == [latest]
        for op in ("events", "log"):
            assert client.call(op, {"limit": 1}).value["gap"]
        with pytest.raises(Refused, match="has been removed"):
            client.call("why", {"seq": first.first_seq})
        client.call("mark", {"label": "late"}, call_id="last")

        lab.restart()
        for call_id in ("first", "last"):
            assert client.call("resolve", {"id": call_id}).value["status"] == "earlier_session"


def test_runs_are_listed_and_only_what_is_finished_is_removed(own_home):
    lab = start_lab("a")

    def run(*, close=True, days=0):
        folder = lab.open_run()
        with lab.client() as client:
            client.call("mark", {"label": "here"})
        if close:
            lab.close_run()
        for file in folder.rglob("*"):
            os.utime(file, (time.time() - days * 86_400,) * 2)
        return folder

    old, changed, damaged, opened = run(days=31), run(), run(), run(close=False, days=31)
    log = next(changed.glob("audit/*"))
    log.write_bytes(log.read_bytes().replace(b"here", b"gone"))
    (damaged / "run.json").write_bytes(b"{")

    listed = {it["run"]: it for it in result("runs")["runs"]}
    verdicts = [listed[each.name]["verdict"] for each in (old, changed, damaged, opened)]
    assert verdicts == ["pass", "fail", "blocked", "open"]
    files = [file for file in old.rglob("*") if file.is_file()]
    assert listed[old.name]["size"] == sum(file.stat().st_size for file in files)
    assert "The newest 1 of 4" in tickproof("runs", "--limit", 1).out

    assert paths(result("clean")) == {str(old)}
    lab.down()
    assert "Nothing was removed" in tickproof("clean", "--older-than", 0).out
    leftover = own_home / "labs/.removed-1"
    leftover.mkdir()
    removed = result("clean", "--only", "labs", "--yes")
    assert paths(removed) == {str(own_home / "labs/a"), str(leftover)}
    assert old.exists()
    result("clean", "--yes")
    assert set((own_home / "runs").iterdir()) == {changed, damaged, opened}
    assert result("labs")["labs"] == []
