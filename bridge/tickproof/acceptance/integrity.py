"""The rules that hold for every bundle, and for the download that each one makes."""

from urllib.parse import urlsplit

from tickproof.acceptance.bundle import Bundle
from tickproof.evidence.checks import Check
from tickproof.evidence.rules import Missing, Unmet, require
from tickproof.formats.bundle import AFTER, BEFORE, FIXTURE, Manifest, Provenance
from tickproof.formats.canonical import blank_tokens


def hashes(bundle: Bundle) -> str:
    """Every file of the index lies inside the bundle and has the hash that is given there."""
    missing = None
    for name in bundle.index:
        try:
            bundle.verify_entry(name)
        except Missing as gap:  # A later file may fail, which says more.
            missing = missing or gap
    if missing:
        raise missing
    return f"{len(bundle.index):,} files lie inside the bundle and have the index's hashes."


def no_secrets(bundle: Bundle) -> None:
    """No file holds a token."""
    for name in bundle.index:
        text = bundle.verify_entry(name).read_text(encoding="latin-1")
        require(blank_tokens(text) == text, f"{name} holds a token.")


def inputs_unchanged(bundle: Bundle) -> None:
    """Code, tools, jars and inputs had the same hashes before and after."""
    before, after = (bundle.read(f"/{name}", Provenance) for name in (BEFORE, AFTER))
    for kind in ("code", "tools", "jars", "inputs"):
        was, now = getattr(before, kind), getattr(after, kind)
        if not was:
            raise Missing(f"{BEFORE} lists no {kind}.")
        for name in sorted(was.keys() | now.keys()):
            require(was.get(name) == now.get(name), f"{name}, of the {kind}, changed meanwhile.")
    for name, sha256 in before.inputs.items():
        if name.startswith(f"{FIXTURE}/"):
            require(bundle.sha256(f"/{name}") == sha256, f"{name} is not the file that was used.")


def require_live(manifest: Manifest) -> None:
    """Block on evidence that does not even claim to come from live servers."""
    if manifest.origin != "live":
        raise Missing(f"The origin is {manifest.origin!r}, not live servers.")


def check_digest(bundle: Bundle, expect: str) -> Check:
    """Compare the digest with the one that was printed when the bundle was made."""
    if bundle.digest == expect.lower():
        return Check("digest", "pass", "This is the bundle that was finished.")
    found = f"its digest is {bundle.digest}" if bundle.digest else "it has no index"
    return Check("digest", "fail", f"This is not the expected bundle: {found}.")


def cold_download(bundle: Bundle) -> str:
    """The world was downloaded past the cache, and has the hash that the spec pins."""
    url, world = bundle.printed("download")["url"], bundle.spec.world
    pins = {source.sha256 for source in (world.structure, world.archive) if source}
    if bundle.sha256("downloaded") not in pins:
        raise Unmet("The download does not have a hash that the spec pins.")
    if urlsplit(url or "").scheme not in {"http", "https"}:
        raise Missing("The world came from this machine's disk, which is no download.")
    loopback = urlsplit(url).hostname == "127.0.0.1"
    return f"The pinned world was downloaded from {'a loopback mirror' if loopback else url}."
