"""`--engine fabric` from consent to shutdown, on a stand-in. None of this runs the real game."""

import hashlib
import io
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from tests.real_server.mod_jars import as_mod, mod_jar, mod_sources
from tickproof.errors import BadInput, Blocked, TickproofError
from tickproof.files import HashMismatch, sha256_file
from tickproof.labs import LabOptions, find_lab, list_labs, start_lab
from tickproof.labs.fabric import eula, mods
from tickproof.labs.fabric.world import copy_world
from tickproof.labs.javac import files_under
from tickproof.labs.toolchain import BRIEF_JVM, find_java

HOLD_LOCK = """
void main(String[] args) throws Exception {
    FileChannel.open(Path.of(args[0]), StandardOpenOption.WRITE).lock();
    IO.println("locked");
    IO.readln();
}
"""


def up(**options):
    return start_lab("real", LabOptions("fabric", **{"accept_eula": True, **options}))


def properties(lab):
    lines = (lab.dir / "server.properties").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line)


def tree(folder):
    return {path: path.is_file() and sha256_file(path) for path in folder.rglob("*")}


@pytest.fixture
def users_server(stand_in_server, launcher, tmp_path):
    server = shutil.copytree(stand_in_server, tmp_path / "my server é")
    shutil.copyfile(launcher, server / "fabric-server-mc.26.2.jar")
    for jar in (server / "mods").iterdir():
        jar.write_bytes(as_mod(jar))
    return server


@pytest.mark.slow
def test_the_demo_runs_and_its_evidence_says_sim(site, cli, tmp_path):
    demo = cli("demo", "--engine", "fabric", "--accept-eula", "--out", tmp_path / "run")
    assert (demo["verdict"], demo["engine"]) == ("pass", "sim")
    assert site.requests == ["launcher", "fabric_api"]
    [link] = [check for check in cli("doctor")["checks"] if check["check"] == "link"]
    assert link["status"] == "ok"


def test_a_lab_is_safe_and_a_mod_of_the_same_size_really_loads(site, cli, tmp_path):
    cli("up", "minecart-rom", "--lab", "real", "--engine", "fabric", "--accept-eula", "--carpet")
    lab = find_lab("real")
    safe = {"server-ip": "127.0.0.1", "pause-when-empty-seconds": "0", "online-mode": "false"}
    assert safe.items() <= properties(lab).items()
    assert properties(lab)["difficulty"] == "easy"
    assert "false" in cli("cmd", "gamerule spawn_monsters")["messages"][0]
    assert "the_void" in properties(lab)["generator-settings"]
    assert [mod["id"] for mod in cli("jar", "list")["mods"]] == [
        "carpet",
        "fabric-api",
        "tickproof",
    ]

    builds = []
    for version in ("1.0", "2.0"):
        jar = tmp_path / f"{version}.jar"
        builds.append(cli("jar", "build", mod_sources(tmp_path / "src", version), "--out", jar))
        cli("jar", "deploy", jar)
        assert f"example is at {version} é" in lab.logs()
    assert builds[0]["size"] == builds[1]["size"]
    assert builds[1]["sha256"] in max((lab.dir / "audit").iterdir()).read_text()

    shutil.copyfile(tmp_path / "1.0.jar", lab.dir / "mods" / "example.jar")
    assert "example.jar was swapped" in cli("restart", exit_code=1)["error"]["message"]
    assert cli("jar", "remove", "tickproof", "--lab", "real", exit_code=2)["error"]
    cli("jar", "remove", "example", "--lab", "real")
    assert lab.running


def test_nothing_is_downloaded_without_consent(site):
    with pytest.raises(Blocked, match=r"EULA(.|\n)*--accept-eula"):
        up(accept_eula=False)
    assert (site.requests, list_labs()) == ([], [])


