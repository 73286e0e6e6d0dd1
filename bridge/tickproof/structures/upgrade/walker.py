"""Applies the table's steps to an object, and then to each one inside it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from nbtlib.tag import Compound, Int, String

from tickproof.nbt.states import join_state, split_state, state_from_tag, state_tag
from tickproof.nbt.tags import NbtError, Tag
from tickproof.structures.nesting import ITEM, STATE, TEXT, Kind, edit_nested
from tickproof.structures.upgrade import table, text
from tickproof.structures.upgrade.editing import get, name_of

_MAX_COUNT = 99


@dataclass(frozen=True)
class Walker:
    """Upgrades data that one version saved."""

    version: int
    notes: list[str] = field(default_factory=list)
    """What was not carried over. The caller empties it."""

    def state(self, old: str) -> str:
        """Return a block state as it is spelt now."""
        name, properties = split_state(old)
        state = Compound({key: String(it) for key, it in properties.items()}, id=String(name))
        self._apply(STATE, state)
        return join_state(state.pop("id"), state)

    def upgrade(self, kind: Kind, tag: Tag) -> Tag | None:
        """Upgrade an object, in place if it is a compound. None stands for an empty stack."""
        if kind is TEXT:
            return text.from_json(tag) if self.version < table.TEXT_AS_NBT else tag
        if not isinstance(tag, Compound):
            return tag
        if kind is STATE:
            with suppress(NbtError):
                return state_tag(self.state(state_from_tag(tag)))
            return tag
        if kind is ITEM:
            return self._stack(tag)
        self._apply(kind, tag)
        return tag

    def _apply(self, kind: Kind, data: Compound) -> None:
        for change in table.changes(kind, name_of(data), self.version):
            if note := change(data):
                self.notes.append(note)
        edit_nested(kind, data, self.upgrade)

    def _stack(self, stack: Compound) -> Compound | None:
        is_old = "count" not in stack and stack.keys() & {"Count", "tag"}
        if is_old and self.version >= table.ITEM_COMPONENTS:
            # Converters stamp their own version on old data, which the game reads as one item.
            self.notes.append("a stack is older than the file says, and is read as 1.20.4's")
            return replace(self, version=table.ITEM_COMPONENTS - 1).upgrade(ITEM, stack)
        self._apply(ITEM, stack)
        count = get(stack, "count", Int)
        if is_old and count is not None:
            if count <= 0 or name_of(stack) == "air":
                return None
            if count > _MAX_COUNT:
                self.notes.append(f"a stack of {int(count)} is cut to the {_MAX_COUNT} that fit")
                stack["count"] = Int(_MAX_COUNT)
        return stack
