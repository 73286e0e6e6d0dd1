"""Someone else at a lab's RCON port."""

from tickproof.client.rcon import Rcon


def as_stranger(lab, command):
    """Run a command that belongs to no call, and return the reply."""
    lines = (lab.dir / "server.properties").read_text(encoding="utf-8").splitlines()
    settings = dict(line.split("=", 1) for line in lines if "=" in line)
    with Rcon("127.0.0.1", settings["rcon.password"], int(settings["rcon.port"])) as rcon:
        return rcon.command(command)
