"""Damaging copies of a bundle, as someone who also writes a new index could."""

import json
import shutil

from tickproof.formats.bundle import write_index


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
