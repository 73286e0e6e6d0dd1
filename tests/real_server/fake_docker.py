"""The part of Docker's HTTP API that the container engine uses. A container is a local process."""

import json
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tickproof.labs.toolchain import find_java


class Container:
    def __init__(self, config):
        self.config = config
        self.process = None
        self.listened_on = None

    def start(self):
        mounts = {mount["Target"]: mount["Source"] for mount in self.config["HostConfig"]["Mounts"]}
        folder = Path(mounts[self.config["WorkingDir"]])
        # There is no network namespace here, so the server is kept on loopback.
        files = [folder / "server.properties", folder / "tickproof" / "config.json"]
        self.listened_on = ["0.0.0.0" in file.read_text() for file in files]
        for file in files:
            file.write_text(file.read_text().replace("0.0.0.0", "127.0.0.1"))
        log = f"'{mounts['/server.log']}'"
        entrypoint = [part.replace("/server.log", log) for part in self.config["Entrypoint"]]
        program, *arguments = self.config["Cmd"]
        command = [*entrypoint, find_java().home / "bin" / program, *arguments]
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL)

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(30)

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None


class FakeDocker(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.created = []
        self.containers = {}

    def answer(self, method, path, query, body):
        match method, path:
            case "GET", ["version"]:
                return {"ApiVersion": "1.47", "Version": "28.0.0"}
            case "GET", ["images", *_]:
                return {"Id": "image", "RepoDigests": ["stand-in@sha256:0123"]}
            case "GET", ["containers", "json"]:
                [label] = json.loads(query["filters"][0])["label"]
                labelled = dict([label.split("=")]).items()
                found = self.containers.items()
                return [{"Id": id_} for id_, c in found if labelled <= c.config["Labels"].items()]
            case "POST", ["containers", "create"]:
                self.created.append(Container(json.loads(body)))
                self.containers[f"c{len(self.created)}"] = self.created[-1]
                return {"Id": f"c{len(self.created)}"}
            case _, ["containers", id_, *action] if id_ in self.containers:
                return self._act(id_, action)
        return None

    def _act(self, id_, action):
        container = self.containers[id_]
        match action:
            case ["start"]:
                container.start()
            case ["wait"]:
                container.process.wait(30)
            case ["stop"]:
                container.stop()
            case []:
                del self.containers[id_]
        return {"Id": id_, "State": {"Running": container.running}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        path = [part for part in url.path.split("/") if part and not part.startswith("v1.")]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(self.command, path, parse_qs(url.query), body)
        self.send_response(404 if answer is None else 200)
        self.end_headers()
        self.wfile.write(
            json.dumps({"message": "not found"} if answer is None else answer).encode()
        )

    do_POST = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def fake_docker():
    with FakeDocker() as docker:
        threading.Thread(target=docker.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield docker
        finally:
            docker.shutdown()
            for container in docker.created:
                container.stop()
