"""Fetch the real game's traces from their public source, and print the folder that holds them."""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

from tickproof.errors import TickproofError
from tickproof.files import write_atomic
from tickproof.home import cache
from tickproof.labs.downloads import fetch_pinned

PINS = json.loads(Path(__file__).with_name("corpus.json").read_bytes())

_SOURCE = f"https://raw.githubusercontent.com/Schem-at/Nucleation/{PINS['commit']}"
_FOLDERS = {
    ".json": ["crates/mc-tick/tests/traces"],
    ".snbt": [
        "crates/mc-tick/tests/corpus/structures",
        "tools/gametest/pack/data/nucleation/structure",
    ],
}
_USUAL = {"origin": [0, 100, 0], "actions": [], "entities": False, "tolerance": 0}


def fetch_corpus() -> Path:
    """Write each manifest and its files under `conformance/` in a folder, and return that."""
    corpus = cache() / "corpus"
    folder = corpus / "conformance"
    for part in ("structures", "traces"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, cases in PINS["manifests"].items():
        manifest = {"cases": [_fetch_case(case, folder) for case in cases]}
        write_atomic(folder / name, json.dumps(manifest, indent=1).encode())
    return corpus


def _fetch_case(case: dict[str, Any], folder: Path) -> dict[str, Any]:
    structure, trace = f"{case.get('structure', case['name'])}.snbt", f"{case['name']}.json"
    files = {"structure": f"structures/{structure}", "trace": f"traces/{trace}.gz"}
    write_atomic(folder / files["structure"], _download(structure))
    write_atomic(folder / files["trace"], gzip.compress(_download(trace), compresslevel=1))
    return _USUAL | case | files


def _download(name: str) -> bytes:
    urls = [f"{_SOURCE}/{folder}/{name}" for folder in _FOLDERS[Path(name).suffix]]
    return fetch_pinned(urls, PINS["sha256"][name]).path.read_bytes()


if __name__ == "__main__":
    try:
        print(fetch_corpus())
    except TickproofError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
