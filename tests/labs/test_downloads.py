import hashlib
import threading

import pytest

from tests.support.mirror import serving
from tickproof.errors import BadInput, Blocked
from tickproof.files import HashMismatch
from tickproof.labs import downloads
from tickproof.labs.downloads import cached_path, fetch_pinned

WORLD = b"a world " * 100_000
SHA256 = hashlib.sha256(WORLD).hexdigest()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKPROOF_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TICKPROOF_MIRROR", raising=False)


@pytest.fixture
def site():
    with serving({"world.zip": WORLD, "other.zip": b"something else"}) as server:
        yield server


def cache_content():
    return list(cached_path(SHA256).parent.glob("*"))


def test_downloads_once_and_again_only_when_cold(site):
    urls = [f"{site.url}/world.zip"]
    first, second = fetch_pinned(urls, SHA256), fetch_pinned(urls, SHA256.upper())
    assert (first.downloaded, first.url, first.path.read_bytes()) == (True, urls[0], WORLD)
    assert (second.downloaded, second.path) == (False, first.path)
    assert fetch_pinned(urls, SHA256, cold=True).downloaded
    assert len(site.requests) == 2


def test_reports_progress_up_to_the_total(site):
    seen = []
    fetch_pinned([f"{site.url}/world.zip"], SHA256, progress=lambda *step: seen.append(step))
    assert len(seen) > 1
    assert seen[-1] == (len(WORLD), len(WORLD))


def test_a_damaged_cache_entry_is_fetched_again(site):
    urls = [f"{site.url}/world.zip"]
    fetch_pinned(urls, SHA256).path.write_bytes(WORLD[::-1])
    assert fetch_pinned(urls, SHA256).path.read_bytes() == WORLD


def test_a_wrong_file_is_refused_and_not_kept(site):
    with pytest.raises(HashMismatch, match=hashlib.sha256(b"something else").hexdigest()):
        fetch_pinned([f"{site.url}/other.zip"], SHA256)
    assert cache_content() == []


def test_a_failed_cold_fetch_keeps_the_cached_file(site):
    path = fetch_pinned([f"{site.url}/world.zip"], SHA256).path
    with pytest.raises(HashMismatch):
        fetch_pinned([f"{site.url}/other.zip"], SHA256, cold=True)
    assert path.read_bytes() == WORLD


def test_moves_on_to_the_next_url(site):
    urls = [f"{site.url}/{name}.zip" for name in ("missing", "other", "world")]
    assert fetch_pinned(urls, SHA256).url == urls[2]


@pytest.mark.parametrize("name", ["world.zip", SHA256])
def test_a_mirror_replaces_the_site(site, monkeypatch, name):
    with serving({name: WORLD}) as mirror:
        monkeypatch.setenv("TICKPROOF_MIRROR", mirror.url + "/")
        assert fetch_pinned([f"{site.url}/world.zip"], SHA256).url == f"{mirror.url}/{name}"
    assert site.requests == []


def test_a_folder_is_a_mirror_but_not_a_download(site, tmp_path):
    folder = tmp_path / "clé usb"
    folder.mkdir()
    (folder / "a+b.zip").write_bytes(WORLD)
    found = fetch_pinned([f"{site.url}/a%2Bb.zip"], SHA256, cold=True, mirrors=[str(folder)])
    assert (found.downloaded, found.path.read_bytes()) == (False, WORLD)


def test_the_message_says_how_to_supply_the_file_and_that_works(site):
    urls = [f"{site.url}/missing.zip"]
    with pytest.raises(Blocked, match=r"missing\.zip.*404") as refusal:
        fetch_pinned(urls, SHA256)
    assert str(cached_path(SHA256)) in refusal.value.fix
    cached_path(SHA256).write_bytes(WORLD)
    assert not fetch_pinned(urls, SHA256).downloaded


def test_a_cut_connection_is_not_taken_for_a_wrong_file(site):
    site.files["cut.zip"] = lambda reply: (reply.begin(len(WORLD)), reply.wfile.write(WORLD[:10]))
    with pytest.raises(Blocked, match="closed after 10 of"):
        fetch_pinned([f"{site.url}/cut.zip"], SHA256)
    assert cache_content() == []


def test_a_stalled_site_times_out(site, monkeypatch):
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.1)
    released = threading.Event()
    site.files["slow.zip"] = lambda reply: (reply.begin(10), released.wait(30))
    with pytest.raises(Blocked, match="timed out"):
        fetch_pinned([f"{site.url}/slow.zip"], SHA256)
    released.set()


def test_an_oversized_file_is_cut_off(site, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_BYTES", 1000)
    site.files["big.zip"] = bytes(2000)
    with pytest.raises(Blocked, match="larger than 1,000"):
        fetch_pinned([f"{site.url}/big.zip"], SHA256)


def test_a_hash_cannot_name_a_path():
    with pytest.raises(BadInput, match="not a SHA-256"):
        fetch_pinned([], "../world")
