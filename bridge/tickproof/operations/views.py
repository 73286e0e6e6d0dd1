"""How the results of server operations read as text."""

from tickproof.operations.display import Document, Lines, Show


def _messages(result: Document) -> Lines:
    yield from result["messages"]


VIEWS: dict[str, Show] = {"cmd": _messages}
