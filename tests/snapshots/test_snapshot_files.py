import pytest

from tests.support.command_line import result, tickproof
from tickproof.files import sha256_tree
from tickproof.labs import find_lab
from tickproof.snapshots import Snapshot

RESAVED = [
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.rstrip().encode(),
    lambda text: (text + "\n\n").encode(),
]


def test_a_file_that_an_editor_saved_again_is_the_same_snapshot(rom, ready, tmp_path):
    for resave in RESAVED:
        (tmp_path / "again").write_bytes(resave(ready.read_text()))
        restored = rom("restore", tmp_path / "again", "--replace")
        assert restored["sha256"] == Snapshot.read(ready).sha256
        compared = result("diff", ready, tmp_path / "again")
        assert (compared["same_bytes"], compared["same_state"]) == (False, True)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (None, "Cannot read"),
        (b"", "not a snapshot"),
        (b"\xff\x00\x80", "not a snapshot"),
        (b'{"format":"tickproof-snapshot","version":2}', "version 2"),
    ],
)
def test_what_is_no_snapshot_is_bad_input(rom, tmp_path, content, told):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert told in rom("restore", tmp_path / "file", code=2)["error"]["message"]


def test_a_connection_with_no_lab_must_name_its_instance(ready, monkeypatch):
    lab = find_lab("snapshot-tests")
    monkeypatch.setenv("TICKPROOF_URL", lab.url)
    monkeypatch.setenv("TICKPROOF_TOKEN", lab.token)
    command = ("restore", ready, "--apply", "--replace")
    assert "--instance" in result(*command, code=2)["error"]["fix"]
    assert "wrong_endpoint" in tickproof(*command, "--instance", "other").out
    assert "ok on sim" in tickproof(*command, "--instance", lab.instance, "--folder", lab.dir).out


def test_a_tree_hash_sees_names_and_contents_but_no_locks_or_logs(tmp_path):
    (tmp_path / "level.dat").write_bytes(b"a")
    first = sha256_tree(tmp_path)
    (tmp_path / "session.lock").touch()
    (tmp_path / "latest.log").touch()
    assert sha256_tree(tmp_path) == first
    (tmp_path / "level.dat").write_bytes(b"b")
    second = sha256_tree(tmp_path)
    (tmp_path / "level.dat").rename(tmp_path / "level.old")
    assert len({first, second, sha256_tree(tmp_path)}) == 3
