"""For each rule of the gate, damage to a passing bundle that must make that rule fail."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.bundles import (
    copying,
    editing,
    editing_snapshot,
    forging,
    forging_events,
    forging_results,
    printing,
    replacing,
    together,
    writing,
)
from tests.support.runs import first
from tickproof.formats.canonical import new_token

OTHER_UUID = "00000000-0000-4000-8000-000000000000"


class Case(NamedTuple):
    check: str
    rule: str
    reason: str
    damage: Callable
    reindex: bool = True


def cases(check, *rows):
    """Each row is a rule, a part of the reason that it must give, and the damage."""
    return [Case(check, *row) for row in rows]


def as_idle_init(run):
    """Rename the first `step` of a run in which the machine was operated to an init's idle step."""
    renamed = {}

    def rename(holder, key):
        if holder.get(key) in renamed:
            holder[key] = renamed[holder[key]]

    def in_log(events):
        renamed[first(events, type="call", op="step")["during"]] = "init-1-idle"
        for event in events:
            rename(event, "during")
            rename(event["data"], "id")

    def in_trace(records):
        for record in records:
            rename(record, "id")
            rename(record.get("receipt") or {}, "call")

    return forging(run, events=in_log, trace=in_trace)


def without_the_hooks_time(events):
    events[-1]["data"]["totals"]["hook_nanos"] = 0


def removals_caused_by_the_step(events):
    calls = {event["during"]: event["seq"] for event in events if event["type"] == "call"}
    for event in events:
        if event["type"] == "entity_removed":
            event["cause"] = calls[event["during"]]


def another_tick_order(events):
    entities = first(events, type="keyframe")["data"]["entities"]
    entities.reverse()


def accepted(fault):
    def edit(events):
        first(events, type="restore", during=fault)["data"].update(verdict="ok", fault=None)

    return forging(f"{RESTORE}/faults", events=edit)


def world_url(url):
    return editing("fixture/spec.json", lambda spec: spec["world"]["archive"].update(url=url))


def other_blocks(name):
    return editing_snapshot(name, "blocks", "note_block", "jukebox")


def other_items(name):
    return editing_snapshot(name, "entities", "count:", "count:1")


def refused_for_another_reason(name):
    return editing(f"{name}.json", stdout="", stderr="The disk is full.")


MAP = "checks/fixture_map"
RESTORE = "checks/restore_fidelity"
PLAYER = "checks/player_context"
DEV = "checks/agent_dev_capability"
AUDIT = "checks/independent_test_mod"
TRACE = "checks/trace_persistence"
SMOKE = "checks/smoke_fixture_validity"

FAULTS = "summon_refusal", "duplicate_pre_existing", "wrong_endpoint", "corrupt_metadata"
FAULTS += "inventory_mutation_order_hash", "partial_failure"
ON_FABRIC_WITH_A_PIN = together(
    editing("gate.json", engine="fabric"),
    editing("provenance/before.json", jars={"mods/carpet.jar": "0"}),
)


def really_operated(name, op):
    """Put a run with real presses, and with a call of `op`, in place of a negative control's."""

    def in_log(events):
        first(events, type="call", op="snapshot")["data"]["op"] = op

    def in_trace(records):
        first(records, op="snapshot").update(op=op, actor="agent")

    run = f"{AUDIT}/{name}"
    return together(copying(f"{AUDIT}/alone", run), forging(run, events=in_log, trace=in_trace))


