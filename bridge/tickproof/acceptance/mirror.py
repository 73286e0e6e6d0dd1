"""Downloading a fixture's world past the cache, from its URL or from a loopback mirror."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tickproof.acceptance.bundle_writer import BundleWriter
from tickproof.fixtures.fixture import Fixture
from tickproof.fixtures.world import fetch
from tickproof.labs.downloads import cached_path, fetch_pinned

_POLL_SECONDS = 0.01


@contextmanager
def mirror_of(content: bytes) -> Iterator[str]:
    """Serve these bytes under any name, on a free loopback port, and give the URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            """Keep the terminal for progress."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def download_cold(out: BundleWriter, fixture: Fixture, engine: str) -> None:
    """Download the world past the cache, and keep it. `sim` uses a mirror, to work offline."""
    archive = fixture.spec.world.archive
    if archive and engine != "sim":
        sha256 = archive.sha256
        got = out.attempt("download", fetch, fixture, "archive", cold=True)
    else:
        world = fetch(fixture)
        sha256 = world.sha256
        with mirror_of(world.path.read_bytes()) as url:
            got = out.attempt("download", fetch_pinned, [], sha256, cold=True, mirrors=[url])
    if got:
        shutil.copyfile(cached_path(sha256), out.dir / "downloaded")
