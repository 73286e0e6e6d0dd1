"""The lower bounds in pyproject.toml are true."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Between them, these use every library that the bridge depends on.
TESTS = (
    "front_ends",
    "formats",
    "nbt",
    "client",
    "evidence/test_verify.py",
    "labs/test_downloads.py",
)


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_the_bridge_works_with_the_oldest_version_of_each_dependency(tmp_path):
    uv, venv = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "venv"
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
    python = shutil.which("python", path=sysconfig.get_path("scripts", "venv", {"base": venv}))
    install = [*uv, "pip", "install", "--python", python]
    lowest = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    subprocess.run([*install, *lowest, "--editable", ROOT], check=True)
    subprocess.run([*install, "pytest", "pytest-timeout", "hypothesis"], check=True)

    home = os.environ | {"TICKPROOF_HOME": str(tmp_path / "home")}
    for command in (["demo"], ["completion", "powershell"]):
        subprocess.run([python, "-m", "tickproof", *command], cwd=tmp_path, env=home, check=True)
    tests = [f"tests/{name}" for name in TESTS]
    # An old filelock imports asyncio, which only makes a command start more slowly.
    tests += ["-k", "not imports_nothing_heavy"]
    subprocess.run([python, "-m", "pytest", "-q", *tests], cwd=ROOT, check=True)
