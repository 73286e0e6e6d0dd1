"""`eval --harness` with the real Codex and pi from npm, and a mock of a model on loopback."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.command_line import result
from tests.support.mock_model import KEY, mock_model
from tickproof.fixtures.fixture import load_fixture

NPM = shutil.which("npm")
PACKAGES = ("@openai/codex@0.177.3", "@mariozechner/pi-coding-agent@0.73.1")
PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
MODELS = {"codex": ("mock-1", "OPENAI"), "pi": ("mock/mock-1", "MOCK")}
ROM = "minecart-rom"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.skipif(NPM is None, reason="needs npm"),
]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    options = ("--prefix", folder, "--no-audit", "--no-fund", "--no-update-notifier")
    subprocess.run([NPM, "install", "--ignore-scripts", *options, *PACKAGES], check=True)
    return folder / "node_modules" / ".bin"


@pytest.fixture
def evaluate(programs, own_home, monkeypatch):
    def run(harness, moves, key=KEY, code=0):
        model, provider = MODELS[harness]
        with mock_model(moves) as mock:
            # A request for any other host would end at the mock too, as a stray.
            proxies = dict.fromkeys(PROXIES, mock.url) | {"NO_PROXY": "127.0.0.1"}
            api = {f"{provider}_BASE_URL": f"{mock.url}/v1", f"{provider}_API_KEY": key}
            for name, value in (proxies | api).items():
                monkeypatch.setenv(name, value)
            monkeypatch.delenv("CODEX_API_KEY", raising=False)
            monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
            options = ["--harness", harness, "--model", model, "--setting", "effort=low"]
            options += [word for name in proxies for word in ("--env", name)]
            done = result("eval", ROM, *options, "--time-limit", 400, code=code)
        assert mock.strays == []
        return done, mock.requests

    return run


def document(output):
    """The JSON in a tool's result, after any header that the harness adds."""
    text = output if isinstance(output, str) else "".join(it.get("text", "") for it in output)
    return json.JSONDecoder().raw_decode(text, text.index("{"))[0]


def answer_from(output):
    log = document(output)["observations"]
    return {"carts": [it["data"] for it in log if it["kind"] == "output"]}


def by_mcp(seen):
    fixture, tools = load_fixture(ROM), "mcp__tickproof."
    seen["picture"] = yield f"{tools}blocks", {"picture": True, "merge": True}
    seen["shell"] = yield "exec_command", {"cmd": "tickproof state --json", "yield_time_ms": 30000}
    carts = document((yield f"{tools}entities", {}))["total"]
    yield f"{tools}probe", {"action": "load", "code": fixture.file("Logger.java").read_text()}
    for _ in range(carts):
        yield f"{tools}use", {"pos": fixture.spec.inputs[0].pos}
        yield f"{tools}step", {"ticks": 24}
    log = yield f"{tools}probe", {"action": "read"}
    yield f"{tools}answer", {"answer": answer_from(log)}


def by_shell():
    def call(*words):
        return "bash", {"command": shlex.join(["tickproof", *map(str, words), "--json"])}

    fixture = load_fixture(ROM)
    carts = document((yield call("entities")))["total"]
    yield call("probe", "load", fixture.file("Logger.java"))
    for _ in range(carts):
        yield call("use", *fixture.spec.inputs[0].pos)
        yield call("step", 24)
    log = yield call("probe", "read")
    yield call("answer", json.dumps(answer_from(log)))


def assert_passed_and_joined(done, requests):
    assert (done["class"], done["driver"]["kind"]) == ("PASS", "model")
    assert done["transcript"]["joined"] >= len(requests) - 1
    assert done["transcript"]["unproven"] == 0
    files = (path for path in Path(done["dir"]).rglob("*") if path.is_file())
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
    assert result("verify", done["dir"], "--expect", done["digest"])["id"] == done["id"]


def test_codex_passes_by_mcp_sees_the_picture_and_can_use_the_command(evaluate):
    seen = {}
    done, requests = evaluate("codex", by_mcp(seen))
    assert "input_image" in [part["type"] for part in seen["picture"]]
    assert document(seen["shell"])["token"]["name"] == "agent"
    assert_passed_and_joined(done, requests)


def test_pi_passes_by_the_command(evaluate):
    done, requests = evaluate("pi", by_shell())
    assert requests[0]["reasoning_effort"] == "low"
    assert_passed_and_joined(done, requests)


@pytest.mark.parametrize("harness", MODELS)
def test_a_wrong_key_is_not_blamed_on_the_model(evaluate, harness):
    done, _ = evaluate(harness, by_shell(), key="a-key-that-is-wrong", code=3)
    assert (done["class"], done["score"]) == ("INFRA_ERROR", None)
    assert "Incorrect API key" in done["reason"]
