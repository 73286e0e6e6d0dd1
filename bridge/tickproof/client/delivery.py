"""Getting calls to the server once only, and learning what became of them."""

import threading
import time
import warnings
from collections.abc import Sequence

from tickproof.client.calls import Call, Outcome, Reply, read_response, record_of
from tickproof.client.connection import Connection
from tickproof.client.errors import OutcomeUnknown, Refused, Unreachable
from tickproof.client.pool import Pool
from tickproof.errors import Blocked
from tickproof.formats.trace import Trace, TraceSealed, call_record

_RECONNECT_SECONDS = 2.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 1.0

Outcomes = dict[str, Outcome]


class CallSender:
    """Sends calls, writes them into a trace, and resolves those whose reply was lost."""

    def __init__(self, pool: Pool, actor: str) -> None:
        self.round_trips = 0
        self._pool = pool
        self._actor = actor
        self._counting = threading.Lock()

    def deliver(self, calls: Sequence[Call], trace: Trace | None, deadline: float) -> list[Outcome]:
        """Send calls in one window, and return their outcomes in the same order.

        Raises:
            Unreachable: No connection could be made, so nothing was sent or traced.
        """
        outcomes: Outcomes = {}
        connection = self._pool.borrow()
        try:
            self._record_calls(calls, trace)
            try:
                self._exchange(connection, calls, outcomes, deadline)
            except OSError as error:
                self._resolve_rest(calls, outcomes, error, trace, deadline)
            finally:
                _record_outcomes(calls, outcomes, trace)
        finally:
            self._pool.give_back(connection)
        return [outcomes[call.id] for call in calls]

    def deliver_on(
        self, connection: Connection, call: Call, trace: Trace | None, deadline: float
    ) -> Outcome:
        """Send one call on this very connection. A lost reply is an `OSError`."""
        outcomes: Outcomes = {}
        self._record_calls([call], trace)
        try:
            self._exchange(connection, [call], outcomes, deadline)
        finally:
            _record_outcomes([call], outcomes, trace)
        return outcomes[call.id]

    def _record_calls(self, calls: Sequence[Call], trace: Trace | None) -> None:
        try:
            if trace:
                trace.append([call_record(c.id, c.op, c.args, actor=self._actor) for c in calls])
        except OSError as error:
            raise Blocked(
                f"The call was not sent, since the trace cannot be written: {error}",
                fix="Free some space on the disk, or make the trace writable.",
                code="trace_failed",
            ) from error

    def _exchange(
        self, connection: Connection, calls: Sequence[Call], outcomes: Outcomes, deadline: float
    ) -> None:
        with self._counting:
            self.round_trips += 1
        requests = {call.id: call.message for call in calls}
        try:
            for call_id, response in connection.exchange(requests, deadline):
                outcomes[call_id] = read_response(response)
        except BaseException:
            connection.close()
            raise

    def _resolve_rest(
        self,
        calls: Sequence[Call],
        outcomes: Outcomes,
        lost: OSError,
        trace: Trace | None,
        deadline: float,
    ) -> None:
        give_up = time.monotonic() + _RECONNECT_SECONDS
        # Last first, so that a late arrival cannot run after an earlier call was retired.
        for call in reversed(calls):
            if call.id not in outcomes:
                outcomes[call.id] = self._resolve(call, lost, trace, deadline, give_up)
                if not isinstance(outcomes[call.id], OutcomeUnknown):
                    give_up = time.monotonic() + _RECONNECT_SECONDS

    def _resolve(
        self, call: Call, lost: OSError, trace: Trace | None, deadline: float, give_up: float
    ) -> Outcome:
        """Ask about a call until `give_up`, or while it is running, until its own deadline."""
        pause, reason = _FIRST_PAUSE, "the server cannot be reached"
        while time.monotonic() < give_up:
            match self._ask_about(call, trace):
                case Reply(value={"status": "done", "reply": response}):
                    return read_response(response)
                case Reply(value={"status": "never_ran"}, receipt=receipt) if receipt.head:
                    # With the audit off, a restarted server would say so of any call.
                    return Unreachable(f"The {call.op} call never reached the server: {lost}")
                case Reply(value={"status": "running"}):
                    reason, give_up = "it is still running", deadline
                case Reply(value={"status": status}):
                    reason = f"the server knows only this of it: {status}"
                    break
                case Refused(code=code):
                    reason = f"the server will not say what became of it: {code}"
                    break
            time.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)
        message = f"The reply to {call.op} ({call.id}) was lost ({lost}), and {reason}."
        return OutcomeUnknown(message, call.id)

    def _ask_about(self, call: Call, trace: Trace | None) -> Outcome | None:
        question = Call.build("resolve", {"id": call.id})
        try:
            connection = self._pool.borrow()
            try:
                deadline = time.monotonic() + _RECONNECT_SECONDS
                return self.deliver_on(connection, question, trace, deadline)
            finally:
                self._pool.give_back(connection)
        except Refused as refusal:
            return refusal
        except (OSError, Blocked, TraceSealed):
            return None


def _record_outcomes(calls: Sequence[Call], outcomes: Outcomes, trace: Trace | None) -> None:
    """Trace whatever was learned, however the calls ended."""
    try:
        if trace:
            trace.append([record_of(call.id, outcomes.get(call.id)) for call in calls])
    except (OSError, TraceSealed) as error:
        # Raising would hide from the caller that the call ran.
        warnings.warn(f"A result is missing from the trace: {error}", stacklevel=1)
