"""Garbled evidence never passes, and a garbled file that a user wrote gets a clear error."""

import shutil

import pytest

from tests.faults.seeds import damaged, garbled, garbled_line, seeded
from tests.support.command_line import result, tickproof
from tickproof import verify
from tickproof.errors import BadInput
from tickproof.fixtures.fixture import bundled_fixtures, load_fixture
from tickproof.fixtures.programs import load_program
from tickproof.formats import typed
from tickproof.formats.spec import Spec
from tickproof.report import write_report


@pytest.fixture(scope="module")
def good_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz") / "run"
    result("demo", "--out", folder)
    (folder / "report.html").unlink()
    return folder


@seeded(quick=1, long=30)
def test_any_file_of_a_run(good_run, tmp_path, choose):
    run = shutil.copytree(good_run, tmp_path / "run")
    files = sorted(path for path in run.rglob("*") if path.is_file())
    for turn in range(30):
        path = choose.choice(files)
        good = path.read_bytes()
        bad = (garbled_line if path.suffix == ".jsonl" else garbled)(choose, good)
        path.write_bytes(bad)
        verification = verify(run)
        assert (verification.verdict == "pass") == (bad == good), (path.name, verification.reason)
        assert verification.to_json()["reason"]
        if turn % 20 == 0:
            write_report(verification)
        path.write_bytes(good)


@seeded(quick=1, long=30)
def test_a_pack(good_run, tmp_path, choose):
    pack = tmp_path / "pack.zip"
    result("run", "pack", good_run, "--out", pack)
    good, digest = pack.read_bytes(), verify(good_run).digest
    for turn in range(20):
        keep = (len(good) - 700) * (turn % 2)  # The directory at its end is a small target.
        pack.write_bytes(good[:keep] + damaged(choose, good[keep:]))
        outcome = tickproof("verify", pack, "--json")
        assert outcome.json.get("error", {}).get("code") not in {"internal", "os_error"}, outcome
        assert outcome.code != 0 or outcome.json["digest"] == digest


@pytest.mark.parametrize("name", bundled_fixtures())
@seeded(quick=1, long=30)
def test_specs_and_programs(name, tmp_path, choose):
    fixture, file = load_fixture(name), tmp_path / "typed.json"
    readers = {"spec.json": lambda: typed.read(file, Spec)}
    readers |= {it.file: lambda: load_program(fixture, file) for it in fixture.spec.programs}
    refusals = []
    for source in choose.choices(sorted(readers), k=300):
        file.write_bytes(garbled(choose, (fixture.dir / source).read_bytes()))
        try:
            readers[source]()
        except BadInput as error:
            refusals.append(error)

    assert len(refusals) > 150
    assert not [it for it in refusals if not (it.fix and file.name in it.message)]
