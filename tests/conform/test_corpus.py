"""`./dev corpus`, against a loopback mirror of the public source."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.mirror import serving
from tickproof.formats import typed
from tickproof.formats.conformance import CaseManifest

SCRIPT = Path(__file__).parents[2] / "scripts" / "corpus.py"


@pytest.fixture(scope="module")
def recordings():
    folder = Path(os.environ.get("TICKPROOF_CORPUS", ""), "conformance")
    if not (folder / "fluids.json").exists():
        pytest.skip("TICKPROOF_CORPUS has no traces to mirror")
    return folder


def published(recordings):
    traces = {it.stem: gzip.decompress(it.read_bytes()) for it in recordings.glob("traces/*")}
    return traces | {it.name: it.read_bytes() for it in recordings.glob("structures/*")}


def fetch(mirror):
    environment = os.environ | {"TICKPROOF_MIRROR": mirror.url}
    command = [sys.executable, SCRIPT]
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", timeout=60, check=False
    )


def test_it_gives_the_same_cases_and_downloads_each_file_once(recordings, own_home):
    with serving(published(recordings)) as mirror:
        fetched = Path(fetch(mirror).stdout.strip(), "conformance")
        requests = len(mirror.requests)
        assert (fetch(mirror).returncode, len(mirror.requests)) == (0, requests)
    for name in ("manifest.json", "fluids.json"):
        assert typed.read(fetched / name, CaseManifest) == typed.read(
            recordings / name, CaseManifest
        )
    assert published(fetched) == published(recordings)


def test_a_changed_trace_is_refused(recordings, own_home):
    with serving(published(recordings) | {"lever_lamp.json": b"{}"}) as mirror:
        done = fetch(mirror)
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert "Could not fetch lever_lamp.json" in done.stderr
