"""The disk is full or cannot be written. A limit on the size of files stands in for a full one."""

import json
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.faults.seeds import seeded
from tests.faults.witness import Witness
from tickproof.client import Refused, Reply

limits_files = pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="the size of files cannot be limited here"
)

LIMITED = """
import resource, sys
from tickproof.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
main()
"""


def with_room_for(size, *args):
    """Run a command that can write no file past this size, and return its JSON."""
    command = [sys.executable, "-B", "-c", LIMITED, str(size), *map(str, args), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return json.loads(done.stdout)


@contextmanager
def unwritable_state(lab):
    """A folder in its draft's place stops even the superuser from writing state.json."""
    obstacle = lab.dir / "tickproof" / "state.json.tmp"
    (obstacle / "inside").mkdir(parents=True)
    yield
    (obstacle / "inside").rmdir()
    obstacle.rmdir()


@limits_files
@seeded(quick=1, long=30)
def test_the_servers_disk_fills_up_at_any_byte(spare, choose):
    if not (pid := spare.lab.describe()["pid"]):
        pytest.skip("this server is no process of this machine")
    witness = Witness(spare.lab)
    size = max((spare.lab.dir / "audit").iterdir()).stat().st_size + choose.randrange(6000)
    psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (size, size))

    outcomes = [witness.write(spare.client) for _ in range(10)]
    refusals = [outcome for outcome in outcomes if not isinstance(outcome, Reply)]
    assert refusals == outcomes[-len(refusals) :]
    assert {(each.code, each.receipt) for each in refusals} == {("audit_failed", None)}

    spare.lab.restart()
    assert isinstance(witness.write(spare.client), Reply)
    assert witness.check(damaged=True).verdict == "blocked"


def test_a_state_that_cannot_be_stored_is_named_and_the_run_is_not_lost(spare):
    with unwritable_state(spare.lab):
        with pytest.raises(Refused, match="will not outlast a restart") as refusal:
            spare.lab.open_run()
        assert spare.lab.close_run().digest
    assert refusal.value.code == "disk_failed"

    witness = Witness(spare.lab)
    witness.write(spare.client)
    with unwritable_state(spare.lab):
        witness.check(damaged=False)


@limits_files
@pytest.mark.parametrize(("room", "runs"), [(40, False), (400, True)])
def test_the_trace_fills_up_before_or_after_the_call(spare, room, runs):
    witness = Witness(spare.lab)
    size, command = (witness.run_dir / "trajectory.jsonl").stat().st_size, witness.command()
    said = with_room_for(size + room, "cmd", command, "--lab", spare.lab.name)

    assert said.get("error", {}).get("code") == (None if runs else "trace_failed")
    (witness.ran if runs else witness.never_ran).add(command)
    witness.saw(said)
    witness.write(spare.client)
    witness.check(damaged=False)


@limits_files
def test_opening_or_closing_a_run_without_room_leaves_nothing_half_done(spare, session_home):
    lab = ("--lab", spare.lab.name)
    runs = set(session_home.glob("runs/*"))
    assert with_room_for(20, "run", "open", *lab)["error"]["code"] == "os_error"
    assert set(session_home.glob("runs/*")) == runs

    witness = Witness(spare.lab)
    witness.write(spare.client)
    size = (
        witness.run_dir / "trajectory.jsonl"
    ).stat().st_size + 500  # The seal fits, not the log.
    assert with_room_for(size, "run", "close", *lab)["error"]["code"] == "os_error"
    assert not list(witness.run_dir.rglob("*.part"))
    witness.check(damaged=False)
