"""Writing binary NBT."""

from nbtlib.tag import Array, Compound, List, String

from tickproof.nbt import floats
from tickproof.nbt.strings import encode_modified_utf8
from tickproof.nbt.tags import MAX_DEPTH, TOO_DEEP, NbtError, Tag

_END = 0
_MAX_STRING_BYTES = 0xFFFF


def write_nbt(root: Compound) -> bytes:
    """Write an uncompressed document whose root has the empty name."""
    out = bytearray([Compound.tag_id, 0, 0])
    _write(root, out, 1)
    return bytes(out)


def _write(tag: Tag, out: bytearray, depth: int) -> None:
    if not isinstance(tag, (Compound, List)):
        out += _leaf(tag)
    elif depth > MAX_DEPTH:
        raise NbtError(TOO_DEEP)
    elif isinstance(tag, Compound):
        for key, value in tag.items():
            out.append(value.tag_id)
            out += _string(key)
            _write(value, out, depth + 1)
        out.append(_END)
    else:
        kind = _element_kind(tag)
        out.append(kind)
        out += len(tag).to_bytes(4)
        for item in tag:
            _write(_wrapped(item) if kind == Compound.tag_id else item, out, depth + 1)


def _leaf(tag: Tag) -> bytes:
    if isinstance(tag, String):
        return _string(tag)
    if isinstance(tag, float):
        return floats.to_bits(tag)
    if isinstance(tag, Array):
        return len(tag).to_bytes(4) + bytes(tag.astype(tag.item_type["big"]).tobytes())
    return int.to_bytes(tag, tag.bits // 8, signed=True)


def _string(text: str) -> bytes:
    data = encode_modified_utf8(text)
    if len(data) > _MAX_STRING_BYTES:
        raise NbtError(f"A string of {len(data)} bytes is over the limit of {_MAX_STRING_BYTES}")
    return len(data).to_bytes(2) + data


def _element_kind(items: List) -> int:
    kinds = {item.tag_id for item in items} or {_END}
    return int(kinds.pop() if len(kinds) == 1 else Compound.tag_id)


def _wrapped(item: Tag) -> Compound:
    """Wrap a mixed list's element as `{"": element}`, as the game does: a list holds one type."""
    is_plain = isinstance(item, Compound) and item.keys() != {""}
    return item if is_plain else Compound({"": item})
