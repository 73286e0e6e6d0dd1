"""A lab, and finding one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from tickproof.client import Client, Refused, Unreachable
from tickproof.client.address import Address
from tickproof.errors import BadInput, Blocked
from tickproof.formats.canonical import new_token
from tickproof.labs.record import LabFolder, LabRecord, all_folders, all_records
from tickproof.labs.runs import ClosedRun, Runs

if TYPE_CHECKING:
    from tickproof.labs.server import Loss, Server

Status = Literal["starting", "running", "stopped", "dead"]


class Lab:
    """A named server with its own world, ports and runs. Several processes may use it at once.

    Attributes:
        dir: The server's folder, with server.properties and audit/. An attached server's own
            folder is not known, so there this is only where we keep its address.
        token: The evaluator's token, which may do everything.
        fixture_ref: The name or path from which `fixture` can be loaded again.
        attached: Whether someone else started the server. Tickproof never stops such a server.
    """

    def __init__(self, folder: LabFolder, record: LabRecord) -> None:
        self.name = record.name
        self.engine = record.options.engine
        self.instance = record.instance
        self.url = record.url
        self.token = record.token
        self.options = record.options
        self.fixture = record.fixture
        self.fixture_ref = record.fixture_ref
        self.attached = record.ports is None
        self.dir = folder.path if self.attached else folder.server_dir
        self._folder = folder
        self._first_record = record
        self._runs = Runs(folder, record)

    def __repr__(self) -> str:
        return f"<Lab {self.name} on {self.engine}>"

    @property
    def status(self) -> Status:
        """How the server is now. It is `dead` if it ended without our asking."""
        record = self._record()
        if record.stage == "stopped":
            return "stopped"
        if server := self._server():
            return record.stage if server.is_alive() else "dead"
        try:
            with self.client() as client:
                client.check()
        except (Unreachable, Refused):
            return "dead"
        return "running"

    @property
    def running(self) -> bool:
        """Whether the server is up and ready."""
        return self.status == "running"

    @property
    def run_dir(self) -> Path | None:
        """The open run's folder. Every file in it is sealed when the run closes."""
        return self._runs.open_dir

    def runs(self) -> list[Path]:
        """List the folders of this lab's runs that were not moved elsewhere, the open one too."""
        return self._runs.folders()

    def describe(self) -> dict[str, Any]:
        """Return what users may see of the lab, as JSON. It holds no secret."""
        record, status, run_dir = self._record(), self.status, self.run_dir
        alive = status in {"starting", "running"}
        return {
            "lab": self.name,
            "engine": self.engine,
            "status": status,
            "dir": str(self.dir),
            "url": self.url,
            "ports": record.ports._asdict() if record.ports else None,
            "pid": record.handle.get("pid") if record.handle and alive else None,
            "instance": self.instance,
            "attached": self.attached,
            "fixture": self.fixture,
            "run": str(run_dir) if run_dir else None,
        }

    def client(
        self, transport: str | None = None, *, token: str | None = None, actor: str = "operator"
    ) -> Client:
        """Return a client whose calls go into the trace of whichever run is open.

        `transport` is `websocket` or `rcon`. By default it is that of the lab's address.
        """
        record = self._first_record
        address = Address.parse(self.url, token or self.token)
        scheme = {None: address.scheme, "websocket": "ws", "rcon": "rcon"}.get(transport)
        if scheme is None:
            raise BadInput(f"There is no transport {transport!r}.", fix="Choose websocket or rcon.")
        if scheme != address.scheme:
            if record.ports is None:
                raise BadInput(
                    f"Lab {self.name} was attached at {self.url}, which is not {transport}.",
                    fix="Choose the other transport, or attach it again at that address.",
                )
            address = replace(address, scheme=scheme, port=record.ports.rcon)
        address = replace(address, password=record.rcon_password)
        return Client(address, tracer=self._runs.tracing, actor=actor)

    def open_run(
        self,
        *,
        phase: str = "experiment",
        files: Mapping[str, bytes] | None = None,
        inputs: object = None,
        client: Client | None = None,
    ) -> Path:
        """Open a run in one round trip, and return its folder.

        `files` go into that folder. Their hashes are signed, unless `inputs` says what to sign.

        Raises:
            BadInput: A run is open already.
        """
        with self.client() as own:
            return self._runs.open(client or own, phase, files or {}, inputs)

    def copy_log(self) -> Path:
        """Copy the open run's audit log so far into its folder, and return that folder.

        Raises:
            BadInput: No run is open.
        """
        with self.client() as client:
            return self._runs.copy_log(client)

    def close_run(self, *, out: Path | None = None, client: Client | None = None) -> ClosedRun:
        """Seal and close the open run, move it to `out` if that is given, and return it.

        Raises:
            BadInput: No run is open, or `out` is not a new or empty folder.
        """
        with self.client() as own:
            closed = self._runs.close(client or own, out)
        if closed is None:
            raise BadInput(
                f"Lab {self.name} has no open run.",
                fix="Open one with `tickproof init` or `tickproof run open`.",
                code="wrong_state",
            )
        return closed

    def save(self) -> None:
        """Have the server save its world now, so that a kill or a power cut cannot undo it."""
        with self.client() as client:
            client.call("cmd", {"command": "save-all flush"})

    def restart(self, while_stopped: Callable[[], object] | None = None) -> "Loss | None":
        """Stop the server if it runs, and start it again on the same world and ports.

        An open run stays open. `while_stopped` is called in between. Returns what was lost, if
        the server had ended without saving.
        """
        with self._locked(), self.client() as client:
            server = self._own_server("restarted")
            server.stop(client)
            loss = server.loss()
            if while_stopped:
                while_stopped()
            server.start()
        return loss

    def halt(self) -> None:
        """End a server that no longer answers, without asking it. An open run stays open."""
        with self._locked():
            self._own_server("halted").stop(None)

    def reset(self, fixture: str | None, fixture_ref: str | None) -> "Lab":
        """Drop the world, the log and all else that the server holds, and keep only its process.

        The lab that is returned is empty and frozen, and has new secrets, so that no client from
        before can reach it. `fixture` and `fixture_ref` are only recorded.

        Raises:
            TickproofError: The engine cannot do it, a run is open, or the server is not running.
        """
        with self._locked(), self.client() as client:
            if self.run_dir:
                raise BadInput(f"Lab {self.name} has an open run.", code="wrong_state")
            server = self._own_server("reset")
            secrets = {"token": new_token(), "rcon_password": new_token()}
            server.reset(
                client,
                msgspec.structs.replace(
                    server.record, fixture=fixture, fixture_ref=fixture_ref, **secrets
                ),
            )
        return Lab(self._folder, server.record)

    def down(self, *, out: Path | None = None, remove: bool = False) -> ClosedRun | None:
        """Close and keep the open run, if any, and stop the server, if it is ours.

        The lab's folder stays, for `logs` and `restart`, until `remove` or the next lab of this
        name. Kept runs are never removed.
        """
        with self._folder.lock():
            return self.down_while_locked(out=out, remove=remove)

    def down_while_locked(self, *, out: Path | None = None, remove: bool) -> ClosedRun | None:
        """Do what `down` does, for a caller that holds the folder's lock."""
        if not self._exists():
            return None
        with self.client() as client:
            try:
                closed = self._runs.close(client, out)
                finished = True
            except (Blocked, Refused, OSError):  # The server must stop all the same.
                closed, finished = None, False
            if server := self._server():
                server.stop(client if finished else None)
        if not finished:
            closed = self._runs.close(None, out)
        if remove or self.attached:
            self._folder.remove()
        return closed

    def spent_segments(self) -> list[Path]:
        """List the segments of the audit log that neither the server nor an open run needs."""
        return self._runs.spent_segments()

    def logs(self, lines: int = 200) -> str:
        """Return the last lines that the server printed."""
        return self._own_server("asked for its output").logs(lines)

    def _exists(self) -> bool:
        record = self._folder.read()
        return record is not None and record.instance == self.instance

    def _record(self) -> LabRecord:
        """Read the record again. If the name has gone to another lab, this one has stopped."""
        record = self._folder.read()
        if record is None or record.instance != self.instance:
            return msgspec.structs.replace(self._first_record, stage="stopped", handle=None)
        return record

    def _server(self) -> "Server | None":
        from tickproof.labs.server import Server

        record = self._record()
        return Server(self._folder, record, record.ports) if record.ports else None

    def _own_server(self, action: str) -> "Server":
        if server := self._server():
            return server
        raise BadInput(
            f"Lab {self.name} is a server that we did not start, so it cannot be {action}.",
            fix="Do that where the server runs.",
        )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._folder.lock():
            if not self._exists():
                raise BadInput(f"Lab {self.name} has been removed.", fix="Start a new one.")
            yield


