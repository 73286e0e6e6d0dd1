"""The `seal` check: the run's other files are those that its closing event signed."""

from typing import Any

import msgspec

from tickproof.errors import BadInput
from tickproof.evidence.audit import AuditLog
from tickproof.evidence.calls import TraceReader
from tickproof.evidence.checks import Check, CheckBuilder, Ref, counted
from tickproof.files import sha256_file
from tickproof.formats import run
from tickproof.formats.canonical import as_logged
from tickproof.formats.events import Event
from tickproof.formats.run import RunFolder

_JUDGED_BY = (run.INFO, run.SPEC, run.PROGRAM, run.READY, run.DRIVER, run.EVALUATION)
"""Files that a verdict rests on, and that may therefore not be added later."""


class _TraceEnd(msgspec.Struct):
    lines: int
    head: str


class Seal(msgspec.Struct):
    """What `run.close` was given."""

    version: int
    trace: _TraceEnd
    files: dict[str, str]


def check_seal(folder: RunFolder, log: AuditLog, trace: TraceReader) -> Check:
    """Compare the trace's end and every other file with the signed hashes."""
    builder = CheckBuilder("seal")
    if log.opening is None or log.closing is None:
        return Check("seal", "blocked", "The log has no closing event, so nothing is sealed.")
    try:
        seal = msgspec.convert(log.closing.data.get("seal"), Seal)
    except ValueError:
        return Check("seal", "blocked", "The run was closed without a seal.", (log.last,))
    if seal.version != run.VERSION:
        reason = f"The seal has format version {seal.version}, and only {run.VERSION} is known."
        return Check("seal", "blocked", reason, (log.last,))
    _check_files(builder, folder, seal, log.opening.data.get("inputs"))
    _check_identity(builder, folder, log.opening, trace)
    _check_trace(builder, trace, seal.trace)
    files = counted(len(seal.files), "other file")
    return builder.check(f"The trace and {files} are as signed.", log.last)


def _check_files(builder: CheckBuilder, folder: RunFolder, seal: Seal, inputs: Any) -> None:
    # Only names found in the folder are opened, so a seal cannot lead outside it.
    present = {as_logged(name): name for name in folder.sealable_files()}
    opened_with = inputs.get("files", inputs) if isinstance(inputs, dict) else None
    for name, sealed in seal.files.items():
        if name not in present:
            builder.block(f"{name} was sealed with the run, and is missing.", Ref(name))
        elif sha256_file(folder.dir / present[name]) != sealed:
            builder.fail(f"{name} was changed after the run closed.", Ref(name))
        elif isinstance(opened_with, dict) and opened_with.get(name, sealed) != sealed:
            builder.fail(f"{name} was changed while the run was open.", Ref(name))
    for name in present:
        if name not in seal.files and (name in _JUDGED_BY or name.startswith(f"{run.FOLLOW_UP}/")):
            builder.fail(f"{name} was added after the run closed.", Ref(name))


def _check_identity(
    builder: CheckBuilder, folder: RunFolder, opening: Event, trace: TraceReader
) -> None:
    try:
        info = folder.info()
    except BadInput as error:
        builder.block(error.message, Ref(run.INFO))
        return
    logged = (opening.data.get("run"), opening.data.get("instance"), opening.engine)
    if (info.id, info.instance, info.engine) != logged:
        reason = f"{run.INFO} names another run, server or engine than the log does."
        builder.fail(reason, Ref(run.INFO))
    if trace.run not in {None, info.id}:
        ref = Ref(run.TRACE, 1)
        builder.fail(f"{ref} begins the trace of another run.", ref)


def _check_trace(builder: CheckBuilder, trace: TraceReader, sealed: _TraceEnd) -> None:
    if trace.damage:
        reason = f"The trace cannot be followed to its sealed end. {trace.damage.reason}"
        builder.fail(reason, *trace.damage.refs)
    elif not trace.lines:
        builder.block(f"{run.TRACE} was sealed with the run, and is missing.", Ref(run.TRACE))
    elif trace.lines != sealed.lines:
        ref = Ref(run.TRACE, min(trace.lines, sealed.lines) + 1)
        counts = f"{counted(trace.lines, 'line')} where {sealed.lines:,} were sealed"
        builder.fail(f"The trace differs from {ref} on: it has {counts}.", ref)
    elif trace.head != sealed.head:
        ref = Ref(run.TRACE, trace.lines)
        builder.fail(f"{ref} is not the line that was sealed: the trace was changed.", ref)
