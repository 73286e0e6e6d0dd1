"""The embedded server as a bare process, driven by its console and by stock mcrcon."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest
from mcrcon import MCRcon, MCRconException

from tickproof import assets
from tickproof.labs.toolchain import find_java

PASSWORD = "a:b c"
CARTS = "execute as @e[type=minecraft:chest_minecart] run data get entity @s"

# From the guajun/mc-agent project's recording of a restart on Minecraft 26.2.
RECORDED_UUIDS = [
    "[I; 30524673, 1909346224, -2094925985, 1775166053]",
    "[I; -1476985267, 1446855978, -1517601149, 1511461899]",
    "[I; 188519253, -426031972, -1150045309, 245433156]",
]
RECORDED_FIRST_CART = (
    "{Motion: [0.0d, 0.0d, 0.0d], Invulnerable: 0b, fall_distance: 0.0d, Air: 300s, OnGround: 0b, "
    "PortalCooldown: 0, Rotation: [0.0f, 0.0f], Pos: [14.5d, -51.9375d, -21.5d], Fire: 0s, "
    'Items: [{count: 1, Slot: 0b, id: "minecraft:stone"}], '
    f"UUID: {RECORDED_UUIDS[0]}, FlippedRotation: 0b, HasTicked: 0b}}"
)


class Server:
    """A server process in a folder. It is killed when it has run for too long, or been left."""

    def __init__(self, folder, rcon_port=0, stdin=subprocess.PIPE):
        (folder / "tickproof").mkdir(parents=True, exist_ok=True)
        (folder / "tickproof" / "config.json").write_text('{"version": 1, "port": 0}')
        (folder / "server.properties").write_text(
            f"enable-rcon=true\nrcon.port={rcon_port}\nrcon.password=a\\:b c\nlevel-seed=42\n"
        )
        self.folder = folder
        self.process = subprocess.Popen(
            [find_java().java, "-XX:TieredStopAtLevel=1", "-jar", assets.sim_jar()],
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.watchdog = threading.Timer(120, self.process.kill)
        self.watchdog.start()
        self.output = ""
        self.read_until("Done (")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.watchdog.cancel()
        with self.process:
            self.process.kill()

    def read_until(self, text):
        for line in self.process.stdout:
            self.output += line
            if text in line:
                return line
        return ""

    def type(self, command):
        print(command, file=self.process.stdin, flush=True)

    @property
    def port(self):
        return int(re.search(r"RCON running on 127\.0\.0\.1:(\d+)", self.output)[1])

    def rcon(self, password=PASSWORD):
        return MCRcon("127.0.0.1", password, self.port, timeout=30)

    def failure(self):
        assert self.process.wait() == 1
        assert "\tat " not in self.output
        return self.output.splitlines()[-1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server é")) as running:
        yield running


def game_time(rcon):
    return int(re.search(r"\d+", rcon.command("time query gametime"))[0])


def sprint_from_frozen(rcon, ticks):
    rcon.command("tick freeze")
    before = game_time(rcon)
    assert rcon.command(f"tick sprint {ticks}") == "The game is sprinting"
    deadline = time.monotonic() + 30
    while "frozen" not in rcon.command("tick query"):
        assert time.monotonic() < deadline
    return game_time(rcon) - before


def test_stock_mcrcon_drives_it(server):
    with server.rcon() as rcon:
        assert rcon.command("/seed") == "Seed: [42]"
        assert sprint_from_frozen(rcon, 10_000) == 10_001
        assert "sim" in rcon.command("tickproof status")


def test_a_wrong_password_is_refused(server):
    rcon = server.rcon("wrong")
    with pytest.raises(MCRconException, match="Login failed"):
        rcon.connect()
    rcon.disconnect()


def test_commands_are_audited_with_their_true_origin(server):
    with server.rcon() as rcon:
        assert rcon.command("say über RCON") == ""
    assert server.read_until("über").endswith("[Not Secure] [Rcon] über RCON\n")
    server.type("say typed")
    server.type("list")
    assert re.match(r"\[[\d:]{8}\] \[Server thread/INFO\]: There", server.read_until("online"))
    with server.rcon() as rcon:
        sprint_from_frozen(rcon, 1)  # The log is written out when a tick ends.

    (log,) = (server.folder / "audit").glob("*.jsonl")
    events = [json.loads(line)["data"] for line in log.read_text().splitlines()]
    origins = {event["command"]: event["origin"] for event in events if "origin" in event}
    assert (origins["say über RCON"], origins["say typed"]) == ("rcon", "console")


def test_a_world_in_use_is_refused(server):
    with Server(server.folder) as second:
        assert "session.lock" in second.failure()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Server(tmp_path, port) as server:
            assert f"127.0.0.1:{port}" in server.failure()


def test_a_damaged_save_is_refused_and_left_as_it_is(tmp_path):
    saved = tmp_path / "world" / "sim-world.nbt"
    saved.parent.mkdir()
    saved.write_bytes(damaged := b"\x1f\x8b cut short")

    with Server(tmp_path) as server:
        assert saved.name in server.failure()
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize("by_signal", [False, True])
def test_it_saves_and_comes_back_as_the_game_does(tmp_path, by_signal):
    if by_signal and sys.platform == "win32":
        pytest.skip("Windows has no SIGTERM")
    stdin = subprocess.DEVNULL if by_signal else subprocess.PIPE
    with Server(tmp_path, stdin=stdin) as first:
        with first.rcon() as rcon:
            rcon.command("forceload add 0 -48 47 -1")
            rcon.command("setblock 14 -53 -22 slime_block")
            rcon.command("setblock 14 -52 -22 rail")
            for uuid in RECORDED_UUIDS:
                data = f"{{UUID:{uuid},Items:[{{Slot:0,id:stone}}]}}"
                rcon.command(f"summon chest_minecart 14.5 -52.0 -21.5 {data}")
            sprint_from_frozen(rcon, 5)
            carts, stopped_at = rcon.command(CARTS), game_time(rcon)
        if by_signal:
            first.process.send_signal(signal.SIGTERM)
        else:
            first.type("stop")
        assert first.process.wait() == (128 + signal.SIGTERM if by_signal else 0)

    with Server(tmp_path, first.port) as second, second.rcon() as rcon:
        assert rcon.command("tick query").startswith("The game is running")
        assert rcon.command("forceload query").startswith("9 force loaded chunks")
        assert game_time(rcon) >= stopped_at
        assert rcon.command(CARTS) == carts
    assert RECORDED_FIRST_CART in carts
    assert re.findall(r"\[I;.*?\]", carts) == RECORDED_UUIDS
