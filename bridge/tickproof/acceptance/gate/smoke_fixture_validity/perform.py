"""Goes once through each door as a user would, and measures the machine's timing."""

from tickproof.acceptance.gate.context import GateContext
from tickproof.acceptance.gate.smoke_fixture_validity.judge import calibrate
from tickproof.formats.gate import SOURCE
from tickproof.tasks.observe.agents.reference import Reference
from tickproof.tasks.run import TaskRun


def perform(context: GateContext) -> None:
    """The press through MCP leaves the machine in motion, so it comes last."""
    out, spec, lab = context.out, context.fixture.spec, context.labs[SOURCE].name
    with context.run(SOURCE, "run") as client:
        Reference(client, context.fixture).operate()
    out.attempt("calibration", lambda: calibrate(TaskRun.read(out.dir / "run")))
    out.command("smoke_offline", "verify", out.dir / "run", env={"PATH": "", "JAVA_HOME": ""})
    with context.run(SOURCE, "setup"):
        out.command("lab_boot", "state", "--lab", lab, "--transport", "rcon")
        file, dimension = out.dir / "ready.jsonl", spec.world.dimension
        out.command("snapshot", "snapshot", "--out", file, "--dimension", dimension, "--lab", lab)
        out.command("restore", "restore", file, "--apply", "--clear", "--lab", lab)
        context.mcp("fake_player_mcp", "use", {"pos": spec.inputs[0].pos, "lab": lab})
