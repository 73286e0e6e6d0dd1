"""Every verdict, provoked on a real server."""

import json
import shutil

import pytest

from tests.support.stranger import as_stranger
from tickproof import verify
from tickproof.cli.entry import run as run_command
from tickproof.client import connect
from tickproof.errors import BadInput
from tickproof.labs import start_lab


def not_passed(verification):
    return {check.name: check.status for check in verification.checks if check.status != "pass"}


def kinds(verification):
    return [change.kind for change in verification.analysis.interference()]


def test_each_cart_leads_to_the_press_that_popped_it(good_run):
    closed, presses = good_run

    verification = verify(closed.dir, closed.digest)

    assert (verification.verdict, verification.engine) == ("pass", "sim"), verification.reason
    assert [cart.index for cart in verification.carts] == [3, 0, 4, 2, 1]
    assert [cart.out.origin.call for cart in verification.carts] == presses
    assert [cart.readings[0].origin.call for cart in verification.carts] == presses
    assert kinds(verification) == []
    press = verification.carts[0].out.origin.action
    removal = verification.carts[0].readings[0].event
    assert (press.type, removal.time - press.time) == ("block_use", 142)


def test_the_commands_verify_and_explain_a_run(good_run, capsys):
    closed, presses = good_run

    assert run_command(["verify", str(closed.dir), "--expect", closed.digest]) == 0
    assert "PASS on engine sim" in capsys.readouterr().out
    assert run_command(["verify", str(closed.dir), "--json"]) == 0
    removal = json.loads(capsys.readouterr().out)["carts"][0]["read"]["seq"]
    assert run_command(["run", "why", str(closed.dir), str(removal)]) == 0
    assert f"Caused by call {presses[0]}" in capsys.readouterr().out
    assert run_command(["run", "why", str(closed.dir), str(removal), "--json"]) == 0
    chain = json.loads(capsys.readouterr().out)["chain"]
    assert [event["cause"] for event in chain] == [*(event["seq"] for event in chain[1:]), None]
    assert run_command(["run", "why", str(closed.dir), "999999999"]) == 2


def test_a_pop_by_another_client_is_nobodys_call(foreign_run):
    verification = verify(foreign_run.dir)

    assert not_passed(verification) == {"joins": "fail", "machine": "fail"}
    assert [cart.out.origin.kind for cart in verification.carts] == ["call", "foreign", "call"]
    assert "nobody's call" in verification.reason
    assert "setblock 11 -54 -23" in verification.reason
    assert run_command(["verify", str(foreign_run.dir)]) == 1


def test_a_stranger_who_changes_nothing_fails_nothing(rom):
    with rom.plain_run() as closed:
        as_stranger(rom.lab, "seed")
        rom.call("state")

    assert verify(closed[0].dir).verdict == "pass"


def test_a_strangers_inventory_edit_fails(rom):
    carts = rom.begin()
    as_stranger(rom.lab, f"data merge entity {carts[0]} {{Items:[]}}")
    rom.press(3)

    verification = verify(rom.finish().dir)

    assert not_passed(verification) == {"joins": "fail", "machine": "fail", "outputs": "fail"}
    assert "Cart 1 held other items" in verification.check("outputs").reason


def test_changes_made_by_calls_are_explained_but_listed(rom):
    carts = rom.begin()
    edit = rom.call("cmd", command=f"data merge entity {carts[1]} {{Items:[]}}")
    rom.call("cmd", command=f"tp {carts[2]} 20 -50 -22")
    rom.call("cmd", command="setblock 11 -54 -23 note_block[note=7]")

    verification = verify(rom.finish().dir)

    assert not_passed(verification) == {"outputs": "fail"}
    assert {"inventory_edit", "teleport", "block_edit"} <= set(kinds(verification))
    assert next(verification.analysis.interference()).origin.call == edit.receipt.call


def test_carts_that_never_came_out_fail(rom):
    rom.begin()
    rom.press(2)

    verification = verify(rom.finish().dir)

    assert not_passed(verification) == {"outputs": "fail"}
    assert "Only 2 of the program's 3" in verification.reason


def test_carts_still_falling_block(rom):
    rom.begin()
    rom.press(3)

    assert not_passed(verify(rom.lab.close_run().dir)) == {"outputs": "blocked"}


