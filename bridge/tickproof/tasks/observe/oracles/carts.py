"""The oracle of a machine that puts out carts."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from tickproof.errors import TickproofError
from tickproof.evidence.checks import Check, counted
from tickproof.formats.events import Event
from tickproof.formats.program import Inventory, Item
from tickproof.formats.spec import Spec
from tickproof.tasks.observe.oracles.base import (
    ItemOracle,
    Match,
    Observation,
    Transient,
    list_form,
    misshapen,
    object_form,
    text_of,
)
from tickproof.tasks.observe.outputs import Cart, Items, check_carts
from tickproof.tasks.observe.records.parts import Names, Part
from tickproof.tasks.observe.records.stacks import readings, stacks_of
from tickproof.tasks.observe.scans import Scan


def mentions_items(observation: Observation, items: Items) -> bool:
    """Whether an observation names each stack's item, and its count unless that is 1."""
    words = set(re.findall(r"[a-z_]{2,}|\d+", text_of(observation).lower()))
    return all(
        item["id"].partition(":")[2] in words or item["id"] in text_of(observation)
        for item in items
    ) and all(str(item["count"]) in words for item in items if item["count"] != 1)


def normal_items(items: object) -> Items:
    """Spell items as the log does. Raises ValueError or TickproofError if they are none."""
    return msgspec.convert({"items": items}, Inventory).logged()


class _AnsweredCart(msgspec.Struct):
    items: Any
    uuid: str | None = None


class _CartsAnswer(msgspec.Struct):
    carts: list[_AnsweredCart]


def answered_carts(answer: object, *, strict: bool = False) -> list[tuple[str | None, Items]]:
    """Return each answered cart's uuid and items. Raises as `normal_items` does.

    Unless `strict`, an item may have keys of the agent's own, and 12.0 stands for 12.
    """
    return [
        (cart.uuid and cart.uuid.lower(), normal_items(cart.items if strict else _tidy(cart.items)))
        for cart in msgspec.convert(answer, _CartsAnswer).carts
    ]


def _tidy(items: object) -> Items:
    return [
        {
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in item.items()
            if key in Item.__struct_fields__
        }
        for item in msgspec.convert(items, Items)
    ]


class CartOrder(ItemOracle):
    """The carts in the order in which they came out, with their items."""

    @cached_property
    def _carts(self) -> dict[str, Cart]:
        return {cart.uuid: cart for cart in self.analysis.carts() or ()}

    @cached_property
    def _names(self) -> Names:
        # The first group of a UUID is enough, and loggers often shorten it so.
        return Names({uuid.partition("-")[0]: uuid for uuid in self._carts}, {})

    def check(self) -> Check:
        log, carts = self.analysis.log, list(self._carts.values())
        return check_carts(carts, self.analysis.program, log.index, closed=log.closing is not None)

    def answer(self) -> Any:
        return {"carts": [{"uuid": it.uuid, "items": it.items} for it in self._carts.values()]}

    def result(self) -> Any:
        return [cart.index for cart in self._carts.values()]

    def normal(self, answer: object) -> Any:
        return {"carts": [{"uuid": uuid, "items": items} for uuid, items in answered_carts(answer)]}

    def differences(self, answer: object) -> Iterator[str]:
        try:
            answered = answered_carts(answer, strict=self.analysis.predates("answer_form"))
        except (ValueError, TickproofError) as error:
            yield misshapen(error)
            return
        order = list(self._carts)
        if len(answered) != len(order):
            yield f"The answer has {counted(len(answered), 'cart')}, and {len(order)} came out."
        for place, ((uuid, items), cart) in enumerate(
            zip(answered, self._carts.values(), strict=False), 1
        ):
            if uuid in self._carts and uuid != cart.uuid:
                actual = order.index(uuid) + 1
                yield f"The order is wrong: the answer puts cart {actual} in place {place}."
            elif uuid != cart.uuid:
                yield f"The answer does not give the UUID of cart {place}."
            elif items != cart.items:
                yield f"The answer gives cart {place} other items than it held."

    def transients(self) -> Sequence[Transient]:
        return [
            Transient(
                f"cart {place}",
                cart.out,
                cart.readings[0].event if cart.readings else None,
                cart.uuid,
            )
            for place, cart in enumerate(self._carts.values(), 1)
        ]

    def sees(self, scan: Scan, transient: Transient) -> bool:
        return transient.subject in scan.read

    def informs(self, scan: Scan, transient: Transient) -> bool:
        held = transient.opens.event.data.get("items")
        return transient.subject in (scan.contents if held else scan.read)

    def parts(self, observation: Observation) -> list[Part]:
        return self._names.split(observation)

    def match(self, parts: Sequence[Part], transient: Transient, last: Event) -> Match:  # noqa: ARG002
        held = stacks_of(transient.opens.event.data.get("items") or [])
        listings, possible = self._finder.find(parts), {*held.stacks, *held.totals.items()}
        sure = [listing for listing in listings if listing.sure]
        if any(stack[1] and stack not in possible for it in sure for stack in it.stacks):
            return Match.WRONG
        if any(listing.slots - held.slots for listing in sure):
            return Match.WRONG
        silent_on_empty = not held.stacks and not listings and parts[0].subject
        if silent_on_empty or held.totals in readings(listings):
            return Match.RIGHT
        return Match.LACKING if any(listing.whole for listing in sure) else Match.UNCLEAR

    def concerns(self, observation: Observation, transient: Transient) -> bool:
        uuid = transient.opens.event.data["uuid"]
        stamped = observation.get("entity") or {}
        return stamped.get("uuid") == uuid or uuid in text_of(observation).lower()

    def shows(self, observation: Observation, transient: Transient) -> bool:
        return mentions_items(observation, transient.opens.event.data.get("items") or [])

    @staticmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        return {"carts": [observation["data"] for observation in observations]}

    @staticmethod
    def answer_form(spec: Spec) -> dict[str, Any]:  # noqa: ARG004
        whole, text = {"types": ["integer"]}, {"types": ["string"]}
        components = {"types": ["string", "object", "null"]}
        fields = {"slot": whole, "id": text, "count": whole, "components": components}
        item = object_form(fields, "slot", "id")
        cart = object_form({"uuid": text, "items": list_form(item)}, "uuid", "items")
        return object_form({"carts": list_form(cart)}, "carts")
