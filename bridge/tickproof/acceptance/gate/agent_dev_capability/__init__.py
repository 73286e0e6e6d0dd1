"""An agent can write, build and install code for the server, and is told when that goes wrong."""

NAME = "agent_dev_capability"

RUN = "run"
BEFORE, AFTER = "before.jsonl", "after.jsonl"
EXAMPLE = "Example.java"
API_SOURCE, BRIDGE, LABS, RESTART = "source", "bridge", "labs", "restart"
BUILD_ERROR, LOAD_ERROR, DEPENDENCY_ERROR = "build_error", "load_error", "dependency_error"
FOREIGN_TOKEN = "foreign_token"
BUILD, INSTALL, JAR = "build-{version}", "install-{version}", "{version}.jar"
VERSIONS = ("first", "later")
"""Of equal length, so that the two builds of the smoke mod are of equal size."""
