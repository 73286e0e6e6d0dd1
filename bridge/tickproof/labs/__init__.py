"""Labs: named servers that outlive a command, each with its own world, ports and runs."""

from typing import TYPE_CHECKING

from tickproof.lazy import lazy_exports

if TYPE_CHECKING:
    from tickproof.labs.lab import Lab, find_lab, list_labs
    from tickproof.labs.options import LabOptions
    from tickproof.labs.runs import ClosedRun
    from tickproof.labs.starting import attach_lab, start_lab
else:
    # The wheel's build imports the toolchain from here, before any dependency is installed.
    __getattr__ = lazy_exports(
        __name__,
        {
            "tickproof.labs.lab": ["Lab", "find_lab", "list_labs"],
            "tickproof.labs.options": ["LabOptions"],
            "tickproof.labs.runs": ["ClosedRun"],
            "tickproof.labs.starting": ["attach_lab", "start_lab"],
        },
    )

__all__ = ["ClosedRun", "Lab", "LabOptions", "attach_lab", "find_lab", "list_labs", "start_lab"]
