"""The `doctor` command."""

from pathlib import Path
from typing import Annotated

from tickproof.operations.context import Context
from tickproof.operations.display import Document, Lines
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


def _show(result: Document) -> Lines:
    for check in result["checks"]:
        first, *more = f"{check['detail']}\n{check['fix']}".splitlines()
        yield f"{check['status']:<7}{check['check']:<7} {first}"
        yield from (f"{'':<15}{line}" for line in more)


@operation(
    "doctor",
    group="start",
    writes=False,
    examples=["doctor", "doctor --server-dir ~/fabric-server"],
    show=_show,
)
def doctor(
    _context: Context,
    *,
    java: Annotated[Path | None, Arg("A Java to check instead of the one that is found.")] = None,
    server_dir: Annotated[Path | None, Arg("A Fabric server to check the mod against.")] = None,
    docker: Annotated[bool, Arg("Also check what the container engine needs.")] = False,
) -> Annotated[Document, returns(verdict="string", checks="object[]")]:
    """Check this machine, and that the mod fits each real server on it.

    Every class, member and mixin target that the mod needs and a server lacks is listed by name.
    """
    from tickproof.labs.checkup import examine

    checks = [
        {
            "check": it.name,
            "status": it.status.replace("pass", "ok"),
            "detail": it.reason,
            "fix": it.fix,
        }
        for it in examine(java, server_dir, docker=docker)
    ]
    failed = any(check["status"] == "fail" for check in checks)
    return {"verdict": "fail" if failed else "pass", "checks": checks}
