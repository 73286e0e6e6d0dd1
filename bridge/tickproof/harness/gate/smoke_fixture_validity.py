"""Goes once through each door as a user would, and measures the machine's timing."""

from tickproof.evidence import analyse
from tickproof.evidence.gate.smoke_fixture_validity import calibrate
from tickproof.formats.gate import SOURCE
from tickproof.harness.agents.reference import Reference
from tickproof.harness.gate.bench import Bench


def perform(bench: Bench) -> None:
    """The press through MCP leaves the machine in motion, so it comes last."""
    out, spec, lab = bench.out, bench.fixture.spec, bench.labs[SOURCE].name
    with bench.run(SOURCE, "run") as client:
        Reference(client, bench.fixture).operate()
    out.attempt("calibration", lambda: calibrate(analyse(out.dir / "run")))
    out.command("smoke_offline", "verify", out.dir / "run", env={"PATH": "", "JAVA_HOME": ""})
    with bench.run(SOURCE, "setup"):
        out.command("lab_boot", "state", "--lab", lab, "--transport", "rcon")
        file, dimension = out.dir / "ready.jsonl", spec.world.dimension
        out.command("snapshot", "snapshot", "--out", file, "--dimension", dimension, "--lab", lab)
        out.command("restore", "restore", file, "--apply", "--clear", "--lab", lab)
        bench.mcp("fake_player_mcp", "use", {"pos": spec.inputs[0].pos, "lab": lab})
