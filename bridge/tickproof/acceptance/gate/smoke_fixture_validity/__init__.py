"""The tools work end to end on this fixture, in the versions that are on record."""

NAME = "smoke_fixture_validity"

RUN, SETUP_RUN = "run", "setup"
READY = "ready.jsonl"
CALIBRATION, OFFLINE, LAB_BOOT = "calibration", "smoke_offline", "lab_boot"
SNAPSHOT, RESTORE, MCP_PRESS = "snapshot", "restore", "fake_player_mcp"
