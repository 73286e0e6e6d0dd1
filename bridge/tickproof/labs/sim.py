"""The embedded server as an engine."""

import os
import shutil

from tickproof import assets
from tickproof.errors import BadInput
from tickproof.files import replacing
from tickproof.labs import class_archive
from tickproof.labs.engine import Handle, Launch
from tickproof.labs.options import LabOptions
from tickproof.labs.process import ProcessEngine
from tickproof.labs.toolchain import find_java

JAR = "tickproof-sim.jar"
_DEFAULT_MEMORY = "2G"

# A small young generation that the serial collector reuses keeps the process small, however much
# a large world may later take.
_JVM_FLAGS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-Xmn32M",
    "-XX:-UsePerfData",
)


class SimEngine(ProcessEngine):
    """Needs Java and nothing else: no download and no EULA."""

    reads_saves = False
    takes_players = False
    can_reset = True
    save_file = "world/sim-world.nbt"

    def check(self, options: LabOptions) -> None:
        """Refuse the options that only the real game has, and a wrong Java."""
        for option in ("server_dir", "carpet", "world"):
            if getattr(options, option):
                raise BadInput(
                    f"The sim engine has no use for --{option.replace('_', '-')}.",
                    fix="Leave it out, or choose --engine fabric.",
                )
        find_java(options.java)

    def prepare(self, launch: Launch) -> None:
        """Do nothing: the server makes its own empty world."""

    def java_arguments(self, launch: Launch) -> list[str]:
        """Run a copy of the current jar, since a JVM breaks if its jar is rebuilt under it."""
        jar = assets.sim_jar()
        with jar.open("rb") as source, replacing(launch.dir / JAR) as copy:
            shutil.copyfileobj(source, copy)
        # The class archive holds only for a jar of the same time.
        os.utime(launch.dir / JAR, ns=(jar.stat().st_atime_ns, jar.stat().st_mtime_ns))
        archive = class_archive.jvm_flags(find_java(launch.options.java).java, jar, launch.instance)
        memory = f"-Xmx{launch.options.memory or _DEFAULT_MEMORY}"
        return [memory, *_JVM_FLAGS, *archive, "-jar", JAR]

    def stop(self, handle: Handle, grace: float) -> None:
        """Stop the server, and keep the class archive if it wrote one."""
        super().stop(handle, grace)
        class_archive.publish(str(handle["instance"]))
