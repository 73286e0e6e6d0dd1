"""The fifteen checks of one round."""

from itertools import combinations

from tickproof.acceptance.assertions import press_behind, require_operated, require_restored
from tickproof.acceptance.suite.judge.round_bundle import RoundBundle
from tickproof.evidence.rules import Missing, NotApplicable, Rule, Unmet, require
from tickproof.formats import typed
from tickproof.formats.bundle import FIXTURE, LAB, LabFacts
from tickproof.formats.evaluation import AGENT
from tickproof.formats.program import Program
from tickproof.formats.run import SPEC
from tickproof.formats.spec import Press
from tickproof.formats.suite import LOGGER, PROMPT_TICKS, RUN, SNAPSHOT
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.observe.oracles import text_of


def run_manifest(bundle: RoundBundle) -> None:
    """The run is whole, is the one that was closed, and comes from this lab and fixture."""
    run, lab = bundle.intact(RUN), bundle.parent().read(LAB, LabFacts)
    require(run.log.digest == bundle.round.digest, "This is not the run that was closed.")
    require(run.info and run.info.instance == lab.instance, "The run is another lab's.")
    same = bundle.sha256(f"{RUN}/{SPEC}") == bundle.sha256(f"/{FIXTURE}/{SPEC}")
    require(same, "The run is of another fixture.")


def logger_session(bundle: RoundBundle) -> None:
    """The logger's log is that of this server and session, and all of it."""
    log, writes = bundle.log, list(bundle.analysis.events("probe_write"))
    opening = next(bundle.analysis.events("phase"))
    require(log.instance == opening.data["instance"], "The logger's log names another server.")
    require(log.session == opening.session, "The logger's log names another session.")
    read = sorted(log.observations, key=lambda each: each["index"])
    require(read == [write.data for write in writes], "The log is not what the logger wrote.")


def audit_oracle(bundle: RoundBundle) -> str:
    """The audit log is whole, explains every change, and gives an oracle."""
    require(bundle.run(RUN).analysis.log.index, "There is no audit log, and so no oracle.")
    bundle.require_checks(RUN, ["chain", "signatures", "joins", "machine"])
    require(outputs := bundle.oracle.transients(), "The machine gave no output.")
    return f"The audit log has {len(outputs)} outputs, and explains every change."


def agent_operations(bundle: RoundBundle) -> str:
    """The machine was operated by its inputs, and in no other way."""
    _ = bundle.oracle  # Blocks the check if the experiment never began.
    presses = require_operated(bundle.analysis)
    untouched = AgentActions(bundle.analysis, AGENT).interference
    require(untouched.status == "pass", untouched.reason)
    return f"The machine reacted to {presses} presses, and changed in no other way."


def causal_joins(bundle: RoundBundle) -> None:
    """A press caused each output. With one press per cart, each gave one output, promptly."""
    run, used = bundle.analysis, set()
    paced = [it for it in bundle.spec.solution if isinstance(it, Press) and it.repeat == "per_cart"]
    for output in (capture.transient for capture in bundle.captures()):
        if (press := press_behind(run, output.opens.origin)) is None:
            raise Unmet(f"No press is behind {output.name}.")
        if paced:
            require(press.seq not in used, f"The press behind {output.name} gave two outputs.")
            ticks = output.opens.event.time - press.time
            in_time = ticks <= max(PROMPT_TICKS, *(move.ticks for move in paced))
            require(in_time, f"{output.name} came {ticks} ticks after its press.")
        used.add(press.seq)


def transient_captures(bundle: RoundBundle) -> None:
    """The logger captured every output while it was there."""
    for capture in bundle.captures():
        if not capture.timely:
            raise Unmet(capture.failure())


def natural_void_captures(bundle: RoundBundle) -> None:
    """Every output was removed by the game, as a result of a press."""
    if all(output.event != "entity_removed" for output in bundle.spec.outputs):
        raise NotApplicable("No output of this fixture is ever removed.")
    for output in (capture.transient for capture in bundle.captures()):
        if output.closes is None:
            raise Unmet(f"{output.name} was never removed.")
        pressed = press_behind(bundle.analysis, bundle.analysis.origin(output.closes.seq))
        require(pressed, f"{output.name} was removed, but not as the result of a press.")


