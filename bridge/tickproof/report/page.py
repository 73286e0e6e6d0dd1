"""Putting a page's data, scripts and styles into one file."""

import html
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from string import Template
from typing import Any
from urllib.parse import quote, urlencode

from tickproof.errors import BadInput
from tickproof.files import write_atomic
from tickproof.formats.canonical import blank_tokens

VERSION = 1

_WEB = Path(__file__).with_name("web")


@dataclass(frozen=True)
class Link:
    """A way to another page."""

    label: str
    page: PurePath
    """Relative to the folder of the page that links to it."""
    pick: Mapping[str, str] = field(default_factory=dict)
    """What that page opens at."""

    def to_json(self) -> dict[str, str]:
        """Return the link as the page takes it."""
        fragment = f"#{urlencode(self.pick)}" if self.pick else ""
        return {"label": self.label, "href": href(self.page) + fragment}


def href(page: PurePath) -> str:
    """Spell a relative path as an address, so that no name can pass for a scheme."""
    return f"./{quote(page.as_posix())}"


def write_page(path: Path, data: Mapping[str, Any]) -> Path:
    """Write the page that shows `data`, whose `page` names the kind, and return its path."""
    headline = f"{data['verdict'].upper()} on {data['engine']}: {data['title']}"
    page = Template(_source("page.html")).substitute(
        headline=html.escape(blank_tokens(headline)),
        styles="\n".join(_source(path.name) for path in sorted(_WEB.glob("*.css"))),
        imports=json.dumps({"imports": _modules()}),
        data=_embedded({"version": VERSION, **data}),
    )
    try:
        write_atomic(path, page.encode(errors="xmlcharrefreplace"))
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror}.", fix="Choose another file with --out."
        ) from error
    return path


def _source(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _modules() -> dict[str, str]:
    """Map each module's name to its source, so that the browser links them with no bundler."""
    modules = {}
    for path in sorted(_WEB.glob("*.js")):
        # Nothing is relative to a data URL; the import map resolves bare names.
        source = _source(path.name).replace(' from "./', ' from "')
        modules[path.name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return modules


def _embedded(data: Mapping[str, Any]) -> str:
    # With no "<" in it, no text of a user's can end the script element.
    return blank_tokens(json.dumps(data, separators=(",", ":"))).replace("<", "\\u003c")
