"""The real game in a Docker container. Its folder is that of a `fabric` lab, mounted."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from tickproof.errors import Blocked
from tickproof.labs.engine import Engine, Handle, Launch
from tickproof.labs.fabric.engine import FabricEngine
from tickproof.labs.fabric.pins import load_pins
from tickproof.labs.options import LabOptions
from tickproof.labs.toolchain import UTF8_OUTPUT

_LABEL = "dev.tickproof.instance"
_SIGNAL_SECONDS = 10
# Appends the output of the command in its arguments to the lab's log, as for a local process.
_LOGGING_SHELL = ["sh", "-c", 'exec "$@" >>/server.log 2>&1', "sh"]


class ContainerEngine(Engine):
    """Runs our own command in the image, whose start script would replace what we pinned."""

    bind_host = "0.0.0.0"  # inside the container; the host publishes on loopback only
    start_seconds = FabricEngine.start_seconds
    stop_seconds = FabricEngine.stop_seconds
    first_commands = FabricEngine.first_commands

    _fabric = FabricEngine()

    def check(self, options: LabOptions) -> None:
        """Refuse a machine without Docker, and whatever `fabric` refuses."""
        docker_version()
        self._fabric.check(options)

    def prepare(self, launch: Launch) -> None:
        """Fill the folder on the host, where the downloads are cached and checked."""
        self._fabric.prepare(launch)

    def start(self, launch: Launch) -> Handle:
        """Start a container that outlives this process."""
        command = ["java", *UTF8_OUTPUT, *self._fabric.java_arguments(launch)]
        image = load_pins().image
        launch.log.touch()  # or Docker would mount a new folder in its place
        launch.progress(f"Starting a container of {image}; the first start pulls it")
        with _docker() as docker:
            # Not through DockerContainer: it starts a reaper that removes the container as soon
            # as this process ends.
            container = docker.create(image, command=command, **_settings(launch))
            # The image's tag moves, so only its digest says what ran.
            pulled = docker.client.api.inspect_image(image)
            digest = ", ".join(pulled.get("RepoDigests") or [pulled["Id"]])
            with launch.log.open("ab") as log:
                log.write(f"Container image: {image} is {digest}\n".encode())
            docker.start(container)
        return {"container": container.id}

    def find(self, launch: Launch) -> Handle | None:
        """Look for the container by its label."""
        with _docker() as docker:
            label = f"{_LABEL}={launch.instance}"
            found = docker.client.api.containers(all=True, filters={"label": label})
        return {"container": found[0]["Id"]} if found else None

    def is_alive(self, handle: Handle) -> bool:
        """Tell whether the container runs. One that Docker cannot be asked about does not."""
        with suppress(Blocked), _docker() as docker:
            state = docker.client.api.inspect_container(handle["container"])["State"]
            return bool(state["Running"])
        return False

    def stop(self, handle: Handle, grace: float) -> None:
        """Wait, then stop and remove the container. The world stays in the lab's folder."""
        with _docker() as docker:
            from docker.errors import NotFound

            api, container = docker.client.api, handle["container"]
            if grace:
                with suppress(OSError):
                    api.wait(container, timeout=grace)
            with suppress(NotFound):
                api.stop(container, timeout=_SIGNAL_SECONDS)
                api.remove_container(container, v=True)


def docker_version() -> str:
    """Return the version of the Docker engine.

    Raises:
        Blocked: The `container` extra is not installed, or no engine answers.
    """
    with _docker() as docker:
        return str(docker.client.version()["Version"])


def _settings(launch: Launch) -> dict[str, Any]:
    return {
        "entrypoint": _LOGGING_SHELL,
        "working_dir": "/data",
        "mounts": [
            {"Type": "bind", "Source": str(launch.dir), "Target": "/data"},
            {"Type": "bind", "Source": str(launch.log), "Target": "/server.log"},
        ],
        "ports": {f"{port}/tcp": ("127.0.0.1", port) for port in launch.ports},
        "labels": {_LABEL: launch.instance},
        # The lab's secrets are readable by their owner alone, and the world must stay theirs.
        "user": _user(),
        "healthcheck": {"test": ["NONE"]},
        "init": True,
        "detach": True,
    }


def _user() -> str:
    user = ""
    if sys.platform != "win32":
        user = f"{os.getuid()}:{os.getgid()}"
    return user


@contextmanager
def _docker() -> Iterator[Any]:
    try:
        from docker.errors import DockerException
        from testcontainers.core.docker_client import DockerClient
    except ImportError as error:
        raise Blocked(
            "The container engine needs the testcontainers package.",
            fix="Install Tickproof with its `container` extra, or use --engine fabric.",
            code="missing_extra",
        ) from error
    try:
        docker = DockerClient()
        with closing(docker.client):
            yield docker
    except (DockerException, OSError) as error:
        raise Blocked(
            f"Docker is absent or refused: {error}",
            fix="Start Docker and check `docker info`, or use --engine fabric, which needs none.",
            code="docker_failed",
        ) from error
