"""Configuring, starting and stopping the server of a lab."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec.structs import replace

from tickproof.client import Client, OutcomeUnknown, Unreachable, connect
from tickproof.errors import TickproofError
from tickproof.files import remove, write_atomic, write_private
from tickproof.labs.engine import Handle, Launch, Progress, load_engine
from tickproof.labs.ports import require_free
from tickproof.labs.properties import update_properties
from tickproof.labs.record import LabFolder, LabRecord, Ports

_CONFIG_VERSION = 1
_POLL_SECONDS = 0.001
_ASK_SECONDS = 5.0
_READ_LOG_SECONDS = 1.0
_ERROR_LINES = 200
_START_FAILURE = "TICKPROOF COULD NOT START"


@dataclass(frozen=True)
class Loss:
    """What a server lost by ending without a save: all that happened after `saved`."""

    saved: datetime | None
    """When the world was last saved. None if it never was."""

    def __str__(self) -> str:
        if self.saved is None:
            return "The server had ended before it ever saved, so all that its world held is lost."
        return (
            "The server had ended without saving. The world is back as it was at "
            f"{self.saved:%Y-%m-%d %H:%M:%S} UTC, and any later change is lost."
        )


class Server:
    """A lab's server, run by its engine. Hold the folder's lock to start or stop it."""

    def __init__(
        self, folder: LabFolder, record: LabRecord, ports: Ports, progress: Progress | None = None
    ) -> None:
        self.record = record
        self._folder = folder
        self._engine = load_engine(record.options.engine)
        self._launch = Launch(
            instance=record.instance,
            dir=folder.server_dir,
            log=folder.log_path,
            options=record.options,
            ports=ports,
            progress=progress or (lambda _: None),
        )
        self._own_files = self._launch.dir / "tickproof"
        self._endpoint = self._own_files / "endpoint.json"

    def prepare(self) -> None:
        """Have the engine fill the folder, then write the lab's ports and secrets into it."""
        launch, record = self._launch, self.record
        launch.dir.mkdir(parents=True, exist_ok=True)
        self._engine.prepare(launch)
        properties = {
            "server-ip": self._engine.bind_host,
            "server-port": launch.ports.game,
            "enable-rcon": True,
            "rcon.port": launch.ports.rcon,
            "rcon.password": record.rcon_password,
            "broadcast-rcon-to-ops": False,
            "pause-when-empty-seconds": 0,
        }
        if launch.options.seed is not None:
            properties["level-seed"] = launch.options.seed
        update_properties(launch.dir / "server.properties", properties)
        config = {
            "version": _CONFIG_VERSION,
            "host": self._engine.bind_host,
            "port": launch.ports.websocket,
            "instance": record.instance,
            "audit": launch.options.audit,
        }
        write_atomic(self._own_files / "config.json", json.dumps(config, indent=2) + "\n")
        write_private(self._own_files / "evaluator.token", f"{record.token}\n")

    def start(self, *, first: bool = False) -> None:
        """Start the server and wait until it takes calls. A failure leaves no process behind."""
        ports = self._launch.ports._asdict()
        if not self._engine.takes_players:
            del ports["game"]  # This engine never binds it, so another program may be using it.
        require_free(ports)
        remove(self._endpoint)
        self._store(replace(self.record, stage="starting", handle=None))
        try:
            self._launch.progress(
                f"Starting lab {self.record.name} on {self._launch.options.engine}"
            )
            handle = self._engine.start(self._launch)
            self._store(replace(self.record, handle=handle))
            self._await_ready(handle)
            if first:
                self._run_first_commands()
            engine = json.loads(self._endpoint.read_bytes())["engine"]
            self._store(replace(self.record, stage="running", engine=engine))
        except BaseException:
            self.stop(None)
            raise

    def stop(self, client: Client | None) -> None:
        """End the server, first by asking it through `client`, so that it saves the world."""
        if handle := self._handle():
            asked = client is not None and self._engine.is_alive(handle) and _ask_to_stop(client)
            self._engine.stop(handle, self._engine.stop_seconds if asked else 0)
        self._store(replace(self.record, stage="stopped", handle=None))

    def reset(self, client: Client, record: LabRecord) -> None:
        """Have the running process start as the new server of `record`, on an empty folder."""
        from tickproof.labs.standby import emptied

        handle = self._handle()
        if not (self._engine.can_reset and handle and self._engine.is_alive(handle)):
            raise TickproofError(f"Lab {record.name} cannot be reset.", code="reset_failed")
        with emptied(self._launch, lambda: _ask_to_stop(client)):
            self._store(record)
            self.prepare()
        self._await_ready(handle)

    def loss(self) -> Loss | None:
        """Tell what a server that has ended did not save. One that stops in order loses nothing."""
        if not self._endpoint.exists():  # Deleting it is the last step of an orderly stop.
            return None
        save = self._launch.dir / self._engine.save_file
        return Loss(datetime.fromtimestamp(save.stat().st_mtime, UTC) if save.exists() else None)

    def is_alive(self) -> bool:
        """Tell whether the server runs, ready or not."""
        handle = self._handle()
        return handle is not None and self._engine.is_alive(handle)

    def logs(self, lines: int) -> str:
        """Return the last lines that the server printed."""
        return self._engine.logs(self._launch, lines)

    def _run_first_commands(self) -> None:
        for command in self._engine.first_commands:
            with connect(self.record.url, self.record.token) as client:
                client.call("cmd", {"command": command})

    def _handle(self) -> Handle | None:
        if self.record.handle is None and self.record.stage == "starting":
            return self._engine.find(self._launch)
        return self.record.handle

    def _store(self, record: LabRecord) -> None:
        self.record = record
        self._folder.write(record)

    def _await_ready(self, handle: Handle) -> None:
        seconds = self._launch.options.timeout or self._engine.start_seconds
        started, earlier = time.monotonic(), self._start_failures()
        next_reading = _READ_LOG_SECONDS
        while not self._is_ready():
            if not self._engine.is_alive(handle):
                raise self._failure("stopped before it was ready")
            waited = time.monotonic() - started
            if waited > seconds:
                raise self._failure(f"was not ready within {seconds:g} s")
            if waited > next_reading:
                next_reading = waited + _READ_LOG_SECONDS
                if self._start_failures() - earlier:
                    raise self._failure("started, but Tickproof did not start in it")
            time.sleep(max(_POLL_SECONDS, waited / 100))

    def _start_failures(self) -> set[str]:
        """Find the log lines in which the mod says it failed. The game runs on after that."""
        return {line for line in self.logs(_ERROR_LINES).splitlines() if _START_FAILURE in line}

    def _is_ready(self) -> bool:
        if self._endpoint.exists():
            with suppress(Unreachable), connect(self.record.url, self.record.token) as client:
                # Only a handshake: a call could land in an open run without being in its trace.
                client.check()
                return True
        return False

    def _failure(self, what: str) -> TickproofError:
        output = self.logs(_ERROR_LINES) or "(nothing)"
        return TickproofError(
            f"The server of lab {self.record.name} {what}. It printed:\n{output}",
            code="start_failed",
        )


def _ask_to_stop(client: Client) -> bool:
    try:
        client.call("cmd", {"command": "stop"}, timeout=_ASK_SECONDS)
    except OutcomeUnknown:
        return True
    except TickproofError:
        return False
    return True
