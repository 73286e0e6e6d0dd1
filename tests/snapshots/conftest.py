import pytest

from tests.support.command_line import result
from tickproof.fixtures.fixture import load_fixture
from tickproof.fixtures.world import up
from tickproof.labs import LabOptions


@pytest.fixture(scope="package")
def rom():
    """Runs a command on a lab with the ROM."""
    lab = up(load_fixture("minecart-rom"), "snapshot-tests", LabOptions())
    yield lambda *args, code=0: result(*args, "--lab", lab.name, code=code)
    lab.down(remove=True)


@pytest.fixture
def ready(rom, tmp_path):
    """A snapshot of the ROM, newly loaded."""
    rom("init")
    rom("snapshot", "--out", tmp_path / "ready é.jsonl")
    return tmp_path / "ready é.jsonl"
