"""The command line's settings for the garbage collector change no result."""

import subprocess
import sys

from tickproof import verify
from tickproof.labs import start_lab

MAIN = "from tickproof.cli import main; main()"
WITHOUT_TUNING = "import gc; gc.set_threshold = gc.freeze = lambda *_: None; "


def test_commands_print_and_store_the_same_with_and_without_it(own_home, tmp_path):
    def printed(code, *words):
        command = [sys.executable, "-c", code, *words]
        return subprocess.run(command, capture_output=True, check=True, timeout=60).stdout

    lab = start_lab("a")
    try:
        for name, code in (("on", MAIN), ("off", WITHOUT_TUNING + MAIN)):
            lab.open_run()
            printed(code, "freeze")
            printed(code, "run", "close", "--out", tmp_path / name)
            assert verify(tmp_path / name).verdict == "pass"
    finally:
        lab.down(remove=True)

    words = ("verify", tmp_path / "on", "--json")
    assert printed(MAIN, *words) == printed(WITHOUT_TUNING + MAIN, *words)
