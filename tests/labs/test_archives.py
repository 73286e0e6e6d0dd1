import stat
import zipfile

import pytest

from tickproof.errors import BadInput
from tickproof.labs import archives
from tickproof.labs.archives import unpack_zip


@pytest.fixture
def pack(tmp_path):
    def pack(entries, compression=zipfile.ZIP_DEFLATED):
        path = tmp_path / "world.zip"
        with zipfile.ZipFile(path, "w", compression) as archive:
            for name, content in entries:
                archive.writestr(name, content)
        return path

    return pack


def assert_refused(archive, reason):
    with pytest.raises(BadInput, match=reason):
        unpack_zip(archive, archive.parent / "out")
    assert list(archive.parent.iterdir()) == [archive]


def test_unpacks_folders_accents_and_windows_separators(pack, tmp_path):
    archive = pack([("world/empty/", ""), ("world/é.dat", "1"), ("world\\region\\r.mca", "2")])
    unpack_zip(archive, tmp_path / "a" / "b")
    world = tmp_path / "a" / "b" / "world"
    assert (world / "empty").is_dir()
    assert (world / "é.dat").read_text() + (world / "region" / "r.mca").read_text() == "12"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("../escaped", "leaves the folder"),
        ("world/../../escaped", "leaves the folder"),
        ("world\\..\\..\\escaped", "leaves the folder"),
        ("C:/escaped", "absolute"),
        ("world/level.dat:stream", "device or stream"),
        ("world/NUL.txt", "device or stream"),
        ("World/Level.dat", "there twice"),
        ("world/level.dat/inside", "Could not unpack"),
    ],
)
def test_refuses_an_unsafe_name(pack, name, reason):
    assert_refused(pack([("world/level.dat", "fine"), (name, "x")]), reason)


def test_refuses_an_absolute_path(pack, tmp_path):
    assert_refused(pack([(str(tmp_path / "escaped"), "x")]), "absolute")


def test_refuses_a_symbolic_link(pack):
    link = zipfile.ZipInfo("world/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert_refused(pack([(link, "..")]), "is a link")


def test_refuses_a_bomb(pack, monkeypatch):
    monkeypatch.setattr(archives, "_ALWAYS_ALLOWED_BYTES", 1 << 20)
    assert_refused(pack([("zeros", bytes(4 << 20))]), "unpacks to 4,194,304 bytes")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-30], lambda data: data.replace(b"second", b"sekond")]
)
def test_refuses_a_damaged_archive(pack, damage):
    archive = pack([("a", "first"), ("b", "second")], zipfile.ZIP_STORED)
    archive.write_bytes(damage(archive.read_bytes()))
    assert_refused(archive, "Could not unpack")


def test_never_unpacks_over_existing_files(pack, tmp_path):
    with pytest.raises(BadInput, match="in the way"):
        unpack_zip(pack([("world.zip", "x")]), tmp_path)