def test_the_prompt_takes_only_a_yes_and_then_asks_no_more(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TICKPROOF_ACCEPT_EULA", "0")
    monkeypatch.setattr(sys, "stdin", Terminal("\nno\nYes\n"))
    monkeypatch.setattr(sys, "stderr", Terminal())
    for _ in range(2):
        with pytest.raises(Blocked, match="EULA"):
            eula.require_consent(False, None)
    for _ in range(2):
        eula.require_consent(False, None)
    assert sys.stderr.getvalue().count(eula.EULA_URL) == 3


def test_a_missing_download_is_named_with_a_way_to_supply_it(site):
    del site.files["launcher"]
    with pytest.raises(Blocked, match=r"Could not fetch launcher(.|\n)*TICKPROOF_MIRROR"):
        up()
    assert list_labs() == []


def test_a_launcher_that_fails_is_quoted(site):
    site.files["launcher"] = b"not a jar"
    sha256 = hashlib.sha256(b"not a jar").hexdigest()
    site.repin(launcher={"url": f"{site.url}/launcher", "sha256": sha256})
    with pytest.raises(Blocked, match=r"corrupt jarfile(.|\n)*--server-dir"):
        up()


def test_a_wrong_launcher_or_game_is_refused(site):
    site.repin(game_sha256="0" * 64)
    genuine, site.files["launcher"] = site.files["launcher"], b"another launcher"
    with pytest.raises(HashMismatch, match="Could not fetch launcher"):
        up()
    site.files["launcher"] = genuine
    with pytest.raises(HashMismatch, match="The launcher fetched a game"):
        up()


def test_the_users_server_is_copied_and_never_written(site, users_server):
    shutil.rmtree(users_server / "versions")
    (users_server / "mods" / "old.jar").write_bytes(mod_jar("tickproof", "0.0.1"))
    (users_server / "eula.txt").write_text("#eula=true\neula=false\n")
    with pytest.raises(Blocked, match="EULA"):
        up(accept_eula=False, server_dir=users_server)

    (users_server / "eula.txt").write_text("eula=true\n")
    before = tree(users_server)
    lab = up(accept_eula=False, server_dir=users_server)
    assert "0.0.1" not in {mod.version for mod in mods.deployed(lab.dir)}
    lab.down(remove=True)
    assert (tree(users_server), site.requests) == (before, [])


def test_a_folder_without_a_launcher_is_refused(site, stand_in_server):
    with pytest.raises(BadInput, match="one Fabric server launcher"):
        up(server_dir=stand_in_server)


def test_a_missing_class_is_named_by_up_and_by_doctor(site, users_server, cli):
    game, lost = users_server / "versions/26.2/server-26.2.jar", "/ServerLevel.class"
    with zipfile.ZipFile(io.BytesIO(game.read_bytes())) as whole, zipfile.ZipFile(game, "w") as jar:
        for name in whole.namelist():
            if not name.endswith(lost):
                jar.writestr(name, whole.read(name))
    with pytest.raises(TickproofError, match=r"does not fit(.|\n)*ServerLevel"):
        up(server_dir=users_server)
    link = cli("doctor", "--server-dir", users_server, exit_code=1)["checks"][-1]
    assert link["status"] == "fail"
    assert "ServerLevel" in link["detail"]


def test_a_wrong_java_and_a_port_in_use_are_refused_before_any_download(site, tmp_path):
    with pytest.raises(BadInput, match="neither a Java program"):
        up(java=tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BadInput, match="in use"):
        up(game_port=taken.getsockname()[1])
    assert site.requests == []


def test_a_world_is_copied_once_no_game_holds_its_lock(site, tmp_path):
    save = tmp_path / "save"
    save.mkdir()
    (save / "level.dat").write_bytes(b"level")
    (save / "session.lock").write_bytes("☃".encode())
    (tmp_path / "Hold.java").write_text(HOLD_LOCK)
    command = [find_java().java, *BRIEF_JVM, tmp_path / "Hold.java", save / "session.lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.stdout.readline().strip() == b"locked"
        with pytest.raises(Blocked, match=r"Another process holds .*session\.lock"):
            up(world=save)
    copy_world(save, tmp_path / "copy")
    assert list(files_under(tmp_path / "copy")) == ["level.dat"]
