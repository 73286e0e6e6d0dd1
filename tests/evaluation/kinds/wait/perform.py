from tickproof.tasks.perform import TaskPerformer


def waits(ticks):
    return lambda client, _fixture: client.call("step", {"ticks": ticks})


def has_a_clock(shell):
    with shell.lab.client() as client:
        return f"It is tick {client.call('state').receipt.time}."


AGENTS = {"reference": waits(7), "impatient": waits(2), "overshoots": waits(9)}


class WaitPerformer(TaskPerformer):
    scripted_agents = AGENTS

    def preflight(self):
        return [has_a_clock]

    def token_scope(self):
        return {"operations": ["mark", "state", "step"]}

    def briefing(self, _lab, seed):
        return f"Let {seed} ticks pass."

    def follow_up(self, _lab, seed, out):
        out.mkdir()
        (out / "wanted.txt").write_text(str(seed))


PERFORMER = WaitPerformer
