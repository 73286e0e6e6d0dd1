"""Scripted agents. They use only what an agent's token allows, and never see the program."""
