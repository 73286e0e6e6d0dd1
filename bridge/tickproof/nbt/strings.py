"""Java's strings: UTF-16 units in memory, modified UTF-8 in files, quoted in SNBT."""

import re
import sys
import unicodedata

_SUPPLEMENTARY = re.compile("[\U00010000-\U0010ffff]")
_SEQUENCE = re.compile("[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\x80-\xff]")
_ESCAPE = re.compile(
    r"(?s)\\(?:(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|N\{([^}]*)\}|(.))"
)
_UNESCAPED = dict(zip("\\'\"btnfrs", "\\'\"\b\t\n\f\r ", strict=True))
_ESCAPED = {character: letter for letter, character in _UNESCAPED.items()}
_NEEDS_ESCAPE = {mark: re.compile(f"[\0-\x1f\\\\{mark}\ud800-\udfff]") for mark in "\"'"}


def utf16(text: str) -> bytes:
    """Encode as big-endian UTF-16, whose bytes sort in the order of Java's strings."""
    return text.encode("utf-16-be", "surrogatepass")


def encode_modified_utf8(text: str) -> bytes:
    """Encode NUL in two bytes, and each half of a surrogate pair in three."""
    if not text.isascii():
        text = _SUPPLEMENTARY.sub(_split_pair, text)
    return text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")


def decode_modified_utf8(data: bytes) -> str:
    """Undo `encode_modified_utf8`, or raise `ValueError`."""
    if data.isascii():
        return data.decode("ascii")
    return _join_pairs(_SEQUENCE.sub(_decode_unit, data.decode("latin-1")))


def quote(text: str, mark: str = '"') -> str:
    """Put a text in quotes. Half a surrogate pair is escaped, since UTF-8 cannot hold it."""
    return f"{mark}{_NEEDS_ESCAPE[mark].sub(_escape, text)}{mark}"


def game_quote(text: str) -> str:
    """Quote as the game does: with the other kind of quote than the first one in the text."""
    before, found, _ = text.partition('"')
    return quote(text, "'" if found and "'" not in before else '"')


def unquote(quoted: str) -> str:
    """Return the text that a quoted string stands for, or raise `ValueError`."""
    text = quoted[1:-1]
    return _join_pairs(_ESCAPE.sub(_unescape, text)) if "\\" in text else text


def _split_pair(match: re.Match[str]) -> str:
    units = utf16(match[0])
    return chr(int.from_bytes(units[:2])) + chr(int.from_bytes(units[2:]))


def _decode_unit(match: re.Match[str]) -> str:
    """Decode one UTF-16 unit. Like Java, and unlike Python, accept an overlong encoding."""
    lead, *rest = match[0].encode("latin-1")
    if not rest:
        raise ValueError("not the start of a sequence")
    unit = lead & 0x1F
    for byte in rest:
        unit = unit << 6 | byte & 0x3F
    return chr(unit)


def _join_pairs(text: str) -> str:
    return utf16(text).decode("utf-16-be", "surrogatepass")


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in _ESCAPED:
        return "\\" + _ESCAPED[character]
    return f"\\x{ord(character):02X}" if character < " " else f"\\u{ord(character):04X}"


def _unescape(match: re.Match[str]) -> str:
    code, name, letter = match.groups()
    if letter in _UNESCAPED:
        return _UNESCAPED[letter]
    if code and int(code[1:], 16) <= sys.maxunicode:
        return chr(int(code[1:], 16))
    if name and name.isascii():
        try:
            return unicodedata.lookup(name.strip())
        except KeyError:
            raise ValueError("Unknown character name") from None
    raise ValueError("Unknown escape sequence")
