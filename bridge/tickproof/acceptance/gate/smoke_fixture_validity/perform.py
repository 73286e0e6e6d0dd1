"""Uses the CLI, RCON and MCP once each, and measures the machine's timing."""

from tickproof.acceptance.gate import smoke_fixture_validity as names
from tickproof.acceptance.gate.context import GateContext, performs
from tickproof.acceptance.gate.smoke_fixture_validity.judge import calibrate
from tickproof.formats.gate import SOURCE
from tickproof.tasks.observe.agents.reference import Reference
from tickproof.tasks.run import TaskRun


@performs(names.NAME)
def perform(context: GateContext) -> None:
    """The press through MCP leaves the machine in motion, so it comes last."""
    out, spec, lab = context.out, context.fixture.spec, context.labs[SOURCE].name
    with context.run(SOURCE, names.RUN) as client:
        Reference(client, context.fixture).operate()
    out.attempt(names.CALIBRATION, lambda: calibrate(TaskRun.read(out.dir / names.RUN)))
    out.command(names.OFFLINE, "verify", out.dir / names.RUN, env={"PATH": "", "JAVA_HOME": ""})
    with context.run(SOURCE, names.SETUP_RUN):
        out.command(names.LAB_BOOT, "state", "--lab", lab, "--transport", "rcon")
        file, dimension = out.dir / names.READY, ("--dimension", spec.world.dimension)
        out.command(names.SNAPSHOT, "snapshot", "--out", file, *dimension, "--lab", lab)
        out.command(names.RESTORE, "restore", file, "--apply", "--clear", "--lab", lab)
        context.mcp(names.MCP_PRESS, "use", {"pos": spec.inputs[0].pos, "lab": lab})
