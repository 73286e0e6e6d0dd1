"""Lists the JSON keys that the installed Tickproof gives over one session on the Minecart ROM.

`python -m tests.released.json_keys` prints the list. A later release may only add to it.
"""

import shlex
import tempfile
from pathlib import Path

from tests.support.command_line import tickproof

SESSION = """
fixtures
task minecart-rom
fetch minecart-rom
challenge minecart-rom --seed 7 --out DIR/program.json
up minecart-rom --lab keys
labs
init LAB
validate LAB
state LAB
blocks --nbt LAB
entities --nbt LAB
containers LAB
players LAB
player Romuser LAB
observe LAB
say hello LAB
chat LAB
snapshot --out DIR/ready.jsonl LAB
restore DIR/ready.jsonl --replace LAB
diff DIR/ready.jsonl DIR/ready.jsonl
probe load DIR/probe.jar LAB
use 11 -54 -23 LAB
step 20 --until entity_exit LAB
probe read LAB
probe list LAB
cmd "time query gametime" LAB
mark note LAB
events LAB
why 1 LAB
freeze LAB
run close --out DIR/closed LAB
verify DIR/closed
report DIR/closed
run pack DIR/closed --out DIR/closed.zip
logs LAB
down --remove LAB
"""


def json_keys(folder):
    """Run the session with its files in a folder that holds `probe.jar`."""
    keys = set()
    for line in SESSION.strip().replace("LAB", "--lab keys").splitlines():
        words = shlex.split(line)
        outcome = tickproof(*(word.replace("DIR", str(folder)) for word in words), "--json")
        assert not outcome.json.get("error"), (line, outcome.json)
        command = " ".join(words[: 2 if words[0] in {"run", "probe"} else 1])
        keys |= set(paths(outcome.json, f"{command} "))
    return sorted(keys)


def paths(value, path=""):
    """Every key of a JSON value, as a path in which `[]` stands for any index."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from paths(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from paths(member, f"{path}[]")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        logger = "fixtures/worlds/minecart-rom/Logger.java"
        tickproof("probe", "build", logger, "--out", Path(scratch) / "probe.jar")
        print("\n".join(json_keys(scratch)))