def test_a_call_that_bypassed_the_trace_fails(rom):
    with rom.plain_run() as closed, connect(rom.lab.url, rom.lab.token) as untraced:
        hidden = untraced.call("state").receipt

    verification = verify(closed[0].dir)

    assert not_passed(verification) == {"receipts": "fail"}
    assert verification.check("receipts").refs[0].seq == hidden.first_seq


def test_repeats_tokens_and_odd_values_are_joined(rom):
    odd = {"text": "é \ud83d 😀 \x7f", "numbers": [1e16, 1e-7, -0.0, 2**70]}
    with rom.plain_run() as closed:
        for _ in range(2):
            rom.client.call("mark", {"label": "once"}, call_id="repeated")
        rom.call("cmd", command=f"say {rom.lab.token}")
        rom.client.batch([("answer", {"answer": odd})])

    verification = verify(closed[0].dir)

    assert verification.verdict == "pass", verification.reason
    assert "a token being blanked: 1" in verification.check("receipts").reason
    assert verification.analysis.answer() == odd
    assert not any(rom.lab.token in path.read_text() for path in closed[0].dir.rglob("*.json*"))


def test_an_open_run_and_an_empty_one_say_so(rom):
    still_open = verify(rom.lab.open_run())
    empty = verify(rom.lab.close_run().dir)

    assert (still_open.verdict, empty.verdict) == ("blocked", "blocked")
    assert "still open" in still_open.reason
    assert "empty" in empty.reason


def test_a_run_without_an_experiment_blocks(rom):
    rom.lab.open_run(phase="init")
    rom.call("state")

    assert not_passed(verify(rom.lab.close_run().dir)) == {"joins": "blocked", "machine": "blocked"}


def test_restarts_and_crashes(own_rom, tmp_path):
    rom, lab = own_rom, own_rom.lab
    rom.begin()
    rom.press()
    rom.call("step", ticks=150)
    lab.restart(lambda: shutil.copytree(lab.dir / "world", tmp_path / "two carts"))
    rom.call("freeze")
    rom.press(2)
    restarted = verify(rom.finish().dir)
    assert restarted.verdict == "pass", restarted.reason
    assert "reload" in kinds(restarted)

    with rom.plain_run() as swapped:
        lab.restart(
            lambda: shutil.copytree(tmp_path / "two carts", lab.dir / "world", dirs_exist_ok=True)
        )
        rom.call("freeze")
    assert not_passed(verify(swapped[0].dir)) == {"machine": "fail"}
    assert "No event tells why" in verify(swapped[0].dir).reason

    with rom.plain_run() as crashed:
        rom.call("state")
        rom.kill()
        with max((lab.dir / "audit").iterdir()).open("ab") as log:
            log.write(b'{"v":1,"seq":')
        lab.restart()
    assert not_passed(verify(crashed[0].dir)) == {"signatures": "blocked"}
    with min((crashed[0].dir / "audit").iterdir()).open("ab") as log:
        log.write(b"9")
    assert "not the torn line" in verify(crashed[0].dir).reason

    lab.open_run()
    rom.call("state")
    rom.kill()
    unsigned = verify(lab.down().dir)
    assert (unsigned.verdict, unsigned.digest) == ("blocked", None)
    assert "no signed close" in unsigned.reason


def test_with_nothing_watched_a_stranger_blocks(fresh_lab):
    verdicts = []
    for command in (None, "setblock 0 0 0 stone"):
        fresh_lab.open_run()
        with fresh_lab.client() as client:
            client.call("state")
        if command:
            as_stranger(fresh_lab, command)
        verdicts.append(not_passed(verify(fresh_lab.close_run().dir)))

    assert verdicts == [{}, {"machine": "blocked"}]


def test_names_that_only_look_like_tokens_fail_nothing(own_home):
    name = "http_" + "x" * 50
    lab = start_lab(name)
    run = lab.open_run(files={f"{name}.txt": b"kept"})
    with lab.client() as client:
        client.call("state")
    lab.down()

    assert (lab.runs(), verify(run).verdict) == ([run], "pass")
    (run / f"{name}.txt").write_text("changed")
    assert "was changed after" in verify(run).reason


def test_bad_input_is_refused(tmp_path, small_run):
    with pytest.raises(BadInput, match="is not a run"):
        verify(tmp_path)
    with pytest.raises(BadInput, match="is not a digest"):
        verify(small_run.dir, "abc")
