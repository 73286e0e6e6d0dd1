"""All that a user can ask for, each declared once for the CLI, MCP and the reference page."""
