import hashlib

import pytest

from tests.support.plot import SPOT, at
from tests.support.probes import MOODY, encoded, jar

STONE = 'Items:[{Slot:3b,id:"minecraft:stone",count:2}]'
STACKS = [{"slot": 3, "id": "minecraft:stone", "count": 2}]


@pytest.fixture
def after(plot):
    """Load the probe, and give the index of its first observation."""
    plot.call("probe.load", name="moody", jar=encoded(jar("Moody", MOODY)))
    yield plot.call("probe.read", limit=10000, max_chars=8_000_000)["next"]
    plot.call("probe.unload", name="moody")


def status(plot):
    return next(each for each in plot.call("probe.list")["probes"] if each["name"] == "moody")


def test_observations_are_stamped_with_time_and_entity(plot, after):
    uuid = plot.cart(at(SPOT, dx=2), STONE)
    start = plot.call("state")["time"]
    plot.call("step", ticks=2)

    seen = plot.call("probe.read", after=after)["observations"]
    assert [(it["index"] - after, it["time"] - start) for it in seen] == [(1, 1), (2, 2)]
    assert {it["entity"]["uuid"] for it in seen} == {uuid}
    assert seen[0]["data"] == {"items": STACKS}


def test_a_removal_is_seen_once_with_its_items_and_before_the_audit_logs_it(plot, after):
    uuid = plot.cart(at(SPOT, dx=2), STONE)
    cursor = plot.cursor()
    plot.cmd(f"kill {uuid}")

    [gone] = plot.call("probe.read", after=after)["observations"]
    assert gone["data"] == {"reason": "KILLED", "items": STACKS}
    events = plot.events(cursor, "probe_write", "entity_removed")
    assert [event["type"] for event in events] == ["probe_write", "entity_removed"]


def test_loads_writes_and_reads_are_audited(plot, after):
    cursor = plot.cursor()
    built = jar("Moody", MOODY)
    reloaded = plot.client.call("probe.load", {"name": "moody", "jar": encoded(built)})
    [observation] = plot.call("probe.read", after=after)["observations"]

    kinds = ("probe_unload", "probe_load", "probe_write", "probe_read")
    unload, load, write, read = plot.events(cursor, *kinds)
    assert unload["data"]["reason"] == "replaced"
    assert load["data"]["sha256"] == hashlib.sha256(built).hexdigest()
    assert write["data"] == observation
    assert observation["data"] == {"a": "minecraft:air", "b": 0.1}
    assert read["data"] == {"indexes": [observation["index"]]}
    assert plot.call("why", seq=write["seq"])["call"] == reloaded.receipt.call


def test_a_scan_is_logged_only_for_the_first_read_after_a_change(plot, after):
    uuid = plot.cart(at(SPOT, dx=2), STONE)
    plot.call("step", ticks=100, until="rest")
    cursor = plot.cursor()
    plot.call("step", ticks=20)
    assert not plot.events(cursor, "probe_scan")

    plot.place({SPOT: "cobblestone"})
    plot.call("step", ticks=20)
    plot.cmd(f"kill {uuid}")
    scans = [event["data"] for event in plot.events(cursor, "probe_scan")]
    assert [(it["state"], it["contents"]) for it in scans] == [([list(SPOT)], []), ([uuid], [uuid])]


def test_a_page_ends_at_its_size_and_the_next_goes_on_from_there(plot, after):
    plot.cart(at(SPOT, dx=2), STONE)
    plot.call("step", ticks=3)

    first = plot.call("probe.read", after=after, max_chars=1)
    rest = plot.call("probe.read", after=first["next"])
    assert (len(first["observations"]), first["more"]) == (1, True)
    assert (len(rest["observations"]), rest["more"]) == (2, False)


@pytest.mark.usefixtures("after")
@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("stone", "no stone, please (Moody.java:15)"),
        ("dirt", "StackOverflowError"),
        ("glass", "valid only in the call"),
        ("obsidian", "the most is 65536"),
    ],
)
def test_a_probe_that_throws_is_unloaded_and_the_game_goes_on(plot, block, complaint):
    plot.place({SPOT: block})
    cursor = plot.cursor()

    assert plot.call("step", ticks=2)["ticks"] == 2
    assert status(plot)["status"] == "failed"
    assert complaint in status(plot)["error"]
    [unload] = plot.events(cursor, "probe_unload", "hook_error")
    assert unload["data"]["reason"] == "error"


@pytest.mark.usefixtures("after")
@pytest.mark.parametrize("text", ["not base64!", encoded(b"not a jar")])
def test_a_bad_jar_leaves_the_running_probe_alone(plot, text):
    assert plot.refusal("probe.load", name="moody", jar=text).code == "bad_argument"
    assert status(plot)["status"] == "running"


def test_a_probe_cannot_link_to_the_audit(plot):
    code = """public class Nosy implements dev.tickproof.probe.Probe {
        public Nosy() { dev.tickproof.core.audit.EventType.values(); }
    }"""
    refusal = plot.refusal("probe.load", name="nosy", jar=encoded(jar("Nosy", code)))
    assert refusal.code == "probe_failed"
    assert "EventType" in refusal.message
