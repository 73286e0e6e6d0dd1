import json

import pytest

from tests.nbt.builders import write_region
from tickproof import nbt
from tickproof.cli.entry import run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = nbt.write_nbt(nbt.parse_compound('{Data: {Name: "😈", Speed: 0.1f}}'))
    (tmp_path / "level.dat").write_bytes(nbt.compress(data))
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "cut.dat").write_bytes(data[:-1])
    chunks = {(x, 3): nbt.Compound(xPos=nbt.Int(x)) for x in (-2, -1)}
    write_region(tmp_path / "r.-1.0.mca", chunks)


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("level.dat", '{Data: {Name: "😈", Speed: 0.1f}}\n'),
        ("level.dat Data.Speed", "0.1f\n"),
        ("r.-1.0.mca", "x   z\n-2  3\n-1  3\n2 chunks. Print one with --chunk X,Z.\n"),
        ("r.-1.0.mca xPos", "chunk -2,3: -2\nchunk -1,3: -1\n"),
        ("r.-1.0.mca --chunk -2,3", "{xPos: -2}\n"),
    ],
    ids=ascii,
)
def test_text(capsys, line, printed):
    assert run(["nbt", *line.split()]) == 0
    assert capsys.readouterr().out == printed


def test_json(capsys):
    assert run(["nbt", "level.dat", "Data.Speed", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"matches": [{"snbt": "0.1f", "value": 0.1}]}


@pytest.mark.parametrize(
    ("line", "exit_code", "cause"),
    [
        ("level.dat Data.Seed", 1, "Nothing in level.dat matches Data.Seed"),
        ("level.dat Data[", 2, "Expected an index at position 5"),
        ("level.dat --chunk 0,0", 2, "not a region file"),
        ("cut.dat", 2, "cut.dat: The data is cut short"),
        ("notes.txt", 2, "not a compound in binary NBT or in SNBT"),
        ("absent.dat", 2, "absent.dat"),
        ("r.-1.0.mca --chunk 0,0", 2, "has no chunk 0,0"),
        ("r.-1.0.mca --chunk 5", 2, "Give X,Z"),
    ],
)
def test_errors(capsys, line, exit_code, cause):
    assert run(["nbt", *line.split()]) == exit_code
    assert cause in capsys.readouterr().err
