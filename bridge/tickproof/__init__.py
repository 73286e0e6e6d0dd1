"""Operate a Minecraft server from agents and tests, and prove what each call did."""
