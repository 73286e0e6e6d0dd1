"""All that an agent is given: a clean folder, the task, a token and a minimal environment."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Self

from tickproof import assets
from tickproof.files import write_atomic, write_private
from tickproof.fixtures.fixture import Fixture
from tickproof.formats.canonical import blank_tokens, hash_bytes
from tickproof.formats.evaluation import AgentView, Limits
from tickproof.formats.trace import Trace
from tickproof.home import home
from tickproof.labs import Lab
from tickproof.labs.toolchain import find_java

TASK = "TASK.md"
MCP_CONFIG = "mcp.json"
MCP_SERVER = {"command": sys.executable, "args": ["-m", "tickproof", "mcp"]}

_INSTRUCTIONS = (
    *("AGENTS.md", "AGENTS.override.md", "AGENT.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"),
    *(".agents", ".claude", ".codex", ".cursor", ".gemini", ".pi", ".mcp.json"),
    *(".clinerules", ".cursorrules", ".windsurfrules", ".github/copilot-instructions.md"),
)
"""What harnesses load unasked, from their working folder or from one above it."""
_INHERITED = (
    *("LANG", "LC_ALL", "TERM", "TZ", "SSL_CERT_FILE", "SSL_CERT_DIR"),
    *("COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR", "USERNAME", "PSMODULEPATH"),
    *("PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)", "PROGRAMW6432"),
    *("OS", "PROCESSOR_ARCHITECTURE", "NUMBER_OF_PROCESSORS"),
)
_NO_SANDBOX = "This is no OS sandbox: the agent runs as the evaluator's user, with its rights."
_BY_HAND = " The harness did not start it, so it may have had another folder and environment."


@dataclass(frozen=True)
class Workspace:
    """A throw-away folder. The agent works in `dir`, and its home and its trace lie beside that."""

    root: Path

    @classmethod
    def create(cls, parent: Path | None) -> Self:
        """Make an empty one, which only this user can read."""
        if parent:
            parent.mkdir(parents=True, exist_ok=True)
        parent = parent or _temporary_folder()
        workspace = cls(Path(tempfile.mkdtemp(prefix="tickproof-agent-", dir=parent)).resolve())
        for folder in (workspace.dir, workspace.deploy_inbox, workspace.home / "tmp"):
            folder.mkdir(parents=True)
        Trace.create(workspace.trace, workspace.root.name)
        return workspace

    @property
    def dir(self) -> Path:
        """The agent's working folder."""
        return self.root / "workspace"

    @property
    def trace(self) -> Path:
        """Where the agent's calls are traced. It can write there, so nothing in it is trusted."""
        return self.root / "trace.jsonl"

    @property
    def deploy_inbox(self) -> Path:
        """Where the agent asks for its mod to be deployed."""
        return self.root / "deploy-inbox"

    @property
    def home(self) -> Path:
        """The agent's home folder."""
        return self.root / "home"

    def exposures(self, fixture: Fixture) -> Iterator[Path]:
        """Give what a harness would load unasked from above, or find by looking around."""
        yield from _instructions_from(self.root.parent)
        for private in (home(), fixture.dir, assets.fixtures_dir()):
            if self.root.is_relative_to(private.resolve()):
                yield private

    def connection(self, lab: Lab, token: str) -> dict[str, str]:
        """Return the variables with which `tickproof` acts as the agent."""
        return {
            "TICKPROOF_URL": lab.url,
            "TICKPROOF_TOKEN": token,
            "TICKPROOF_TRACE": str(self.trace),
            "TICKPROOF_HOME": str(self.home / "tickproof"),
            "JAVA_HOME": str(find_java().home),
        }

    def environment(self, connection: Mapping[str, str], passed: Sequence[str]) -> dict[str, str]:
        """Return the agent's whole environment, with an empty home folder."""
        search = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
        return {
            **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(self.home)),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.home / "tmp")),
            "PATH": os.pathsep.join(search),
            **{name: os.environ[name] for name in (*_INHERITED, *passed) if name in os.environ},
            **connection,
        }

    def write_task_files(self, task: str, limits: Limits, connection: Mapping[str, str]) -> None:
        """Write the task and the MCP config, and beside them scripts that set the variables."""
        notes = Path(__file__).with_name("briefing.md").read_text("utf-8")
        facts = {"seconds": f"{limits.seconds:g}", "calls": limits.calls}
        write_atomic(self.dir / TASK, f"{task.rstrip()}\n\n{Template(notes).substitute(facts)}")
        server = {**MCP_SERVER, "env": connection}
        config = json.dumps({"mcpServers": {"tickproof": server}}, indent=2)
        write_private(self.dir / MCP_CONFIG, config + "\n")
        posix = [f"export {name}={shlex.quote(value)}\n" for name, value in connection.items()]
        scripts = sysconfig.get_path("scripts")
        posix.append(f'export PATH={shlex.quote(scripts)}:"$PATH"\n')
        write_private(self.root / "connect.sh", "".join(posix))
        windows = [f"$env:{name} = {_for_powershell(it)}\n" for name, it in connection.items()]
        windows.append(f"$env:PATH = {_for_powershell(scripts + os.pathsep)} + $env:PATH\n")
        write_private(self.root / "connect.ps1", "\N{BYTE ORDER MARK}" + "".join(windows))

    def view(
        self,
        environment: Mapping[str, str],
        secret: Sequence[str],
        operations: list[str],
        *,
        by_hand: bool,
    ) -> AgentView:
        """Record what the agent can see, without the values of the `secret` variables."""
        files = {
            path.name: hash_bytes(blank_tokens(path.read_text("utf-8")).encode())
            for path in sorted(self.dir.iterdir())
        }
        shown = {name: None if name in secret else value for name, value in environment.items()}
        isolation = _NO_SANDBOX + (_BY_HAND if by_hand else "")
        return AgentView(str(self.dir), files, shown, operations, isolation)

    def remove(self) -> None:
        """Delete it, as far as the agent has left that possible."""
        shutil.rmtree(self.root, ignore_errors=True)


def _temporary_folder() -> Path:
    """The user's own, unless it lies under a folder with instructions, as on Windows it may."""
    own = Path(tempfile.gettempdir()).resolve()
    shared = Path(os.environ.get("PROGRAMDATA", "/var/tmp")).resolve()
    usable = (it for it in (own, shared) if os.access(it, os.W_OK))
    return next((it for it in usable if not any(_instructions_from(it))), own)


def _instructions_from(folder: Path) -> Iterator[Path]:
    for parent in (folder, *folder.parents):
        yield from (parent / name for name in _INSTRUCTIONS if os.path.lexists(parent / name))


def _for_powershell(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
