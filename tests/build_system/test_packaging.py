"""Tickproof works when installed away from its checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from scripts import gradle
from tickproof.labs import toolchain

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build(kind, folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", kind, "-d", folder, cwd=ROOT)
    return next(folder.iterdir())


def assert_demo_passes(python, folder, **environment):
    environment = {**os.environ, "TICKPROOF_HOME": str(folder / "home"), **environment}
    options = {"cwd": folder, "env": environment}
    where = run(python, "-c", "from tickproof import assets; print(assets.sim_jar())", **options)
    assert Path(where.strip()).parent.name == "_assets"
    main = "from tickproof.cli import main; main()"
    demo = json.loads(run(python, "-c", main, "demo", "--json", **options))
    assert (demo["verdict"], demo["engine"]) == ("pass", "sim")


def test_the_wheel_carries_all_that_the_demo_needs(tmp_path):
    site = tmp_path / "site packages"
    with zipfile.ZipFile(build("wheel", tmp_path / "dist")) as wheel:
        wheel.extractall(site)
    jars = {jar.name for jar in site.rglob("*.jar")}
    assert jars == {"tickproof-core.jar", "tickproof-fabric.jar", "tickproof-sim.jar"}
    assert_demo_passes(sys.executable, tmp_path, PYTHONPATH=str(site))


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("source", ["git", "sdist"])
def test_pip_installs_from_source(tmp_path, source):
    wanted = f"git+{ROOT.as_uri()}" if source == "git" else build("sdist", tmp_path / "dist")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(tmp_path / "venv")})
    python = shutil.which("python", path=scripts)
    run(python, "-m", "pip", "install", wanted, cwd=tmp_path)
    assert_demo_passes(python, tmp_path)


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_a_machine_without_java_or_gradle_builds_the_server(tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    run("git", "clone", ROOT, checkout)
    monkeypatch.setenv("TICKPROOF_TOOLS", str(tmp_path / "tools"))
    monkeypatch.setattr(gradle, "ROOT", checkout)
    monkeypatch.setattr(gradle, "_installed_homes", lambda _: [])
    monkeypatch.setattr(toolchain, "_system_homes", list)
    assert gradle.main(["--no-daemon", ":sim:jar"]) == 0
    assert toolchain.find_java().home.is_relative_to(tmp_path / "tools")
    assert (checkout / "mod/sim/build/libs/tickproof-sim.jar").is_file()