def list_labs() -> list[Lab]:
    """List all labs by name, stopped ones included."""
    return [Lab(folder, record) for folder, record in all_records()]


def find_lab(name: str | None = None) -> Lab:
    """Return the lab of that name, or with no name the only one that is up.

    Raises:
        BadInput: There is no such lab, or no name is given and several are up.
    """
    if name is None:
        return _only_lab()
    folder = LabFolder.named(name)
    if record := folder.read():
        return Lab(folder, record)
    raise BadInput(f"There is no lab {name}.", fix=_choices(list_labs()), code="not_found")


def _only_lab() -> Lab:
    labs = [Lab(folder, record) for folder, record in all_records() if record.stage != "stopped"]
    if len(labs) > 1:  # Checking is slow. If the only lab is dead, the next call will say so.
        labs = [lab for lab in labs if lab.running] or labs
    if len(labs) == 1:
        return labs[0]
    if labs:
        raise BadInput("Several labs are up.", fix=_choices(labs), code="ambiguous")
    stopped = ", ".join(record.name for _, record in all_records())
    also = f" A stopped one needs --lab: {stopped}." if stopped else ""
    if len(all_folders()) > len(all_records()):
        also += " Another cannot be read: see `tickproof labs`."
    raise BadInput("No lab is running.", fix=_choices([]) + also, code="not_found")


def _choices(labs: list[Lab]) -> str:
    if labs:
        return f"Choose one with --lab: {', '.join(lab.name for lab in labs)}."
    return "Start one with `tickproof up FIXTURE --lab NAME`."
