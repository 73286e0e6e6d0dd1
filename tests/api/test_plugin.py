"""The pytest plugin, as another project would use it."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import tickproof
from tests.support.mirror import serving
from tests.support.pages import ROOT
from tickproof.formats.expectations import read_expectations
from tickproof.labs import list_labs

TESTS = """
import pytest

@pytest.mark.tickproof(program="one.json")
def test_passes(tickproof_lab):
    assert tickproof_lab.validate()["verdict"] == "READY"
    assert tickproof_lab.entities()["total"] == 1

def test_fails(tickproof_lab):
    tickproof_lab.mark("about to fail")
    assert False
"""


def test_under_xdist_only_a_failure_keeps_its_evidence_and_names_it(pytester, own_home):
    pytester.makeini("[pytest]\ntickproof_fixture = minecart-rom")
    pytester.makefile(".json", one=json.dumps({"carts": [{}]}))
    pytester.makepyfile(TESTS)

    result = pytester.runpytest_subprocess("-n2", "--strict-markers", "--junitxml=junit.xml")

    result.assert_outcomes(passed=1, failed=1)
    (run,) = (own_home / "runs").iterdir()
    (lab,) = list_labs()
    named = re.search(r"tickproof evidence =+\n\S+::test_fails: (.+)\n", result.stdout.str())
    assert Path(named[1]) == run
    assert f"tickproof logs --lab {lab.name}" in result.stdout.str()
    assert lab.status == "stopped"
    assert tickproof.verify(run).digest
    assert read_expectations(run).stopped == "AssertionError: assert False"
    assert "about to fail" in (run / "trajectory.jsonl").read_text()
    (recorded,) = ElementTree.parse(pytester.path / "junit.xml").iter("property")
    assert recorded.attrib == {"name": "tickproof_evidence", "value": str(run)}


def test_the_engine_option_reaches_the_lab_and_consent_is_never_assumed(
    pytester, own_home, monkeypatch
):
    monkeypatch.delenv("TICKPROOF_ACCEPT_EULA", raising=False)
    with serving() as mirror:
        monkeypatch.setenv("TICKPROOF_MIRROR", mirror.url)
        pytester.makepyfile("def test_it(tickproof_lab): pass")
        result = pytester.runpytest_subprocess("--tickproof-engine=fabric")

    result.assert_outcomes(errors=1)
    assert "EULA" in result.stdout.str()
    assert (mirror.requests, list_labs()) == ([], [])


SHARING = """
import pytest
from tickproof.labs import list_labs

pytestmark = pytest.mark.tickproof("adder.schem", pins={"x": "a"})
names = []

@pytest.mark.parametrize("a", [1, 2])
def test_adds(tickproof_lab, a):
    names.append(tickproof_lab.name)
    assert tickproof_lab.read("x") == 0
    tickproof_lab.set(x=a)

@pytest.mark.tickproof(pins={"y": "b"})
def test_fails(tickproof_lab):
    assert names == [tickproof_lab.name] * 2
    tickproof_lab.set(x=1, y=1)
    tickproof_lab.expect(sum=8, within=100)

def test_after_a_failure(tickproof_lab):
    assert tickproof_lab.name not in names

def test_without_a_lab():
    assert [lab for lab in list_labs() if lab.running] == []
"""


def test_tests_share_a_lab_and_a_failed_expectation_keeps_its_run_and_report(pytester, own_home):
    shutil.copy(ROOT / "examples/adder.schem", pytester.path)
    pytester.makepyfile(SHARING)

    result = pytester.runpytest_subprocess()

    result.assert_outcomes(passed=4, failed=1)
    (run,) = (own_home / "runs").iterdir()
    result.stdout.fnmatch_lines(
        [
            ">*tickproof_lab.expect(sum=8, within=100)",
            "E*At tick 100, SUM, *: expected 8, but found 2. *",
            f"Report: {run / 'report.html'}",
        ]
    )
    assert "machine.py" not in result.stdout.str()
    assert (run / "report.html").is_file()
    assert read_expectations(run).test.endswith("::test_fails")
    assert tickproof.verify(run).check("seal").status == "pass"
    assert [lab.status for lab in list_labs()] == ["stopped"]
