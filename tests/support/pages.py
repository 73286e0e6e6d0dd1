"""The manual's pages, and the code that they show."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    ROOT / "bridge/tickproof/cli/SKILL.md",
]

_FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Shown:
    """A command line, and the lines of output that the page shows under it."""

    line: str
    output: list[str]

    @property
    def words(self):
        return shlex.split(self.line, comments=True)


def blocks(page):
    """Each fenced block's language and text."""
    return _FENCE.findall(page.read_text("utf-8"))


def prose(page):
    """The page without its fenced blocks."""
    return _FENCE.sub("", page.read_text("utf-8"))


def commands(language, text):
    """The commands of an `sh` block, or those after `$` in a `console` block."""
    lines = [line for line in text.replace("\\\n", " ").splitlines() if line.strip()]
    if language == "sh":
        return [Shown(line, []) for line in lines if not line.startswith("#")]
    found = []
    for line in lines if language == "console" else []:
        if line.startswith("$ "):
            found.append(Shown(line.removeprefix("$ "), []))
        else:
            found[-1].output.append(line)
    return found
