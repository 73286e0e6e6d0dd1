"""Consent to Minecraft's EULA, which only the user can give."""

import os
import re
import sys
from pathlib import Path

from tickproof.errors import Blocked
from tickproof.files import write_atomic

EULA_URL = "https://aka.ms/MinecraftEULA"

_VARIABLE = "TICKPROOF_ACCEPT_EULA"


def require_consent(accepted: bool, server_dir: Path | None) -> None:
    """Return only if the user agrees: by option, variable, their own `eula.txt` or an answer."""
    if accepted or os.environ.get(_VARIABLE, "").lower() in {"1", "true", "yes"}:
        return
    if server_dir and _agreed_in(server_dir / "eula.txt"):
        return
    if _agrees_when_asked():
        os.environ[_VARIABLE] = "1"  # one answer holds for every lab of this command
        return
    raise Blocked(
        f"The real server runs only if you accept the Minecraft EULA ({EULA_URL}).",
        fix="Read it and pass --accept-eula, or use --engine sim, which needs no consent.",
        code="eula_required",
    )


def record_consent(server: Path) -> None:
    """Write the `eula.txt` that the game looks for."""
    write_atomic(server / "eula.txt", f"# The user accepted {EULA_URL}\neula=true\n")


def _agreed_in(file: Path) -> bool:
    text = file.read_text(encoding="latin-1") if file.is_file() else ""
    answers = re.findall(r"^[ \t]*eula[ \t]*=[ \t]*(.*)$", text, re.MULTILINE)
    return [answer.lower() for answer in answers[-1:]] == ["true"]


def _agrees_when_asked() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"Do you accept the Minecraft EULA ({EULA_URL})? [y/N]", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in {"y", "yes"}
