"""OpenAI's Codex."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tickproof.acceptance.evaluation.perform.harnesses.base import Harness
from tickproof.acceptance.evaluation.perform.workspace import MCP_SERVER, Workspace
from tickproof.files import write_private

_OPENAI = "https://api.openai.com/v1"
_FEATURES_OFF = (
    # These contact hosts other than the model's.
    *("apps", "plugins", "remote_plugin", "api_key_model_discovery", "model_catalog_lookup"),
    *("daemon_auto_start", "daemon_updates"),
    # This would write the environment, with its secrets, to a file.
    "shell_snapshot",
    # This would spend the agent's time on an API that cannot be reached.
    "unbounded_connection_retries",
)


class Codex(Harness):
    """Codex reads no mcp.json, and hands a server only the variables that its config names."""

    program = "codex"
    package = "@openai/codex"
    keys = ("CODEX_API_KEY", "OPENAI_API_KEY")
    base_url = "OPENAI_BASE_URL"

    def arguments(self) -> list[str]:
        return ["exec", "--skip-git-repo-check", "--model", self.model]

    def configure(self, workspace: Workspace, environment: Mapping[str, str]) -> dict[str, str]:
        config = {
            "model_provider": "api",
            "model_providers.api": self._provider(environment),
            **({"model_reasoning_effort": self.effort} if self.effort else {}),
            "mcp_servers.tickproof": {
                **MCP_SERVER,
                "env_vars": [it for it in environment if it not in self.keys],
                "required": True,
                "default_tools_approval_mode": "approve",
                "startup_timeout_sec": 120,
                "tool_timeout_sec": 600,
            },
            "approval_policy": "never",
            # `tickproof` in its shell needs the lab's socket, and the trace beside the workspace.
            "sandbox_mode": "workspace-write",
            "sandbox_workspace_write.network_access": True,
            "sandbox_workspace_write.writable_roots": [str(workspace.root)],
            # A login shell would reset PATH, and by default no variable named *TOKEN* gets through.
            "allow_login_shell": False,
            "shell_environment_policy.ignore_default_excludes": True,
            "shell_environment_policy.exclude": self.keys,
            "web_search": "disabled",
            "check_for_update_on_startup": False,
            "analytics.enabled": False,
            "features": dict.fromkeys(_FEATURES_OFF, False),
        }
        write_private(_home(workspace) / "config.toml", "".join(_toml(config)))
        return {"CODEX_HOME": str(_home(workspace))}

    def transcript(self, workspace: Workspace) -> Path | None:
        # Names begin with the time, and any later ones are those of subagents.
        return min(_home(workspace).glob("sessions/**/rollout-*.jsonl"), default=None)

    def _provider(self, environment: Mapping[str, str]) -> dict[str, str]:
        provider = {"name": "API", "base_url": environment.get(self.base_url, _OPENAI)}
        keys = [name for name in self.keys if name in environment]
        if not keys and self.base_url in environment:
            return provider  # A server of the user's own may need no key.
        return provider | {"env_key": keys[0] if keys else "OPENAI_API_KEY"}


def _home(workspace: Workspace) -> Path:
    return workspace.home / ".codex"


def _toml(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Give a line for each value, under its dotted key. TOML spells these values as JSON does."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False)}\n"
