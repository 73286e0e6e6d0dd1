"""Making a new lab: by starting a server, or by attaching to one that runs."""

import secrets
from contextlib import suppress

from tickproof.client import Client
from tickproof.client.address import Address
from tickproof.errors import BadInput
from tickproof.formats.canonical import new_token
from tickproof.labs.engine import Progress, load_engine
from tickproof.labs.lab import Lab
from tickproof.labs.options import LabOptions
from tickproof.labs.ports import choose_ports
from tickproof.labs.record import LabFolder, LabRecord, all_records, labs_dir, locked
from tickproof.labs.runs import keep_abandoned_run
from tickproof.labs.server import Server
from tickproof.labs.strays import find_strays


def start_lab(
    name: str,
    options: LabOptions | None = None,
    *,
    fixture: str | None = None,
    fixture_ref: str | None = None,
    progress: Progress | None = None,
) -> Lab:
    """Start a server with a fresh world, and return once it takes calls.

    It replaces a lab of that name that is no longer running. On any failure, Ctrl-C included, no
    process is left. `fixture` and `fixture_ref` are only recorded: the world starts empty.

    Raises:
        BadInput: The name or an option is wrong, a port is in use, or that lab is running.
        TickproofError: The server did not start. The message has its output.
    """
    folder = LabFolder.named(name)
    options = LabOptions.from_json((options or LabOptions()).to_json())
    load_engine(options.engine).check(options)
    with folder.lock():
        _remove_earlier(folder, progress)
        try:
            server = _register(folder, options, fixture, fixture_ref, progress)
            server.prepare()
            server.start(first=True)
        except BaseException:
            with suppress(OSError):
                folder.remove()
            raise
    return Lab(folder, server.record)


def attach_lab(
    name: str, url: str, token: str, *, fixture: str | None = None, fixture_ref: str | None = None
) -> Lab:
    """Return a new lab for the server that runs at `url`. Tickproof never stops that server.

    Raises:
        BadInput: The name or address is wrong, or a lab of that name is running.
        Unreachable: No server answers there.
        Refused: The server does not accept the token.
    """
    folder = LabFolder.named(name)
    address = Address.parse(url, token)
    with Client(address) as client:
        receipt = client.call("state").receipt
    record = LabRecord(
        name=name,
        engine=receipt.engine,
        instance=receipt.instance,
        url=str(address),
        token=address.token,
        stage="running",
        options=LabOptions(engine=receipt.engine),
        fixture=fixture,
        fixture_ref=fixture_ref,
        rcon_password=address.password,
    )
    with folder.lock():
        _remove_earlier(folder, None)
        folder.path.mkdir(mode=0o700)
        folder.write(record)
    return Lab(folder, record)


def _remove_earlier(folder: LabFolder, progress: Progress | None) -> None:
    """Remove what an earlier lab of this name left, keeping its run."""
    if record := folder.read():
        earlier = Lab(folder, record)
        # We hold the lock, so a server that is still starting is left over from a killed command.
        if earlier.running:
            raise BadInput(
                f"Lab {record.name} is already running.",
                fix=f"Choose another name, or run `tickproof down --lab {record.name}`.",
                code="already_running",
            )
        kept = earlier.down_while_locked(remove=True)
        if kept and progress:
            progress(f"The last lab of this name left a run, now kept in {kept.dir}")
    elif folder.path.exists():
        for stray in find_strays():
            if stray.lab == folder.path.name:
                raise BadInput(stray.problem, fix=stray.fix, code="already_running")
        keep_abandoned_run(folder)
        folder.remove()


def _register(
    folder: LabFolder,
    options: LabOptions,
    fixture: str | None,
    fixture_ref: str | None,
    progress: Progress | None,
) -> Server:
    """Choose the ports and secrets, and record them before another lab can choose the same."""
    with locked(labs_dir() / "ports.lock", "choosing ports"):
        ports = choose_ports(options, _reserved_ports())
        record = LabRecord(
            name=folder.path.name,
            engine=options.engine,
            instance=secrets.token_hex(16),
            url=f"ws://127.0.0.1:{ports.websocket}",
            token=new_token(),
            stage="starting",
            options=options,
            fixture=fixture,
            fixture_ref=fixture_ref,
            ports=ports,
            rcon_password=new_token(),
        )
        folder.path.mkdir(mode=0o700)
        folder.write(record)
    return Server(folder, record, ports, progress)


def _reserved_ports() -> set[int]:
    return {
        port
        for folder, record in all_records()
        if record.ports and (record.stage == "starting" or Lab(folder, record).running)
        for port in record.ports
    }
