"""Read the Minecart ROM through MCP, as an agent's harness would: python mcp_client.py"""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

SERVER = StdioServerParameters(
    command=sys.executable, args=["-m", "tickproof", "mcp"], env=dict(os.environ)
)


async def main():
    """Pop each cart, and ask the audit log which call did it."""
    async with Client(SERVER) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, {"lab": "example", **arguments})
            if result.is_error:
                raise RuntimeError(result.structured_content["error"]["message"])
            return result.structured_content

        await call("lab", action="up", fixture="minecart-rom")
        try:
            await call("lab", action="init", program="three-carts")
            while (await call("entities", type="chest_minecart"))["total"]:
                await call("use", pos=[11, -54, -23])
                popped = (await call("step", ticks=20, until="entity_exit"))["event"]
                cause = await call("why", seq=popped["seq"])
                print(popped["data"]["items"], "popped by call", cause["call"])
                await call("step", ticks=200, until="rest")
        finally:
            await call("lab", action="down")


asyncio.run(main())
