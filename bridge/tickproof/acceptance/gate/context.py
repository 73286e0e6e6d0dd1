"""What a check of the gate works with."""

import asyncio
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tickproof.acceptance.bundle_writer import COMMAND, BundleWriter, environment
from tickproof.client import Client
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.programs import load_program
from tickproof.formats.bundle import ERROR
from tickproof.formats.gate import CHECK_FOLDER
from tickproof.formats.run import Driver, RunFolder
from tickproof.formats.snapshot import Snapshot
from tickproof.formats.spec import Pos
from tickproof.labs import Lab
from tickproof.labs.engine import Progress
from tickproof.snapshots import take

_SPARE_HEIGHT = 250
_MCP_SECONDS = 300


@dataclass(frozen=True)
class GateContext:
    """The fixture, the labs by their roles, and the check's own folder."""

    fixture: Fixture
    labs: Mapping[str, Lab]
    out: BundleWriter
    progress: Progress

    @property
    def where(self) -> dict[str, str]:
        """The argument that names the fixture's dimension."""
        return {"dimension": self.fixture.spec.world.dimension}

    @property
    def spare(self) -> Pos:
        """A position in a loaded chunk, far above the machine."""
        x, _, z = self.fixture.spec.world.load.corner
        return x, _SPARE_HEIGHT, z

    @contextmanager
    def run(self, role: str, name: str, *, phase: str | None = None) -> Iterator[Client]:
        """Record a run under this name. Given a `phase`, it opens there and skips `init`."""
        lab = self.labs[role]
        with lab.client(actor="test") as client:
            if phase:
                folder = lab.open_run(phase=phase, client=client)
            else:
                folder = init(lab, client, self.fixture, load_program(self.fixture)).run_dir
            RunFolder(folder).record_driver(Driver("scripted", "the gate"))
            try:
                yield client
            finally:
                lab.close_run(out=self.out.dir / name, client=client)

    def snapshot(self, client: Client, name: str) -> Snapshot:
        """Take a snapshot, and keep it in the file of this name."""
        taken = take(client, dimension=self.fixture.spec.world.dimension)
        self.out.write(name, taken.data)
        return taken

    @contextmanager
    def on_a_pillar(self, client: Client) -> Iterator[None]:
        """Stand the operator on a block at the spare spot, looking down."""
        (x, y, z), operator = self.spare, self.fixture.spec.operator
        pose = {"name": operator.name, "pos": [x + 0.5, y + 1, z + 0.5], "yaw": 0, "pitch": 90}
        client.call("place", {"blocks": [{"pos": self.spare, "state": "stone"}], **self.where})
        client.call("operator.spawn", {**pose, "uuid": operator.uuid, **self.where})
        yield
        client.call("place", {"blocks": [{"pos": self.spare, "state": "air"}], **self.where})

    def copy(self, run: str, name: str) -> RunFolder:
        """Copy a run, to be damaged."""
        return RunFolder(Path(shutil.copytree(self.out.dir / run, self.out.dir / name)))

    def mcp(self, name: str, tool: str, arguments: dict[str, Any]) -> str:
        """Call one tool of a real MCP server, keep all that it says, and return its result."""
        started = time.monotonic()
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
            call = asyncio.wait_for(_call_tool(tool, arguments, errors), _MCP_SECONDS)
            reply = asyncio.run(call)
            errors.seek(0)
            stderr = errors.read()
        command = ["tickproof", "mcp", tool, json.dumps(arguments)]
        result = json.dumps(reply.structured_content)
        self.out.transcribe(name, command, started, int(reply.is_error), result, stderr)
        return result


Performer = Callable[[GateContext], None]


def performs(name: str) -> Callable[[Performer], Performer]:
    """Have a function write into the folder of the named check, and leave any error there."""

    def decorate(function: Performer) -> Performer:
        def perform(context: GateContext) -> None:
            context.progress(f"Performing {name}")
            out = context.out.within(CHECK_FOLDER.format(name=name))
            with out.keeping_errors():
                function(replace(context, out=out))
            if (out.dir / ERROR).exists():
                context.progress(f"{name} could not be finished: see {out.dir / ERROR}")

        return perform

    return decorate


async def _call_tool(tool: str, arguments: dict[str, Any], errors: Any) -> Any:
    import mcp

    program, *args = COMMAND
    server = mcp.StdioServerParameters(command=program, args=[*args, "mcp"], env=environment())
    async with mcp.Client(mcp.stdio_client(server, errlog=errors)) as client:
        return await client.call_tool(tool, arguments)
