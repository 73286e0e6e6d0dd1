"""Trying all that an agent will need, from a workspace like its own and with a token like its."""

import json
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from tickproof import assets
from tickproof.acceptance.evaluation.perform.access import admit
from tickproof.acceptance.evaluation.perform.request import Request
from tickproof.acceptance.evaluation.perform.supervisor import words_of
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.client import Refused
from tickproof.errors import BadInput, Blocked, TickproofError
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.world import Progress, fetch, up
from tickproof.formats.evaluation import PreflightCheck
from tickproof.labs import Lab
from tickproof.tasks.perform import performer_of

_TOKEN = "preflight"
_CALLS = 20
_SECONDS = 180
_SHELL_WORDS = {".", "cd", "echo", "exec", "exit", "export", "for", "if", "set", "while"}
_OPTIONAL = {"bridge_mcp"}
_INITIALIZE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": _TOKEN, "version": "1"},
    },
}


def preflight(request: Request, fixture: Fixture, lab: Lab) -> list[PreflightCheck]:
    """Run every check on a lab that has no open run. The world stays as it is."""
    # In a checkout this may run Gradle, which the agent would first have to fetch into its home.
    assets.probe_api_jar()
    workspace = Workspace.create(request.scratch)
    try:
        with lab.client() as client:
            token, _ = admit(client, _TOKEN, _CALLS, **performer_of(fixture).token_scope())
            environment = workspace.environment(workspace.connection(lab, token), request.passed)
            shell = _Preflight(request, fixture, lab, workspace, workspace.dir, environment)
            checks = [_run_check(*each) for each in shell.checks().items()]
            client.call("token.revoke", {"name": _TOKEN})
        return checks
    finally:
        workspace.remove()


def preflight_alone(request: Request, progress: Progress) -> list[PreflightCheck]:
    """Run every check on a lab that is started for it, and stopped again."""
    fixture = request.checked_fixture()
    try:
        lab = up(fixture, f"preflight-{secrets.token_hex(4)}", request.options, progress=progress)
    except BadInput:
        raise
    except TickproofError as error:
        status: Literal["skip", "fail"] = "skip" if isinstance(error, Blocked) else "fail"
        return [PreflightCheck("lab_management", status, " ".join(str(error).split()))]
    try:
        progress("Running the preflight")
        return preflight(request, fixture, lab)
    finally:
        lab.down(remove=True)


def _run_check(name: str, check: Callable[[], str]) -> PreflightCheck:
    try:
        return PreflightCheck(name, "pass", check(), required=name not in _OPTIONAL)
    except (TickproofError, OSError, ValueError, LookupError, subprocess.TimeoutExpired) as error:
        return PreflightCheck(
            name, "fail", " ".join(str(error).split()), required=name not in _OPTIONAL
        )


@dataclass
class _Preflight:
    request: Request
    fixture: Fixture
    lab: Lab
    workspace: Workspace
    dir: Path
    environment: dict[str, str]

    def checks(self) -> dict[str, Callable[[], str]]:
        machine = (self.harness_identity, self.terminal, self.filesystem, self.ports)
        bridge = (self.bridge_cli, self.bridge_mcp, self.bridge_smoke, self.lab_management)
        of_task = performer_of(self.fixture).preflight()
        return {
            **{check.__name__: check for check in (*machine, self.source_fetch)},
            **{check.__name__: partial(check, self) for check in of_task},
            **{check.__name__: check for check in bridge},
        }

    def harness_identity(self) -> str:
        agent = self.request.agent
        if harness := self.request.harness:
            if not (found := shutil.which(harness.program, path=self.environment["PATH"])):
                fix = f"Install it with `npm install -g {harness.package}`."
                raise TickproofError(f"There is no program {harness.program}.", fix=fix)
            done = self._completed([found, "--version"])
            return f"The harness is {found}, {(done.stdout or done.stderr).strip()}."
        if agent.command is None:
            return f"The harness is {agent.harness or 'unnamed'}, and is started by hand."
        program = next((word for word in words_of(agent.command) if "=" not in word), "")
        if program in _SHELL_WORDS or not re.fullmatch(r"[\w ./\\:-]+", program):
            return "The agent is a shell script."
        if found := shutil.which(program, path=self.environment["PATH"]):
            return f"The agent's program is {found}."
        raise TickproofError(f"There is no program {program}.", fix="Give its full path.")

    def terminal(self) -> str:
        if self._run("echo ready").strip() != "ready":
            raise TickproofError("The shell does not give back a command's output.")
        return "The shell runs commands in the minimal environment."

    def filesystem(self) -> str:
        if exposed := list(self.workspace.exposures(self.fixture)):
            raise TickproofError(
                f"From its workspace the agent would be exposed to {', '.join(map(str, exposed))}.",
                fix="Give --workspaces a folder that has no such thing above it.",
            )
        self._run("echo written> file.txt")
        (self.dir / "file.txt").unlink()
        return "The workspace can be written, and has no instruction file above it."

    def ports(self) -> str:
        with self.lab.client(token=self.environment["TICKPROOF_TOKEN"]) as client:
            client.check()
        return f"{self.lab.url} admits a scoped token."

    def source_fetch(self) -> str:
        if self.fixture.spec.world.empty:
            return "The world is empty, so there is nothing to fetch."
        return f"The world has its pinned SHA-256, {fetch(self.fixture).sha256}."

    def bridge_cli(self) -> str:
        state = self.tickproof("state")
        if (state["instance"], state["token"]["name"]) != (self.lab.instance, _TOKEN):
            raise TickproofError("`tickproof` reaches another server, or has another token.")
        return f"`tickproof` reaches {state['engine']}, Minecraft {state['minecraft']}."

    def bridge_mcp(self) -> str:
        replies = self._run([sys.executable, "-m", "tickproof", "mcp"], json.dumps(_INITIALIZE))
        server = json.loads(replies.partition("\n")[0])["result"]["serverInfo"]
        return f"The MCP server {server['name']} starts and answers."

    def bridge_smoke(self) -> str:
        with self.lab.client(token=self.environment["TICKPROOF_TOKEN"]) as client:
            if client.call("state").receipt.head is None:
                raise TickproofError("The audit is off, so receipts prove nothing.")
            (reply,) = client.pipeline([("events", {})])
        if "events" in performer_of(self.fixture).token_scope().get("operations", ()):
            return "A call has a receipt. In this kind of task, the audit log holds no secret."
        if not isinstance(reply, Refused):
            raise TickproofError("An agent's token can read the audit log.")
        return "A call has a receipt, and the audit log is closed to an agent's token."

    def lab_management(self) -> str:
        with self.lab.client(None if self.lab.attached else "rcon") as client:
            client.call("state")
        return f"Lab {self.lab.name} is up, and answers over {client.address.scheme}."

    def tickproof(self, arguments: str) -> Any:
        return json.loads(self._run(f"tickproof {arguments} --json"))

    def _run(self, command: str | list[str], given: str = "") -> str:
        return self._completed(command, given).stdout

    def _completed(
        self, command: str | list[str], given: str = ""
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=self.dir,
            env=self.environment,
            input=f"{given}\n",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
        if done.returncode:
            raise TickproofError(f"`{command}` failed: {done.stdout} {done.stderr}")
        return done
