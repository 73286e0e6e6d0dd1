"""The MCP server: the operations as tools, over stdio or streamable HTTP."""

import base64
import hmac
import json
import os
import socket
import tempfile
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, cast

import anyio.from_thread
import anyio.to_thread
import uvicorn
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from tickproof.errors import BadInput, TickproofError
from tickproof.formats.typed import suggest
from tickproof.operations.context import Context
from tickproof.operations.declarations import declarations
from tickproof.operations.display import Document
from tickproof.operations.hints import respelling_fixes, with_respelled_note
from tickproof.operations.mcp.tool import PICTURE, Tool
from tickproof.operations.mcp.tool_table import TOOLS
from tickproof.operations.operation import as_user_error, error_document

_INSTRUCTIONS = """Tickproof operates a Minecraft server and proves what each call did.
Look with `state`, `blocks` and `entities`. Act with `use`, then `step` the frozen clock.
Positions are [x, y, z]. Each result has the game's receipt; each refusal has a code and a fix."""

_MOST_CHARACTERS = 24_000
_PREVIEW_CHARACTERS = 2_000
_DROP_PICTURES = ("codex", "claude-code", "opencode")
"""How the names of the clients begin that show a model only the structured content, if any."""


class Tools:
    """Lists and runs the tools. Each call connects afresh, so a lab may restart between calls."""

    def __init__(self, lab: str | None, *, plain_pictures: bool = False) -> None:
        self._lab, self._plain_pictures = lab, plain_pictures
        self._offered: dict[str, Tool] | None = None
        if lab or not os.environ.get("TICKPROOF_URL"):
            self._offered = {tool.name: tool for tool in TOOLS}

    async def list(
        self, request: ServerRequestContext[Any], _params: object
    ) -> types.ListToolsResult:
        """Answer tools/list."""
        offered = await anyio.to_thread.run_sync(self._offer)
        plain = self._wants_plain_pictures(request)
        return types.ListToolsResult(tools=[_described(it, plain) for it in offered.values()])

    async def call(
        self, request: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        """Answer tools/call."""
        stage = count(1)

        def progress(message: str) -> None:
            anyio.from_thread.run(request.session.report_progress, next(stage), None, message)

        try:
            result = await anyio.to_thread.run_sync(self._run, params, progress)
        except (TickproofError, OSError) as error:
            return _result(_bounded(error_document(as_user_error(error))), is_error=True)
        has_picture = any(isinstance(part, types.ImageContent) for part in result.content)
        if has_picture and self._wants_plain_pictures(request):
            return types.CallToolResult(content=result.content)
        return result

    def _wants_plain_pictures(self, request: ServerRequestContext[Any]) -> bool:
        """Whether a picture has to come without structured content."""
        client = request.session.client_params
        name = client.client_info.name if client else ""
        return self._plain_pictures or name.startswith(_DROP_PICTURES)

    def _offer(self) -> dict[str, Tool]:
        """The tools that TICKPROOF_TOKEN may use. A token that may grant tokens gets all."""
        if self._offered is not None:
            return self._offered
        try:
            with closing(Context()) as context:
                allowed = context.call("state")["token"]["operations"]
        except TickproofError:
            # The server may be restarting. A call will say what is wrong, and we ask again.
            return _restricted({name for name, op in declarations().items() if op.agent})
        everything = {tool.name: tool for tool in TOOLS}
        self._offered = everything if "token.grant" in allowed else _restricted(set(allowed))
        return self._offered

    def _run(
        self, params: types.CallToolRequestParams, progress: Callable[[str], None]
    ) -> types.CallToolResult:
        offered = self._offer()
        if (tool := offered.get(params.name)) is None:
            fix = suggest(params.name, offered, f"The tools are: {', '.join(offered)}.")
            raise BadInput(f"There is no tool `{params.name}`.", fix=fix, code="unknown_operation")
        operation, lab, args, names = tool.choose(params.arguments or {})
        context = Context(progress, lab or self._lab, for_model=True)
        with closing(context), respelling_fixes(names):

            def run(**extra: Path) -> Document:
                result = cast("Document", operation.run(context, args | extra))  # no tool streams
                return with_respelled_note(result, names)

            if not args.pop(PICTURE, False):
                return _result(_bounded(run()))
            with tempfile.TemporaryDirectory() as scratch:
                image = Path(scratch, "picture.png")
                document = run(**{PICTURE: image})
                del document[PICTURE]
                return _result(_bounded(document), png=image.read_bytes())


def _restricted(allowed: set[str]) -> dict[str, Tool]:
    if "probe.load" in allowed:
        allowed |= {"probe.new"}
    if "place" in allowed:
        allowed |= {"build"}
    tools = (tool.restricted_to(allowed) for tool in TOOLS)
    return {tool.name: tool for tool in tools if tool.actions}


def _described(tool: Tool, plain_pictures: bool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description(),
        input_schema=tool.input_schema(),
        # A client refuses a result with no structured content from a tool that has a schema.
        output_schema=None if plain_pictures and tool.draws else tool.output_schema(),
        annotations=types.ToolAnnotations(
            read_only_hint=not tool.writes,
            destructive_hint=tool.destroys,
            open_world_hint=tool.downloads,
        ),
    )


def _text(document: Document) -> str:
    return json.dumps(document, separators=(",", ":"))


def _bounded(document: Document) -> Document:
    """A result that has no pages but is too long goes to a file."""
    text = _text(document)
    if len(text) <= _MOST_CHARACTERS:
        return document
    with tempfile.NamedTemporaryFile(
        "w", prefix="tickproof-", suffix=".json", delete=False
    ) as file:
        file.write(text)
    return {
        "note": f"The result has {len(text):,} characters, so it is in a file. It begins as shown.",
        "file": file.name,
        "preview": text[:_PREVIEW_CHARACTERS],
        **({"receipt": document["receipt"]} if "receipt" in document else {}),
    }


def _result(
    document: Document, *, png: bytes | None = None, is_error: bool = False
) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=_text(document))]
    if png:
        data = base64.b64encode(png).decode()
        content.append(types.ImageContent(data=data, mime_type="image/png"))
    return types.CallToolResult(content=content, structured_content=document, is_error=is_error)


def _server(tools: Tools) -> Server[Any]:
    return Server(
        "tickproof",
        version=version("tickproof"),
        instructions=_INSTRUCTIONS,
        on_list_tools=tools.list,
        on_call_tool=tools.call,
    )


def serve_stdio(tools: Tools) -> None:
    """Serve one client on stdin and stdout, until it hangs up."""
    server = _server(tools)

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve)


def serve_http(tools: Tools, listener: socket.socket, token: str) -> None:
    """Serve the clients that present `token` at /mcp, until interrupted."""
    app = _server(tools).streamable_http_app(stateless_http=True)
    expected = f"Bearer {token}".encode()

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        given = dict(scope.get("headers", ())).get(b"authorization", b"")
        if scope["type"] == "lifespan" or hmac.compare_digest(given, expected):
            await app(scope, receive, send)
        else:
            error = {"error": "Send the header `Authorization: Bearer TOKEN`."}
            await JSONResponse(error, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    config = uvicorn.Config(guarded, log_level="warning", ws="none", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
