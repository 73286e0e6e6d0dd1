"""An agent can write, build and install code for the server, and is told when that goes wrong."""
