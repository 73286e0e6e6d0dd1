"""A program written against a release keeps working."""

import shutil

from tests.released.interface import interface
from tests.released.json_keys import json_keys


def lost(pinned, present):
    return sorted(set(pinned.read_text(encoding="utf-8").splitlines()) - set(present))


def test_every_released_name_is_still_there(release):
    assert lost(release / "interface.txt", interface()) == []


def test_every_released_json_key_is_still_given(release, stored, own_home, tmp_path):
    shutil.copy(stored / "probe.jar", tmp_path)
    assert lost(release / "json-keys.txt", json_keys(tmp_path)) == []