FAILURES = cases(
    "fixture_map",
    ("immutable_url", "names a branch", world_url("https://example.org/main/world.zip")),
    ("immutable_url", "is not HTTPS", world_url("http://example.org/1/world.zip")),
    ("cold_download", "the spec pins", writing(f"{MAP}/downloaded", "Another world.")),
    ("wrong_hash", "and was not", editing(f"{MAP}/wrong_hash.json", exit_code=0)),
    ("wrong_hash", "not for its hash", refused_for_another_reason(f"{MAP}/wrong_hash")),
    ("carpet_pinned", "lacks the pinned Carpet", ON_FABRIC_WITH_A_PIN),
    ("equal_inits", "not distinct", copying(f"{MAP}/init-1", f"{MAP}/init-2")),
    ("equal_inits", "inits differ", forging(f"{MAP}/init-2", events=another_tick_order)),
    ("no_early_output", "No time passed", forging_results(f"{MAP}/init-2", "step", ticks=0)),
    (
        "no_early_output",
        "`pop` came by itself",
        together(copying(f"{AUDIT}/alone", f"{MAP}/init-1"), as_idle_init(f"{MAP}/init-1")),
    ),
    ("faces_input", "does not face", forging_results(f"{MAP}/init-3", "player", view={})),
    (
        "no_command_blocks",
        "has a minecraft:command_block",
        editing_snapshot(f"{MAP}/built-source.jsonl", "blocks", "note_block", "command_block"),
    ),
    ("reproducible_build", "has other blocks", other_blocks(f"{MAP}/built-unaudited.jsonl")),
)
FAILURES += cases(
    "restore_fidelity",
    ("snapshots_equal", "differs", other_items(f"{RESTORE}/restored.jsonl")),
    ("snapshots_equal", "The blocks differ", other_blocks(f"{RESTORE}/restored.jsonl")),
    (
        "distinct_instances",
        "from one server",
        copying(f"{RESTORE}/source.jsonl", f"{RESTORE}/restored.jsonl"),
    ),
    (
        "restore_logged",
        "The restore is failed",
        forging_events(f"{RESTORE}/restore", "restore", {"verdict": "failed"}),
    ),
    (
        "tick_state_kept",
        "`frozen` went from True to False",
        forging_results(f"{RESTORE}/restore", "state", call_id="clock-after", frozen=False),
    ),
    ("source_unchanged", "The source changed", other_items(f"{RESTORE}/source-after.jsonl")),
    *((fault, "The restore was ok", accepted(fault)) for fault in FAULTS),
    ("faults_undone", "differs", other_items(f"{RESTORE}/faults-after.jsonl")),
)
FAILURES += cases(
    "player_context",
    ("task_bind", "is at [0, 0, 0]", forging_results(f"{PLAYER}/run", "player", pos=[0, 0, 0])),
    ("hit", "The view is", copying(f"{PLAYER}/miss.json", f"{PLAYER}/hit.json")),
    ("miss", "The view is", copying(f"{PLAYER}/hit.json", f"{PLAYER}/miss.json")),
    ("miss", "not what the server said", replacing(f"{PLAYER}/miss.json", "miss", "block")),
    ("two_players", "no second player", forging_results(f"{PLAYER}/run", "state", operators=[])),
    ("two_players", OTHER_UUID, forging_results(f"{PLAYER}/run", "player", uuid=OTHER_UUID)),
    ("unknown_identity", "was found", forging_results(f"{PLAYER}/run", "player", found=True)),
    ("entry_and_versions", "not recorded", forging_results(f"{PLAYER}/run", "state", version="")),
    ("entry_and_versions", "not by the CLI", editing(f"{PLAYER}/task_bind.json", command=["nc"])),
)
FAILURES += cases(
    "agent_dev_capability",
    ("access", "not what was to be written", writing(f"{DEV}/Example.java", "")),
    ("access", "not listed", printing(f"{DEV}/labs", labs=[])),
    ("smoke_mod", "never ran", replacing("labs/experiment/server.log", "first version", "")),
    ("same_size_update", "never ran", replacing("labs/experiment/server.log", "later version", "")),
    ("same_size_update", "are the same", copying(f"{DEV}/first.jar", f"{DEV}/later.jar")),
    ("build_error", "was not shown", refused_for_another_reason(f"{DEV}/build_error")),
    ("load_error", "was not named", refused_for_another_reason(f"{DEV}/load_error")),
    ("dependency_error", "was not named", refused_for_another_reason(f"{DEV}/dependency_error")),
    ("rebuilt_after_restart", "differs", other_items(f"{DEV}/after.jsonl")),
    (
        "isolated_instances",
        "ran in the other lab",
        copying("labs/experiment/server.log", "labs/source/server.log"),
    ),
    ("isolated_instances", "and was not", editing(f"{DEV}/foreign_token.json", exit_code=0)),
)
FAILURES += cases(
    "independent_test_mod",
    ("loaded_in_both", "of the source lab", copying(f"{AUDIT}/alone", f"{AUDIT}/with-logger")),
    ("coexists", "in both runs", copying(f"{AUDIT}/with-logger", f"{AUDIT}/alone")),
    (
        "same_without_it",
        "After step 1",
        copying(f"{AUDIT}/steps/unaudited-2.jsonl", f"{AUDIT}/steps/unaudited-1.jsonl"),
    ),
    ("cost_reported", "are empty", forging(f"{AUDIT}/alone", events=without_the_hooks_time)),
    ("causal_chain", "to no press", forging(f"{AUDIT}/alone", events=removals_caused_by_the_step)),
    ("no_interaction", "was credited", really_operated("no_interaction", "step")),
    ("wrong_position", "was credited", really_operated("wrong_position", "use")),
    ("marker_only", "was credited", really_operated("marker_only", "mark")),
    ("answer_only", "was credited", really_operated("answer_only", "answer")),
    ("answer_only", "no `answer` call", copying(f"{AUDIT}/marker_only", f"{AUDIT}/answer_only")),
    ("full_lifecycle", "post, restore", copying(f"{AUDIT}/marker_only", f"{AUDIT}/alone")),
    ("log_lost", "The cut log passes", copying(f"{AUDIT}/alone", f"{AUDIT}/log_lost")),
)
FAILURES += cases(
    "trace_persistence",
    ("every_tool", "no call of file, mcp", copying(f"{AUDIT}/alone", f"{TRACE}/run")),
    (
        "front_ends_joined",
        "not in the run",
        printing(f"{TRACE}/mcp", lambda it: it["receipt"].update(head="0")),
    ),
    ("events_joined", "`joins`", forging_events(f"{TRACE}/run", "entity_exit", cause=None)),
    ("trace_missing", "passes on the damaged", copying(f"{TRACE}/run", f"{TRACE}/trace_missing")),
    ("audit_missing", "and was not", editing(f"{TRACE}/audit_missing.json", exit_code=0)),
    ("audit_missing", "another reason", refused_for_another_reason(f"{TRACE}/audit_missing")),
)
FAILURES += cases(
    "smoke_fixture_validity",
    ("smoke_offline", "another run", printing(f"{SMOKE}/smoke_offline", digest="0")),
    ("lab_boot", "never finished starting", writing("labs/unaudited/server.log", "Starting")),
    (
        "fake_player_mcp",
        "pressed no input",
        forging_events(f"{SMOKE}/setup", "block_use", {"pos": [0, 0, 0]}),
    ),
    ("snapshot_restore", "Another snapshot", other_items(f"{SMOKE}/ready.jsonl")),
    ("test_mod_load", "The audit is off", forging_results(f"{SMOKE}/setup", "state", audit="off")),
    ("calibration", "differs from the log", printing(f"{SMOKE}/calibration", pop=[1])),
    (
        "version_lock",
        "another tickproof-sim.jar",
        editing("labs/source/lab.json", jars={"tickproof-sim.jar": "0"}),
    ),
    ("version_lock", "not 1.0", editing("provenance/before.json", minecraft="1.0")),
    ("all_indexed", "added.txt is not in the index", writing(f"{SMOKE}/added.txt", ""), False),
)
FAILURES += cases(
    "evidence_integrity",
    ("live_origin", "does not fit its schema", editing("gate.json", origin=None)),
    ("hashes", "was changed", replacing("labs/source/server.log", "Done", "Gone"), False),
    ("hashes", "leads out", editing("index.json", files={"../x": "0"}), False),
    ("no_secrets", "holds a token", replacing("labs/source/server.log", "Done", new_token())),
    ("both_roles", "not its own", copying("labs/experiment/audit", "labs/source/audit")),
    ("unique_ports", "is outside 1-2", editing("gate.json", port_range=[1, 2])),
    ("unique_ports", "used twice", copying("labs/source/lab.json", "labs/unaudited/lab.json")),
    ("event_provenance", "is in no lab's log", forging(f"{MAP}/init-1")),
    ("inputs_unchanged", "changed meanwhile", editing("provenance/after.json", tools={})),
    (
        "source_world",
        "has changed since",
        editing("provenance/before.json", inputs={"source-world": "0"}),
    ),
)
