"""One lab on a bundled fixture, for many runs, and what comparators would read of a program."""

from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from tickproof import verify
from tickproof.fixtures import solution
from tickproof.fixtures.challenge import make_challenge
from tickproof.fixtures.fixture import Fixture, load_fixture
from tickproof.fixtures.initialise import init
from tickproof.fixtures.programs import load_program
from tickproof.fixtures.ready import validate
from tickproof.fixtures.world import up
from tickproof.formats.game_data import stack_sizes
from tickproof.labs import Lab

CHEST_SLOTS = 27


@dataclass
class Bench:
    fixture: Fixture
    lab: Lab

    @classmethod
    @contextmanager
    def of(cls, name, options):
        fixture = load_fixture(name)
        lab = up(fixture, name, options)
        try:
            yield cls(fixture, lab)
        finally:
            lab.down(remove=True)

    def operate(self, client):
        solution.operate(client, self.fixture.spec)

    def run(self, program, act=None):
        """Load a program or a public one's name, act (by default as the solution), and verify."""
        if isinstance(program, str):
            program = load_program(self.fixture, program)
        with self.lab.client() as client:
            init(self.lab, client, self.fixture, program)
            assert validate(self.lab, client).verdict == "READY"
            (act or self.operate)(client)
        return verify(self.lab.close_run().dir)

    def hold_to(self, design, seeds):
        """Check the public programs and some challenges against a model of the machine."""
        public = self.fixture.spec.programs
        programs = [load_program(self.fixture, each.name) for each in public]
        assert [design(program) for program in programs] == [each.result for each in public]
        for program in programs + [make_challenge(self.fixture, seed) for seed in seeds]:
            run = self.run(program)
            assert run.verdict == "pass", run.reason
            assert run.oracle.result() == design(program)


def fill_level(inventory):
    stacks = sum(Fraction(item.count, stack_sizes()[item.id]) for item in inventory.items)
    return 1 + int(14 * stacks / CHEST_SLOTS) if stacks else 0


def composter_level(program, name):
    return int(program.blocks[name].rstrip("]").partition("=")[2])
