"""A loopback mirror of the real server's downloads. Its launcher starts the embedded server."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.real_server.mod_jars import as_mod
from tests.support.mirror import serving
from tickproof import assets
from tickproof.cli.entry import run
from tickproof.files import sha256_file
from tickproof.labs.javac import build_jar, files_under

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture(scope="session")
def stand_in_server():
    """A server's folder with the game's signatures where its classes would be."""
    gradle = [sys.executable, ROOT / "scripts" / "gradle.py", "--quiet", ":fabric:standInServer"]
    with FileLock(ROOT / "build" / "assets.lock", timeout=600):
        subprocess.run(gradle, check=True)
    return ROOT / "mod" / "fabric" / "build" / "stand-in-server"


@pytest.fixture(scope="session")
def launcher(stand_in_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("launcher")
    (folder / "META-INF").mkdir()
    (folder / "META-INF" / "MANIFEST.MF").write_text("Main-Class: standin.Launcher\n")
    (folder / "install.properties").write_text("game-version=26.2\n")
    carried = {
        name: jar for name, jar in files_under(stand_in_server).items() if "mods/" not in name
    }
    carried[".fabric/server/26.2-server.jar"] = assets.sim_jar()
    resources = files_under(folder) | {f"carried/{name}": path for name, path in carried.items()}
    build_jar([HERE / "Launcher.java"], [], resources, folder / "launcher.jar")
    return folder / "launcher.jar"


@pytest.fixture
def site(launcher, stand_in_server, own_home, tmp_path, monkeypatch):
    """The download site, with pins that name only it. `repin` changes them."""
    files = {
        "launcher": launcher.read_bytes(),
        "fabric_api": as_mod(stand_in_server / "mods" / "fabric-api.jar"),
        "carpet": as_mod(stand_in_server / "mods" / "carpet.jar"),
    }
    with serving(files) as site:
        pins = {
            "version": 1,
            "minecraft": "26.2",
            "game_sha256": sha256_file(stand_in_server / "versions" / "26.2" / "server-26.2.jar"),
            "image": "stand-in:java25",
        }
        for name, content in files.items():
            pins[name] = {
                "url": f"{site.url}/{name}",
                "sha256": hashlib.sha256(content).hexdigest(),
            }
        site.repin = lambda **new: (tmp_path / "pins.json").write_text(json.dumps(pins | new))
        site.repin()
        monkeypatch.setenv("TICKPROOF_PINS", str(tmp_path / "pins.json"))
        monkeypatch.delenv("TICKPROOF_MIRROR", raising=False)
        monkeypatch.delenv("TICKPROOF_ACCEPT_EULA", raising=False)
        # These servers live too briefly to gain from the optimising compiler.
        monkeypatch.setenv("TICKPROOF_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield site


@pytest.fixture
def cli(capsys):
    """Run a command with --json, check its exit code and return its document."""

    def cli(*args, exit_code=0):
        code = run([*map(str, args), "--json"])
        printed = capsys.readouterr()
        assert code == exit_code, printed
        return json.loads(printed.out)

    return cli
