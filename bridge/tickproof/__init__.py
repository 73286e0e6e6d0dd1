"""Operate a Minecraft server from agents and tests, and prove what each call did.

The names exported here are the public API; docs/python.md describes them.
"""

from typing import TYPE_CHECKING

from tickproof.lazy import lazy_exports

if TYPE_CHECKING:
    from tickproof.api.aio import AsyncBridge, async_connect, async_lab
    from tickproof.api.base import Result
    from tickproof.api.blocking import Bridge, connect, lab
    from tickproof.client import Gap, OutcomeUnknown, Refused, Unreachable
    from tickproof.errors import BadInput, Blocked, TickproofError
    from tickproof.formats.receipt import Receipt
    from tickproof.tasks.verification import Verification, verify
    from tickproof.testing.cells import BlockState
    from tickproof.testing.expecting import ExpectationFailed
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "tickproof.api.aio": ["AsyncBridge", "async_connect", "async_lab"],
            "tickproof.api.base": ["Result"],
            "tickproof.api.blocking": ["Bridge", "connect", "lab"],
            "tickproof.client": ["Gap", "OutcomeUnknown", "Refused", "Unreachable"],
            "tickproof.errors": ["BadInput", "Blocked", "TickproofError"],
            "tickproof.tasks.verification": ["Verification", "verify"],
            "tickproof.formats.receipt": ["Receipt"],
            "tickproof.testing.cells": ["BlockState"],
            "tickproof.testing.expecting": ["ExpectationFailed"],
        },
    )

__all__ = [
    "AsyncBridge",
    "BadInput",
    "BlockState",
    "Blocked",
    "Bridge",
    "ExpectationFailed",
    "Gap",
    "OutcomeUnknown",
    "Receipt",
    "Refused",
    "Result",
    "TickproofError",
    "Unreachable",
    "Verification",
    "async_connect",
    "async_lab",
    "connect",
    "lab",
    "verify",
]
