"""The commands that set up a front end: an MCP server, an agent's skill, a shell's completion."""

import os
import secrets
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from tickproof.errors import TickproofError
from tickproof.files import write_atomic, write_private
from tickproof.home import home
from tickproof.operations.context import Context
from tickproof.operations.display import Document
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns

_LOOPBACK = "127.0.0.1"


@operation(
    "mcp",
    group="tools",
    writes=True,
    needs="lab",
    examples=["mcp", "mcp --http --port 8765"],
)
def mcp(
    context: Context,
    *,
    http: Annotated[bool, Arg("Serve streamable HTTP on loopback, in place of stdio.")] = False,
    port: Annotated[int, Arg("The HTTP port; 0 takes a free one.", min=0, max=65535)] = 8765,
    plain_pictures: Annotated[
        bool, Arg("Send a picture without structured content, for a client that drops it.")
    ] = False,
) -> Annotated[Iterator[Document], returns(url="string", token_file="string|null")]:
    """Serve the operations as MCP tools.

    With TICKPROOF_URL and TICKPROOF_TOKEN it offers only what that token may use. HTTP clients
    must send the bearer token in TICKPROOF_MCP_TOKEN, or else the one in the file that is printed.
    """
    from tickproof import mcp_server

    tools = mcp_server.Tools(context.lab_name, plain_pictures=plain_pictures)
    if not http:
        mcp_server.serve_stdio(tools)
        return
    token, token_file = _http_token()
    with _listen(port) as listener:
        url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/mcp"
        yield {"url": url, "token_file": token_file}
        mcp_server.serve_http(tools, listener, token)


def _http_token() -> tuple[str, str | None]:
    if token := os.environ.get("TICKPROOF_MCP_TOKEN", "").strip():
        return token, None
    path = home() / "mcp.token"
    if not (path.is_file() and path.read_text("ascii").strip()):
        write_private(path, secrets.token_urlsafe(32))
    return path.read_text("ascii").strip(), str(path)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        problem = f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}."
        raise TickproofError(problem, fix="Choose another with --port.") from error


@operation(
    "skill",
    group="tools",
    writes=False,
    examples=["skill", "skill --out .claude/skills/tickproof/SKILL.md"],
    show=lambda result: (
        [f"Wrote {result['out']}"] if "out" in result else result["text"].splitlines()
    ),
)
def skill(
    _context: Context,
    *,
    out: Annotated[Path | None, Arg("Write it to this file instead, as UTF-8.")] = None,
) -> Annotated[Document, returns(file="string", text="string", out="string?")]:
    """Print a skill file that teaches a coding agent to use Tickproof."""
    path = Path(__file__).with_name("SKILL.md")
    text = path.read_text("utf-8")
    if out is None:
        return {"file": path, "text": text}
    write_atomic(out, text)
    return {"file": path, "text": text, "out": out}


@operation(
    "completion",
    group="tools",
    writes=False,
    examples=["completion bash >> ~/.bashrc"],
    show=lambda result: result["script"].splitlines(),
)
def completion(
    _context: Context,
    shell: Annotated[Literal["bash", "zsh", "fish", "powershell"], Arg("Your shell.")],
) -> Annotated[Document, returns(script="string")]:
    """Print the script that makes a shell complete Tickproof's commands."""
    from click.shell_completion import get_completion_class

    from tickproof.cli.groups import Root

    if (completer := get_completion_class(shell)) is None:
        raise TickproofError(f"This click cannot complete in {shell}.", fix="Upgrade click.")
    return {"script": completer(Root(), {}, "tickproof", "_TICKPROOF_COMPLETE").source()}
