"""Whether an evaluation was fair to the agent, and whether the agent kept to its limits."""

from collections.abc import Iterator

from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.formats.evaluation import AGENT, Evaluation, PreflightCheck
from tickproof.formats.run import EVALUATION, READY
from tickproof.tasks.agent_actions import AgentActions
from tickproof.tasks.run import TaskRun

_RECORD = Ref(EVALUATION)
_MOST_ERROR_CHARS = 300
_STATE = ("blocks", "entities", "pending", "order_hash", "operators", "frozen")


def check_preflight(found: list[PreflightCheck]) -> Check:
    """Give `preflight`. A required check that was skipped blocks."""
    builder = CheckBuilder("preflight")
    for each in found:
        if each.required and each.status != "pass":
            note = builder.fail if each.status == "fail" else builder.block
            note(f"Preflight, {each.name}: {each.reason}", _RECORD)
    if not found:
        builder.block("No preflight was run.", _RECORD)
    passed = sum(each.status == "pass" for each in found)
    return builder.check(f"{passed} of {counted(len(found), 'check')} passed.", _RECORD)


def check_record(record: Evaluation, *, opened: bool) -> Iterator[Check]:
    """Give `harness` and `preflight`: the evaluation was carried out, from end to end."""
    builder, fault = CheckBuilder("harness"), record.fault
    if fault and fault.of == "infrastructure":
        builder.block(fault.reason, _RECORD)
    elif not fault and opened and record.ending is None:
        builder.block("The agent's session was never ended by `eval` or `run close`.", _RECORD)
    elif not fault and not opened:
        builder.block("The evaluation has no run.", _RECORD)
    preflight = check_preflight(record.preflight)
    harness = builder.check("The harness carried the evaluation out.", _RECORD)
    yield from (preflight, harness) if record.preflight else (harness, preflight)


def check_fixture(record: Evaluation, analysis: TaskRun | None) -> Check:
    """Give `fixture`: the agent began on the ready state, and each restart was restored."""
    builder = CheckBuilder("fixture")
    if record.fault or analysis is None:
        builder.fail(record.fault.reason if record.fault else "There is no run.", _RECORD)
    else:
        _check_start(builder, analysis)
        _check_restarts(builder, analysis)
    return builder.check("The agent began on the ready state, and kept that world.", Ref(READY))


def _check_start(builder: CheckBuilder, analysis: TaskRun) -> None:
    keyframe = analysis.experiment.keyframe
    # The evaluator's `validate` is its last `observe` before it lets the agent in.
    observed = None
    for call in analysis.calls():
        if call.request.op == "token.grant":
            break
        if call.request.op == "observe" and call.result:
            observed = call.result.value
    if keyframe is None or observed is None:
        builder.block("The fixture was not validated before the agent began.", Ref(READY))
    elif differing := [key for key in _STATE if observed[key] != keyframe.data[key]]:
        reason = f"Before the agent began, the ready state had changed: {', '.join(differing)}."
        builder.fail(reason, analysis.log.index.ref(keyframe.seq))


def _check_restarts(builder: CheckBuilder, analysis: TaskRun) -> None:
    unrestored = None
    for event in analysis.events("session_start", "restore", "phase"):
        if event.type == "session_start":
            unrestored = event
        elif event.type == "restore" and event.data["verdict"] == "ok":
            unrestored = None
        if unrestored and event.phase != "restore":
            reason = "The server restarted, and no verified restore followed."
            builder.fail(reason, analysis.log.index.ref(unrestored.seq))
            return


def check_ending(record: Evaluation, actions: AgentActions) -> Check:
    """Give `agent_finished`: the agent ended by itself, within its limits."""
    builder, ending, limits = CheckBuilder("agent_finished"), record.ending, record.limits
    calls = list(actions.events("call"))
    grants = (it for it in actions.analysis.events("call") if it.data["op"] == "token.grant")
    began = next(grants, None)
    overran = began and calls and calls[-1].wall - began.wall > limits.seconds * 1000
    if ending and (ending.how == "time_limit" or (ending.how == "closed" and overran)):
        builder.fail(f"The agent passed its time limit of {limits.seconds:g} s.", _RECORD)
    refused = (it for it in actions.events("result") if it.data["error"] == "call_limit")
    if first := next(refused, None):
        builder.fail(f"The agent passed its limit of {limits.calls} calls.", actions.ref(first))
    if ending and ending.exit_code:
        builder.fail(f"The agent crashed: it exited with code {ending.exit_code}.", _RECORD)
    return builder.check(f"The agent ended in time, after {counted(len(calls), 'call')}.", _RECORD)


def hints(actions: AgentActions) -> Iterator[str]:
    """Name the likely causes of a failure that no flag shows."""
    if next(actions.events("call"), None) is None:
        yield (
            "The agent made no call at all, so it may not have been connected: "
            f"see {AGENT}/stderr.log, and check how its command finds the server."
        )
    latest = {event.data["name"]: event for event in actions.events("probe_load", "probe_unload")}
    for name, event in latest.items():
        if error := event.data.get("error"):
            yield f"The agent's probe {name} had failed with {error[:_MOST_ERROR_CHARS]}."
