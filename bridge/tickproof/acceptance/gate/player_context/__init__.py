"""The command line sees the task's player, and never someone else in its place."""

NAME = "player_context"

RUN = "run"
BOTH_PRESENT = "both-present"
TASK_BIND, HIT, MISS = "task_bind", "hit", "miss"
TWO_PLAYERS, UNKNOWN_IDENTITY = "two_players", "unknown_identity"
