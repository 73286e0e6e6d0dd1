"""The coding agent pi."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from tickproof.acceptance.evaluation.perform.harnesses.base import Harness
from tickproof.acceptance.evaluation.perform.workspace import Workspace
from tickproof.errors import BadInput
from tickproof.files import write_private

_OWN_API = ("anthropic", "google", "openai")
"""The providers that keep their API at another address. Any other is taken to be like OpenAI's."""
_OTHER_KEYS = {"anthropic": ("ANTHROPIC_OAUTH_TOKEN",), "google": ("GEMINI_API_KEY",)}


class Pi(Harness):
    """pi has no MCP client, so its model uses the `tickproof` command."""

    program = "pi"
    package = "@mariozechner/pi-coding-agent"

    @classmethod
    def chosen(cls, model: str | None, settings: Mapping[str, str]) -> Self:
        if model and "/" not in model.strip("/"):
            fix = f"Write it as PROVIDER/MODEL, such as openai/{model}."
            raise BadInput(f"The model `{model}` does not say whose key pi needs.", fix=fix)
        return super().chosen(model, settings)

    @property
    def keys(self) -> tuple[str, ...]:
        return self._variable("API_KEY"), *_OTHER_KEYS.get(self._provider, ())

    @property
    def base_url(self) -> str:
        return self._variable("BASE_URL")

    def arguments(self) -> list[str]:
        thinking = ["--thinking", self.effort] if self.effort else []
        return ["--print", "--model", self.model, *thinking]

    def configure(self, workspace: Workspace, environment: Mapping[str, str]) -> dict[str, str]:
        home = _home(workspace)
        if url := environment.get(self.base_url):
            providers = {self._provider: {"baseUrl": url, **self._declaration()}}
            write_private(home / "models.json", json.dumps({"providers": providers}))
        return {
            "PI_CODING_AGENT_DIR": str(home),
            "PI_CODING_AGENT_SESSION_DIR": str(home / "sessions"),
            "PI_OFFLINE": "1",  # No update check and no telemetry.
        }

    def transcript(self, workspace: Workspace) -> Path | None:
        return min(_home(workspace).glob("sessions/*.jsonl"), default=None)

    @property
    def _provider(self) -> str:
        return self.model.partition("/")[0]

    def _variable(self, ending: str) -> str:
        return f"{self._provider.upper().replace('-', '_')}_{ending}"

    def _declaration(self) -> dict[str, Any]:
        if self._provider in _OWN_API:
            return {}
        models = [{"id": self.model.partition("/")[2], "reasoning": bool(self.effort)}]
        # pi reads `apiKey` as a variable's name.
        return {"api": "openai-completions", "apiKey": self.keys[0], "models": models}


def _home(workspace: Workspace) -> Path:
    return workspace.home / ".pi"
