"""The server's operations, read from the same file that core checks calls against."""

from functools import cache

import msgspec

from tickproof import assets
from tickproof.operations.params import Param

_FENCE = Param("integer", "Refuse, untouched, if the world has moved past this revision.", min=0)


class Declaration(msgspec.Struct, frozen=True):
    """One entry of operations.json."""

    name: str
    group: str
    doc: str
    writes: bool
    agent: bool
    batch: bool
    returns: str
    params: dict[str, Param]

    def command_params(self) -> dict[str, Param]:
        """The parameters with the required ones positional, and the fence if it writes."""
        params = {
            name: msgspec.structs.replace(param, positional=param.required, forwarded=True)
            for name, param in self.params.items()
        }
        return {**params, "expect_revision": _FENCE} if self.writes else params


class _File(msgspec.Struct):
    operations: list[Declaration]


@cache
def declarations() -> dict[str, Declaration]:
    """Every server operation, by name."""
    file = msgspec.json.decode(assets.operations_file().read_bytes(), type=_File)
    return {declaration.name: declaration for declaration in file.operations}
