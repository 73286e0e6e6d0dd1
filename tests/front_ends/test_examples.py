import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    done = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=200, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(not shutil.which("sh"), reason="There is no POSIX shell here.")
def test_the_command_line_example(own_home, tmp_path):
    printed = output_of("sh", EXAMPLES / "command_line.sh", tmp_path / "run")
    assert "Verdict: PASS on engine sim" in printed


def test_the_mcp_example(own_home):
    printed = output_of(sys.executable, EXAMPLES / "mcp_client.py")
    assert re.findall(r"minecraft:(\w+)", printed) == ["stone", "dirt", "sand"]
