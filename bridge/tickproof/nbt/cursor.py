"""A position in SNBT text, and the tokens that can be read there."""

import re

from tickproof.nbt.strings import unquote
from tickproof.nbt.tags import NbtError

WORD = re.compile(r"[A-Za-z0-9._+-]+")
"""The characters that need no quotes."""

QUOTES = ('"', "'")

_SPACE = re.compile(r"\s*")
_QUOTED = re.compile(r"""(?s)"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'""")
_EXCERPT_LENGTH = 20


class Cursor:
    """Reads forward through a text, and says where it was when something is wrong."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def peek(self) -> str:
        """Return the next character, or nothing at the end."""
        return self.text[self.position : self.position + 1]

    def peek_past_space(self) -> str:
        """Skip white space and return the next character."""
        character = self.text[self.position : self.position + 1]
        if not character.isspace():
            return character
        self.take(_SPACE, "")
        return self.peek()

    def accept(self, character: str) -> bool:
        """Skip white space, and then the character if it is next."""
        found = self.peek_past_space() == character
        self.position += found
        return found

    def expect(self, character: str) -> None:
        """Skip white space and a character that must be next."""
        if not self.accept(character):
            raise self.error(f"Expected '{character}'")

    def take(self, pattern: re.Pattern[str], wanted: str) -> str:
        """Read what a pattern matches here, or fail by naming what was wanted."""
        match = pattern.match(self.text, self.position)
        if not match:
            raise self.error(f"Expected {wanted}")
        self.position = match.end()
        return match[0]

    def quoted(self) -> str:
        """Read a quoted string."""
        try:
            return unquote(self.take(_QUOTED, "a string with a closing quote"))
        except ValueError as error:
            raise self.error(str(error)) from None

    def error(self, problem: str) -> NbtError:
        """Make an error that marks the current position, as the game's errors do."""
        start = max(0, self.position - _EXCERPT_LENGTH)
        excerpt = ("..." if start else "") + " ".join(self.text[start : self.position].splitlines())
        return NbtError(f"{problem} at position {self.position}: {excerpt}<--[HERE]")
