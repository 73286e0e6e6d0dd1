"""Deploying an agent's own Fabric mod during its session, with a restart and a verified restore."""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from tickproof.errors import BadInput, Blocked, TickproofError
from tickproof.files import write_atomic
from tickproof.formats import typed
from tickproof.formats.evaluation import AGENT, DEPLOYED
from tickproof.labs import Lab
from tickproof.labs.fabric import mods
from tickproof.labs.fabric.modbuild import build_mod
from tickproof.snapshots import restore, take

_POLL_SECONDS = 0.1
_WAIT_SECONDS = 900


def deploy_logger(lab: Lab, source: Path) -> dict[str, Any]:
    """Restart the lab with a mod, from its jar or its sources, and put the world back as it was."""
    if not mods.deployed(lab.dir):
        raise BadInput(
            "This server is not the real game, so it takes no mods.",
            fix="Write a probe, which runs on every engine.",
            code="unsupported",
        )
    with TemporaryDirectory(prefix="tickproof-") as scratch:
        jar = Path(scratch) / "mod.jar"
        if source.is_dir():
            build_mod(source, lab.dir, jar)
        else:
            jar.write_bytes(typed.read_bytes(source))
        mod = mods.identify(jar)
        if mod.id in mods.REQUIRED:
            raise BadInput(f"The mod {mod.id} cannot be replaced.", fix="Give yours another id.")
        if lab.run_dir:
            write_atomic(lab.run_dir / AGENT / "mods" / f"{mod.sha256}.jar", jar.read_bytes())
        _restart_with(lab, jar, mod)
    return msgspec.structs.asdict(mod)


def _restart_with(lab: Lab, jar: Path, mod: mods.Mod) -> None:
    with lab.client(actor="restore") as client:
        client.batch([("freeze", {}), ("phase", {"phase": "restore"})])
        snapshot, failure = take(client), None
        try:
            lab.restart(while_stopped=lambda: mods.deploy(lab.dir, jar))
        except TickproofError as error:  # A broken mod must not cost the agent its server.
            failure = error
            lab.restart(while_stopped=lambda: mods.remove(lab.dir, mod))
        client.call("freeze")
        restored = restore(client, snapshot, apply=True, clear=True, instance=lab.instance)
        if failure is None:
            client.call("mark", {"label": f"{DEPLOYED}{mod.id} sha256:{mod.sha256}"})
        client.call("phase", {"phase": "experiment"})
    if restored.verdict != "ok":
        raise TickproofError(f"The world was not restored. {restored.reason}", code="restore")
    if failure:
        raise failure


def ask_for_deployment(inbox: Path, source: Path) -> dict[str, Any]:
    """Have the evaluator's process deploy a mod, and wait for it. An agent cannot do it itself."""
    request = inbox / f"{secrets.token_hex(8)}.request"
    write_atomic(request, json.dumps(str(source.absolute())))
    reply, deadline = request.with_suffix(".reply"), time.monotonic() + _WAIT_SECONDS
    while not reply.exists():
        if time.monotonic() > deadline:
            raise Blocked(f"The mod was not deployed in {_WAIT_SECONDS} s.", code="timeout")
        time.sleep(_POLL_SECONDS)
    outcome = typed.read(reply, dict[str, Any])
    if error := outcome.get("error"):
        raise TickproofError(error["message"], fix=error["fix"], code=error["code"])
    return outcome


def serve_deploy_inbox(inbox: Path, lab: Lab) -> None:
    """Carry out the requests that are waiting."""
    for request in filter(Path.is_file, sorted(inbox.glob("*.request"))):
        try:
            outcome = deploy_logger(lab, Path(typed.read(request, str)))
        except TickproofError as error:
            outcome = {"error": {"message": error.message, "fix": error.fix, "code": error.code}}
        with suppress(OSError):  # The agent can write there, and may have removed it.
            request.unlink()
            write_atomic(request.with_suffix(".reply"), json.dumps(outcome))
