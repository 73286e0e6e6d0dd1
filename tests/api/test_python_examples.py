"""The examples run, and print what they say."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=EXAMPLES, text=True)


def test_the_blocking_example():
    *carts, verdict = output_of("read_rom.py").splitlines()

    assert [cart.partition(":")[0] for cart in carts] == ["press 1", "press 2", "press 3"]
    assert verdict == "pass on sim"


def test_the_asyncio_example():
    chain, cause = output_of("follow_events.py").splitlines()

    assert chain.startswith("entity_removed <- ")
    assert chain.endswith(" <- block_use <- call")
    assert cause == "caused by the press: True"


def test_the_pytest_examples():
    printed = output_of("-m", "pytest", "-p", "no:cacheprovider", "test_rom.py", "test_adder.py")

    assert "5 passed" in printed
