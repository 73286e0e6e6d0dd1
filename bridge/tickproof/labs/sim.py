"""The embedded server as an engine."""

import shutil

from tickproof import assets
from tickproof.errors import BadInput
from tickproof.files import replacing
from tickproof.labs.engine import Launch
from tickproof.labs.options import LabOptions
from tickproof.labs.process import ProcessEngine
from tickproof.labs.toolchain import find_java

_JAR = "tickproof-sim.jar"
_DEFAULT_MEMORY = "2G"

# A small young generation that the serial collector reuses keeps the process small, however much
# a large world may later take.
_JVM_FLAGS = (
    "-XX:+UseSerialGC",
    "-Xms48M",
    "-Xmn24M",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
)


class SimEngine(ProcessEngine):
    """Needs Java and nothing else: no download and no EULA."""

    reads_saves = False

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
        with assets.sim_jar().open("rb") as source, replacing(launch.dir / _JAR) as copy:
            shutil.copyfileobj(source, copy)
        return [f"-Xmx{launch.options.memory or _DEFAULT_MEMORY}", *_JVM_FLAGS, "-jar", _JAR]
