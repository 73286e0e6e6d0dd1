"""Damaging copies of a bundle, as someone who also writes a new index could."""

import json
import shutil

from msgspec.structs import replace

from tests.support.runs import forge, records_of
from tickproof.formats.bundle import write_index
from tickproof.formats.canonical import hash_json
from tickproof.formats.run import RunFolder
from tickproof.formats.snapshot import Snapshot


def damaged(bundle, target, damage, *, reindex=True):
    copy = shutil.copytree(bundle, target, ignore=shutil.ignore_patterns("report.html"))
    damage(copy)
    if reindex:
        write_index(copy)
    return copy


def removing(name):
    return lambda top: shutil.rmtree(top / name) if (top / name).is_dir() else (top / name).unlink()


def copying(source, name):
    def damage(top):
        removing(name)(top)
        (shutil.copytree if (top / source).is_dir() else shutil.copy)(top / source, top / name)

    return damage


def replacing(name, old, new):
    def damage(top):
        content = (top / name).read_bytes()
        assert old.encode() in content
        (top / name).write_bytes(content.replace(old.encode(), new.encode()))

    return damage


def editing(name, edit=None, **fields):
    def damage(top):
        value = json.loads((top / name).read_bytes()) | fields
        if edit:
            edit(value)
        (top / name).write_text(json.dumps(value))

    return damage


def together(*damages):
    def damage(top):
        for each in damages:
            each(top)

    return damage


def writing(name, text):
    return lambda top: (top / name).write_text(text)


def printing(name, edit=None, **fields):
    """Edit the JSON that a command printed."""

    def edit_stdout(transcript):
        printed = json.loads(transcript["stdout"]) | fields
        if edit:
            edit(printed)
        transcript["stdout"] = json.dumps(printed)

    return editing(f"{name}.json", edit_stdout)


def editing_snapshot(name, part, old, new):
    """Replace text in the states of its `blocks` or the NBT of its `entities`, and hash it anew."""

    def damage(top):
        taken, key = Snapshot.read(top / name), {"blocks": "state", "entities": "nbt"}[part]
        lines = [
            replace(it, **{key: getattr(it, key).replace(old, new)}) for it in getattr(taken, part)
        ]
        assert lines != list(getattr(taken, part))
        (top / name).write_bytes(taken.edited(**{part: lines}).data)

    return damage


def forging(run, *, events=None, trace=None):
    """Edit a run and sign it anew. Commands kept beside it print its new receipts and results."""

    def damage(top):
        forge((top / run).rename(top.with_name("original")), top / run, events=events, trace=trace)
        shutil.rmtree(top.with_name("original"))
        for result in records_of(RunFolder(top / run).trace_path):
            for path in (top / run).parent.glob("*.json") if result.get("receipt") else ():
                if result["id"] in json.loads(path.read_bytes()).get("stdout", ""):
                    stdout = json.dumps(result["value"] | {"receipt": result["receipt"]})
                    editing(path, stdout=stdout)(top)

    return damage


def forging_events(run, event_type, data=None, **fields):
    """Set fields of each event of a type, or with `data` what those events hold."""

    def edit(events):
        for event in events:
            if event["type"] == event_type:
                event.update(fields, data=event["data"] | (data or {}))

    return forging(run, events=edit)


def forging_results(run, op, *, call_id=None, **fields):
    """Have the server answer each call of an operation, or the one named, with another result."""

    def damage(top):
        records = records_of(RunFolder(top / run).trace_path)
        ids = {it["id"] for it in records if it.get("op") == op and call_id in {None, it["id"]}}
        results = (it for it in records if "value" in it and it["id"] in ids)
        values = {it["id"]: it["value"] | fields for it in results}
        assert values

        def in_log(events):
            for data in (event["data"] for event in events if event["type"] == "result"):
                if data["id"] in values:
                    data["result_sha256"] = hash_json(values[data["id"]])

        def in_trace(traced):
            for record in traced:
                if "value" in record and record["id"] in values:
                    record["value"] = values[record["id"]]

        forging(run, events=in_log, trace=in_trace)(top)

    return damage