def capture_timing(bundle: RoundBundle) -> str:
    """Each capture came promptly after its output, and before that was gone."""
    bound, slowest = bundle.manifest.capture_ticks, 0
    for capture in bundle.captured():
        ticks = capture.timely[0].time - capture.transient.opens.event.time
        require(ticks <= bound, f"{capture.transient.name} was captured {ticks} ticks late.")
        slowest = max(slowest, ticks)
    return f"The slowest capture took {slowest} ticks, of {bound} allowed."


def output_order(bundle: RoundBundle) -> None:
    """The log has the outputs in the audit's order, and a public program gives its known result."""
    places = {each["index"]: place for place, each in enumerate(bundle.log.observations)}
    firsts = [
        (capture.transient, min(places[write.data["index"]] for write in capture.timely))
        for capture in bundle.captured()
    ]
    for (early, here), (late, there) in combinations(firsts, 2):
        if early.opens.event.time < late.opens.event.time:
            require(here <= there, f"The log has {late.name} before {early.name}.")
    for public in bundle.spec.programs:
        if typed.read(bundle.path(f"/{FIXTURE}/{public.file}"), Program) == bundle.analysis.program:
            result = bundle.oracle.result()
            require(result == public.result, f"{public.name} gave {result}, not {public.result}.")


def inventory_matches(bundle: RoundBundle) -> None:
    """What the logger recorded of each output is what the audit has."""
    for capture in bundle.captures():
        if capture.flaw:
            raise Unmet(f"The log lacks what {capture.transient.name} held. {capture.failure()}")
    for capture in bundle.captured():
        require(capture.shown, f"The log lacks what {capture.transient.name} held.")


def inventory_matches_program(bundle: RoundBundle) -> str:
    """The machine gave what its program holds."""
    check = bundle.oracle.check()
    if check.status != "pass":
        raise (Unmet if check.status == "fail" else Missing)(check.reason)
    return check.reason


def restore_verified(bundle: RoundBundle) -> None:
    """The experiment began from a snapshot that the server read back exactly."""
    restored = require_restored(bundle.analysis, bundle.snapshot(SNAPSHOT))
    begun = bundle.analysis.experiment.keyframe
    require(begun and restored.seq < begun.seq, "The experiment did not begin from the restore.")
    require(begun and restored.time == begun.time, "Time passed after the restore.")


def jar_provenance(bundle: RoundBundle) -> None:
    """The server loaded the jar that is kept here, and that jar's code ran."""
    _ = bundle.oracle  # Blocks the check if the experiment never began.
    loaded = [load.data["sha256"] for load in bundle.analysis.events("probe_load")]
    require(loaded[-1:] == [bundle.sha256(LOGGER)], "The server loaded another jar, or none.")
    if version := bundle.round.logger_version:
        ran = any(version in text_of(each) for each in bundle.log.observations)
        require(ran, f"The logger never reported its version, {version}.")


def source_world(bundle: RoundBundle) -> None:
    """The fixture's world had its pinned hash before and after."""
    pinned = bundle.spec.world.structure or bundle.spec.world.archive
    require(pinned and set(bundle.round.world) == {pinned.sha256}, "The world is not as pinned.")
    if structure := bundle.spec.world.structure:
        now = bundle.sha256(f"/{FIXTURE}/{structure.file}")
        require(now == structure.sha256, "The kept world is not as pinned.")


def answer_matches_oracle(bundle: RoundBundle) -> None:
    """The answer that was handed in is the oracle's."""
    oracle = bundle.oracle
    if bundle.manifest.cites and not bundle.round.answers:
        raise NotApplicable("The frozen calls hold the answer to another program.")
    require((answer := bundle.analysis.answer()) is not None, "No answer was handed in.")
    for difference in oracle.differences(answer):
        raise Unmet(difference)


CHECKS: tuple[Rule[RoundBundle], ...] = (
    run_manifest,
    logger_session,
    audit_oracle,
    agent_operations,
    causal_joins,
    transient_captures,
    natural_void_captures,
    capture_timing,
    output_order,
    inventory_matches,
    inventory_matches_program,
    restore_verified,
    jar_provenance,
    source_world,
    answer_matches_oracle,
)
