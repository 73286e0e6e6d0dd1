"""The stale-jar guard, on a small checkout whose build script joins the sources into a `jar`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tickproof.checkout import fresh_outputs
from tickproof.errors import Blocked

BUILD = """
import pathlib, sys
root = pathlib.Path(__file__).parent.parent
text = "".join(path.read_text() for path in sorted(root.glob("mod/*/src/main/*.java")))
with (root / "builds").open("a") as log:
    log.write("x")
if "broken" in text:
    sys.exit("compiler error")
(root / "mod/sim/build").mkdir(exist_ok=True)
(root / "mod/sim/build/sim.jar").write_text(text)
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        self.write("scripts/gradle.py", BUILD)
        self.write("mod/core/src/main/Core.java", "core1")
        self.write("mod/sim/src/main/Sim.java", "sim1")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def jar(self):
        return fresh_outputs(self.root, "sim", ["sim.jar"]) / "sim.jar"

    def builds(self):
        return len((self.root / "builds").read_text())


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_an_edit_of_the_same_size_gives_a_new_jar_and_spares_the_old(checkout):
    old = checkout.jar()
    checkout.write("mod/core/src/main/Core.java", "core2")
    assert checkout.jar().read_text() == "core2sim1"
    assert old.read_text() == "core1sim1"


def test_a_deleted_source_gives_a_new_jar(checkout):
    checkout.jar()
    (checkout.root / "mod/sim/src/main/Sim.java").unlink()
    assert checkout.jar().read_text() == "core1"


def test_many_callers_and_an_edited_test_cause_one_build(checkout):
    with ThreadPoolExecutor(4) as pool:
        jars = set(pool.map(lambda _: checkout.jar(), range(4)))
    checkout.write("mod/sim/src/test/SimTest.java", "test")
    assert jars == {checkout.jar()}
    assert checkout.builds() == 1


def test_a_failed_build_never_falls_back_on_the_last_jar(checkout, capfd):
    checkout.jar()
    checkout.write("mod/sim/src/main/Sim.java", "broken")
    with pytest.raises(Blocked, match="Could not build mod/sim"):
        checkout.jar()
    assert "compiler error" in capfd.readouterr().err
