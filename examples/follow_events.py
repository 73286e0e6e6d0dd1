"""With asyncio: hear of a cart's fall into the void while the world steps, and ask why it fell."""

import asyncio

import tickproof


async def main() -> None:
    """Press once, and follow the chain of causes back from the cart's removal."""
    async with tickproof.async_lab("minecart-rom") as lab:
        async with lab.subscribe(["entity_removed"]) as removals:
            press = await lab.use(11, -54, -23)
            removal, _ = await asyncio.gather(removals.next(timeout=60), lab.step(200))

        why = await lab.why(removal["seq"])
        print(" <- ".join(event["type"] for event in why["chain"]))
        print(f"caused by the press: {why['call'] == press.receipt.call}")


asyncio.run(main())
