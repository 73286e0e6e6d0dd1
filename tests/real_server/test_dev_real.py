"""`./dev real` ends with one file for a bug report. Its launcher here starts `sim`."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.real_server.conftest import ROOT
from tickproof.formats.canonical import blank_tokens

LEAK = """
def pytest_runtest_call(item):
    lab = item.funcargs["plot"].lab
    record = (lab.dir.parent / "lab.json").read_text()
    raise AssertionError(f"{record} http://me:hunter2@127.0.0.1/")
"""


def dev_real(out, *args):
    """Returns the exit code, the report's files and its summary."""
    command = [sys.executable, ROOT / "scripts" / "real.py", "--accept-eula", "--out", out, *args]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    (report,) = out.glob("*.zip")
    assert done.stdout.splitlines()[-1].endswith(str(report)), done
    with zipfile.ZipFile(report) as archive:
        files = {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}
    return done.returncode, files, json.loads(files["summary.json"])


def test_a_start_that_fails_still_ends_with_a_report(site, tmp_path):
    del site.files["launcher"]
    code, files, summary = dev_real(tmp_path / "out")

    assert code == 1
    assert "Could not fetch" in files["start.log"]
    assert "Java 25" in files["doctor.log"]
    assert (summary["results"]["demo"], summary["versions"]["engine"]) == ("not run", "fabric")
    assert summary["versions"]["pins"]["minecraft"] == "26.2"


@pytest.mark.slow
def test_a_run_that_passes_is_reported_whole(site, tmp_path):
    code, files, summary = dev_real(tmp_path / "out", "-k", "state_names_the_engine")

    assert (code, set(summary["results"].values())) == (0, {"passed"})
    assert "references checked" in files["doctor.log"]
    assert 'tests="1"' in files["contract.xml"]
    logs = {name.split("/")[1].split("-")[0] for name in files if name.startswith("servers/")}
    assert logs == {"first", "demo", "shared"}
    assert sorted(site.requests) == ["carpet", "fabric_api", "launcher"]


@pytest.mark.slow
def test_a_failing_test_is_reported_without_the_secrets_that_it_prints(site, tmp_path, monkeypatch):
    (tmp_path / "leak.py").write_text(LEAK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    out = tmp_path / "out"
    code, files, summary = dev_real(out, "-k", "state_names_the_engine", "-p", "leak")
    (record,) = out.glob("home/tests/home0/labs/shared/lab.json")
    password = json.loads(record.read_bytes())["rcon_password"]
    everything = "\n".join(files.values())

    assert (code, summary["results"]["contract"]) == (1, "failed with exit code 1")
    assert "rcon_password" in files["contract.xml"]
    assert blank_tokens(everything) == everything
    assert password not in everything
    assert "hunter2" not in everything
