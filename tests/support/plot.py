"""A chunk to experiment in, on any engine."""

import json
from dataclasses import dataclass

from tickproof.client import Client, Refused
from tickproof.formats.audit import read_audit
from tickproof.labs import Lab

# Away from the platform that the real game puts at the origin of a void world.
CORNER, OPPOSITE = (96, 0, 96), (111, 15, 111)
SPOT = (100, 1, 100)
"""Within the operator's reach."""
OPERATOR = {"name": "Tester", "pos": (100.5, 1, 102.5), "yaw": 180, "pitch": 0}
CART = "minecraft:chest_minecart"
WATCH = {
    "regions": [{"name": "plot", "corner": CORNER, "opposite": OPPOSITE}],
    "entity_types": [CART],
}
AROUND = {"corner": (80, 0, 80), "opposite": (127, 0, 127)}


def at(pos, dx=0, dy=0, dz=0):
    return (pos[0] + dx, pos[1] + dy, pos[2] + dz)


def words(pos):
    return " ".join(map(str, pos))


@dataclass
class Plot:
    lab: Lab
    client: Client

    @classmethod
    def cleared(cls, lab, client):
        if lab.run_dir:
            lab.close_run()
        plot = cls(lab, client)
        state = plot.call("state")
        if state["run"]:
            plot.call("run.close")
        if state["phase"] != "ready" and not state["run"]:
            plot.call("phase", phase="ready")
        plot.call("load", **AROUND)
        players = plot.call("players")["players"]
        client.batch(
            [
                ("freeze", {}),
                ("watch", WATCH),
                ("cmd", {"command": f"fill {words(CORNER)} {words(OPPOSITE)} air strict"}),
                ("discard", {"types": [CART, "minecraft:minecart", "minecraft:item"]}),
                *(
                    ("operator.remove", {"operator": player["name"]})
                    for player in players
                    if player["kind"] == "operator"
                ),
                ("operator.spawn", OPERATOR),
            ]
        )
        plot.call("step", ticks=100, until="rest")
        return plot

    def call(self, op, /, **args):
        """Run an operation and return its value."""
        return self.client.call(op, args).value

    def refusal(self, op, /, **args):
        """Run an operation that must be refused, and return the refusal."""
        try:
            reply = self.client.call(op, args)
        except Refused as refusal:
            return refusal
        raise AssertionError(f"{op} was not refused, and gave {reply.value}")

    def cmd(self, command):
        return self.call("cmd", command=command)

    def place(self, blocks, mode="silent"):
        """Place a mapping of positions to block states."""
        listed = [{"pos": pos, "state": state} for pos, state in blocks.items()]
        return self.call("place", blocks=listed, mode=mode)

    def block(self, pos):
        palette = self.call("blocks", corner=pos, opposite=pos)["palette"]
        return palette[0] if palette else "minecraft:air"

    def cart(self, pos=SPOT, nbt=""):
        """Add a chest minecart in the middle of a cell, and return its UUID."""
        x, y, z = pos
        snbt = f'{{id:"{CART}",Pos:[{x + 0.5}d,{float(y)}d,{z + 0.5}d]{nbt and ","}{nbt}}}'
        return self.call("spawn", entities=[snbt])["uuids"][0]

    def cursor(self):
        """The last `seq` so far."""
        return self.client.call("state").receipt.last_seq

    def events(self, after, *types):
        return self.call("events", after=after, types=types or None, limit=10000)["events"]

    def lines(self, first_seq, last_seq):
        """The exact lines in the lab's audit files, without their LF."""
        lines = (
            line[:-1]
            for line in read_audit(self.lab.dir / "audit", first_seq)
            if line[-1:] == b"\n"
        )
        return [line for line in lines if first_seq <= json.loads(line)["seq"] <= last_seq]
