import itertools
import os
from pathlib import Path

import pytest

from tickproof.files import replacing, write_atomic, write_private


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "new folder" / "state.json"
    write_atomic(path, "é\n")

    def write_half():
        with replacing(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert path.read_bytes() == b"\xc3\xa9\n"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_a_secret_is_private_even_over_a_public_file(tmp_path):
    path = tmp_path / "token"
    path.touch(mode=0o644)
    write_private(path, "secret")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_file_that_is_busy_is_tried_again_for_a_bounded_time(tmp_path, monkeypatch):
    path, replace, refusals = tmp_path / "state.json", Path.replace, iter(range(3))

    def as_windows_does(source, target):
        if next(refusals, None) is not None:
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_windows_does)
    monkeypatch.setattr("tickproof.files._BUSY_SECONDS", 60)
    write_atomic(path, "first")

    refusals = itertools.count()
    monkeypatch.setattr("tickproof.files._BUSY_SECONDS", 0.01)
    with pytest.raises(PermissionError):
        write_atomic(path, "second")
    assert path.read_bytes() == b"first"
