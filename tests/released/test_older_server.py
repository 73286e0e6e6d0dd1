"""A server that was started before an upgrade refuses what is new, and the user is told why."""

import pytest

from tickproof.client import Refused
from tickproof.operations import catalog
from tickproof.operations.context import Context


def test_an_argument_that_the_server_lacks_leads_to_a_restart(plot):
    class NewerBridge(Context):
        def call(self, op, args):
            return plot.call(op, **args, added_later=1)

    with pytest.raises(Refused, match="earlier Tickproof") as refusal:
        catalog.find("freeze").run(NewerBridge(), {})
    assert "added_later" in refusal.value.message
