"""The real game as an engine: a Fabric server with our mod, in a process on this machine."""

import json

from tickproof import assets
from tickproof.errors import BadInput
from tickproof.labs.engine import Launch
from tickproof.labs.fabric import eula, install, mods, world
from tickproof.labs.fabric.linkcheck import require_links
from tickproof.labs.fabric.pins import Pins, load_pins
from tickproof.labs.options import LabOptions
from tickproof.labs.process import ProcessEngine
from tickproof.labs.properties import update_properties
from tickproof.labs.toolchain import find_java

_DEFAULT_MEMORY = "2G"
_WORLD = "world"
_VOID = {"layers": [{"block": "minecraft:air", "height": 1}], "biome": "minecraft:the_void"}

# The lab adds the address, the ports and RCON. The game's own defaults do for the rest.
_PROPERTIES = {
    "level-name": _WORLD,
    "level-type": "minecraft:flat",
    "generator-settings": json.dumps(_VOID, separators=(",", ":")),
    "generate-structures": False,
    "gamemode": "creative",
    # On peaceful the game makes no hostile mob, and removes those of a copied save.
    "difficulty": "easy",
    "online-mode": False,
    "spawn-protection": 0,
    "sync-chunk-writes": False,
    # The watchdog would take a long step or a large restore for a hang.
    "max-tick-time": -1,
}


class FabricEngine(ProcessEngine):
    """Needs the user's consent to the EULA, and a download or a server to copy."""

    start_seconds = 300.0
    stop_seconds = 120.0
    first_commands = ("gamerule spawn_monsters false",)

    def check(self, options: LabOptions) -> None:
        """Refuse a missing folder, a wrong Java, and any start without consent."""
        if options.server_dir and not options.server_dir.is_dir():
            raise BadInput(
                f"--server-dir {options.server_dir} is not a folder.",
                fix="Name the folder of a Fabric server, or leave it out to download one.",
            )
        if options.java:
            find_java(options.java)
        eula.require_consent(options.accept_eula, options.server_dir)

    def prepare(self, launch: Launch) -> None:
        """Install the server and its mods. Ours comes last, once it is known to fit."""
        options, pins = launch.options, load_pins()
        jdk = find_java(options.java)
        if options.world:
            world.copy_world(options.world, launch.dir / _WORLD)
        if options.server_dir:
            install.install_from(options.server_dir, launch.dir, pins, jdk)
        else:
            install.install_pinned(launch.dir, pins, jdk, launch.progress)
        _deploy_other_mods(launch, pins)
        launch.progress("Checking the mod against the server's jars")
        for problem in require_links(launch.dir, jdk).problems:
            launch.progress(str(problem))
        mods.deploy(launch.dir, assets.fabric_jar())
        eula.record_consent(launch.dir)
        update_properties(launch.dir / "server.properties", _PROPERTIES)

    def java_arguments(self, launch: Launch) -> list[str]:
        """Run the launcher, unless the mods are not as recorded or the world is open elsewhere."""
        mods.require_as_recorded(launch.dir)
        world.require_unlocked(launch.dir / _WORLD)
        memory = launch.options.memory or _DEFAULT_MEMORY
        return [f"-Xmx{memory}", "-jar", install.LAUNCHER, "nogui"]


def _deploy_other_mods(launch: Launch, pins: Pins) -> None:
    """Take the mods of the user's server, and fetch those that it lacks."""
    source = launch.options.server_dir
    for jar in sorted(source.glob("mods/*.jar")) if source else ():
        if mods.identify(jar).id != mods.OURS:
            mods.deploy(launch.dir, jar)
    present = {mod.id for mod in mods.deployed(launch.dir)}
    if mods.FABRIC_API not in present:
        mods.deploy(launch.dir, pins.fabric_api.fetch("Fabric API", launch.progress))
    if launch.options.carpet and "carpet" not in present:
        mods.deploy(launch.dir, pins.carpet.fetch("Carpet", launch.progress))
