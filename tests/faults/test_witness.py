"""The checker that the other tests rely on can fail."""

from dataclasses import replace

import pytest


@pytest.mark.parametrize("change", [{"head": "0" * 64}, {"last_seq": 10**12}, {"call": "other"}])
def test_a_receipt_that_is_not_in_the_log(plot, witness, change):
    witness.receipts.append(replace(witness.write(plot.client).receipt, **change))
    with pytest.raises(AssertionError, match="not in the log"):
        witness.check(damaged=False)


def test_a_command_that_ran_twice(plot, witness):
    plot.client.pipeline([("cmd", {"command": witness.command()})] * 2)
    with pytest.raises(AssertionError, match="ran twice"):
        witness.check(damaged=False)


def test_a_run_that_passes_though_it_should_be_damaged(plot, witness):
    witness.write(plot.client)
    with pytest.raises(AssertionError, match="checks pass"):
        witness.check(damaged=True)
