"""The pytest plugin, as another project would use it."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import tickproof
from tests.support.mirror import serving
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
