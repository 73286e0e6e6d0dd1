"""A spec's buses name pins that exist, once each, and all on one side of the machine."""

import json

import pytest

from tickproof import nbt
from tickproof.errors import BadInput
from tickproof.fixtures.imported_spec import spec_of
from tickproof.formats import typed
from tickproof.formats.spec import Spec

BLOCKS = nbt.Block((0, 0, 0), "minecraft:lever"), nbt.Block((1, 0, 0), "minecraft:redstone_lamp")


@pytest.mark.parametrize(
    ("name", "pins", "said"),
    [
        ("a", ["lever-2"], "there is no input or output pin `lever-2`"),
        ("a", ["lever-1", "lamp-1"], "has both inputs and output pins"),
        ("a", ["lever-1", "lever-1"], "has a pin twice"),
        ("lamp-1", ["lever-1"], "is declared twice"),
    ],
)
def test_a_wrong_bus_is_refused(name, pins, said):
    structure, file = nbt.Structure((2, 1, 1), BLOCKS, (), 4903), {"file": "a", "sha256": "0" * 64}
    spec = spec_of("a", structure, (0, 0, 0), "overworld", file)
    spec["buses"] = [{"name": name, "pins": pins}]
    with pytest.raises(BadInput, match=said):
        typed.parse(json.dumps(spec).encode(), Spec, "spec.json")
