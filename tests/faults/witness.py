"""The three promises that hold under any fault, checked from outside the product."""

import hashlib
import json
import uuid
from collections import Counter

from tickproof import verify
from tickproof.client import OutcomeUnknown, Refused, Unreachable
from tickproof.formats.audit import read_audit
from tickproof.formats.receipt import Receipt

_OURS = "say witnessed-"


class Witness:
    """Notes what clients are told, in any thread. Calls that go round the trace need no run."""

    def __init__(self, lab, *, in_run=True, whole_log=False):
        self.lab = lab
        self.receipts = []
        self.ran = set()
        self.never_ran = set()
        with lab.client() as client:
            self._first_seq = 1 if whole_log else client.call("state").receipt.last_seq + 1
        self.run_dir = lab.open_run() if in_run else None

    @staticmethod
    def command():
        """A command unlike any other, so that a second run shows even under another call id."""
        return f"{_OURS}{uuid.uuid4()}"

    def write(self, client):
        """Run such a command, and return the reply or the error."""
        command = self.command()
        try:
            outcome = client.call("cmd", {"command": command})
        except (Refused, Unreachable, OutcomeUnknown) as error:
            outcome = error
        if isinstance(outcome, Unreachable):
            self.never_ran.add(command)
        elif not isinstance(outcome, Exception):
            self.ran.add(command)
        return self.saw(outcome)

    def saw(self, outcome):
        """Note the receipt, if any, of a reply, a refusal or a JSON document that holds one."""
        if isinstance(outcome, dict):
            if receipt := outcome.get("receipt"):
                self.receipts.append(Receipt.from_json(receipt))
        elif receipt := getattr(outcome, "receipt", None):
            self.receipts.append(receipt)
        return outcome

    def check(self, *, damaged):
        """Close the run, if it is open, and hold the lab's log and the run to the promises."""
        if self.lab.run_dir:
            self.lab.close_run()
        self.check_log()
        verification = verify(self.run_dir)
        assert (verification.verdict != "pass") == damaged, verification.reason
        return verification

    def check_log(self):
        """Every receipt is in the log, and no call ran twice."""
        lines = read_audit(self.lab.dir / "audit", self._first_seq)
        whole = ((json.loads(line), line[:-1]) for line in lines if line.endswith(b"\n"))
        log = {it["seq"]: (it, line) for it, line in whole if it["seq"] >= self._first_seq}
        for receipt in self.receipts:
            assert receipt.last_seq in log, f"{receipt} is not in the log"
            (call, _), (_, last_line) = log[receipt.first_seq], log[receipt.last_seq]
            found = (call["data"].get("id"), hashlib.sha256(last_line).hexdigest())
            assert found == (receipt.call, receipt.head), f"{receipt} is not in the log"

        def data_of(kind):
            return (event["data"] for event, _ in log.values() if event["type"] == kind)

        calls = Counter((data["token"], data["id"]) for data in data_of("call"))
        commands = Counter(data["command"] for data in data_of("command"))
        ours = {text: count for text, count in commands.items() if text.startswith(_OURS)}
        assert not [key for key, count in (calls | Counter(ours)).items() if count > 1], "ran twice"
        assert self.ran <= ours.keys(), "a call with a reply did not run"
        assert not self.never_ran & ours.keys(), "a call ran that was said not to have"
