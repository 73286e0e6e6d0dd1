"""How the results of server operations read as text."""

import json

import msgspec

from tickproof.formats.block_states import block_id, properties, short
from tickproof.operations.display import Document, Lines, Show, Table, fields, plain


def event_row(event: Document) -> list[object]:
    """An audit event's seq, game time, type and gist."""
    from tickproof.evidence.wording import describe
    from tickproof.formats.events import Event

    gist = describe(msgspec.convert(event, Event))
    return [event["seq"], event["data"].get("at", event["time"]), event["type"], gist]


def show_why(result: Document) -> Lines:
    """A chain of causes, from the event down to its root."""
    first, *causes = map(event_row, result["chain"])
    rows = [["", *first], *(["because", *cause] for cause in causes)]
    yield Table(["", "seq", "time", "event", "what"], rows)
    if result["truncated"]:
        yield "The chain is too long to show whole."
    yield {
        "call": f"Caused by call {result['call']}.",
        "foreign": "Nobody's call: it began with a command or click from outside.",
    }.get(result["origin"], "Unattributed: what began this chain is not known.")


def _state(result: Document) -> Lines:
    watch, token = result["watch"] or {}, result["token"]
    yield from fields(
        {
            **result,
            "watch": watch.get("entity_types"),
            "operators": [operator["name"] for operator in result["operators"]],
            "token": token["name"],
            "may use": token["operations"],
        }
    )
    if regions := watch.get("regions"):
        yield ""
        keys = ["name", "corner", "opposite", "blocks"]
        yield Table(["region", *keys[1:]], [[region[key] for key in keys] for region in regions])


def _observation(result: Document) -> Lines:
    counted = ("blocks", "entities", "operators", "pending")
    summary = {key: len(value) if key in counted else value for key, value in result.items()}
    yield from fields({key: value for key, value in summary.items() if key != "watch"})
    yield "Add --json to see all of it."


def _players(result: Document) -> Lines:
    keys = ["name", "kind", "pos", "yaw", "pitch", "uuid"]
    yield Table(keys, [[player[key] for key in keys] for player in result["players"]])


def _player(result: Document) -> Lines:
    view = {f"view {key}": value for key, value in result.get("view", {}).items()}
    yield from fields({key: value for key, value in result.items() if key != "view"} | view)


def _chat(result: Document) -> Lines:
    if result["gap"]:
        yield "Earlier messages are no longer kept."
    keys = ["id", "time", "name", "text"]
    yield Table(keys, [[message[key] for key in keys] for message in result["messages"]])


def _chat_context(result: Document) -> Lines:
    context = result.get("context") or {}
    yield from _player({"status": result["status"], "taken": result.get("taken"), **context})


def _messages(result: Document) -> Lines:
    yield from result["messages"] or ["Done." if result["success"] else "It did not succeed."]


def _click(result: Document) -> Lines:
    before, after = short(result["before"]), short(result["after"])
    outcome = f"{before} is unchanged" if before == after else f"{before} is now {after}"
    yield f"{result['operator']} clicked {plain(result['pos'])}: {outcome}"
    if "held" in result:
        held = result["held"]
        left = f"{held['count']} {short(held['id'])}" if held else "nothing"
        effect = "an" if result["reacted"] else "no"
        yield f"The click had {effect} effect; the hand holds {left}"


def _difference(before: str, after: str) -> str:
    if block_id(before) != block_id(after):
        return f"{short(block_id(before))} is now {short(after)}"
    changed = [each for each in properties(after) if each not in properties(before)]
    return f"{short(block_id(after))} now has {', '.join(changed)}"


def _step(result: Document) -> Lines:
    why = {"rest": ", until at rest", "event": ", until the event"}.get(result["stopped"], "")
    yield f"Ran {result['ticks']} tick{'s' * (result['ticks'] != 1)}{why}."
    if changes := [f"{name} {count}" for name, count in (result["changes"] or {}).items() if count]:
        yield f"Changed: {', '.join(changes)}"
    named = result.get("changed", ())
    yield from (f"  {plain(it['pos'])}  {_difference(it['before'], it['after'])}" for it in named)
    if named and (more := result["changes"]["blocks"] - len(named)):
        yield f"  and {more:,} more"
    for gap in result.get("not_modelled", ()):
        yield f"Not modelled, so the real game may differ: {gap['what']} at {plain(gap['pos'])}"
    if result.get("event"):
        yield Table(["seq", "time", "event", "what"], [event_row(result["event"])])


def _probes(result: Document) -> Lines:
    keys = ["name", "status", "observations", "sha256", "error"]
    yield Table(keys, [[probe[key] for key in keys] for probe in result["probes"]])


def _batch(result: Document) -> Lines:
    for index, item in enumerate(result["results"]):
        yield f"[{index}] {item['op']}"
        yield from VIEWS.get(item["op"], fields)(item["value"])


def _timeline(result: Document) -> Lines:
    if history := result["history"]:
        rows = [[it["tick"], it["cell"], short(it["state"]), it["seq"]] for it in history]
        yield Table(["tick", "cell", "state", "seq"], rows)
    for index, step in enumerate(result["results"]):
        if "op" in step:
            yield f"[{index}] tick {step['tick']}: {step['op']}"
            yield from VIEWS.get(step["op"], fields)(step["value"])
        elif "reached" in step:
            yield f"[{index}] tick {step['tick']}: reached after {step['reached']}"
    yield from _step(result)
    found = ", ".join(f"{short(it['state'])} at {plain(it['pos'])}" for it in result["found"])
    if result["stopped"] == "condition":
        yield f"Stopped by {found}."
    elif result["stopped"] != "end":
        yield f"Step {len(result['results'])} was not finished" + (
            f": found {found}." if found else "."
        )


VIEWS: dict[str, Show] = {
    "state": _state,
    "observe": _observation,
    "players": _players,
    "player": _player,
    "operator.spawn": _player,
    "operator.aim": _player,
    "chat": _chat,
    "chat.context": _chat_context,
    "cmd": _messages,
    "use": _click,
    "attack": _click,
    "step": _step,
    "batch": _batch,
    "timeline": _timeline,
    "why": show_why,
    "probe.list": _probes,
    "rpc.discover": lambda result: [json.dumps(result, indent=2)],
    "log": lambda result: result["lines"],
}
