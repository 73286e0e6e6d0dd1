"""The oracle of a machine that puts out carts."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from tickproof.errors import TickproofError
from tickproof.evidence.checks import Check, counted
from tickproof.formats.program import Inventory
from tickproof.tasks.observe.oracles.base import Observation, Oracle, Transient, misshapen, text_of
from tickproof.tasks.observe.outputs import Cart, Items, check_carts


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


def answered_carts(answer: object) -> list[tuple[str | None, Items]]:
    """Return each answered cart's uuid and items. Raises as `normal_items` does."""
    carts = msgspec.convert(answer, _CartsAnswer).carts
    return [(cart.uuid and cart.uuid.lower(), normal_items(cart.items)) for cart in carts]


class CartOrder(Oracle):
    """The carts in the order in which they came out, with their items."""

    @cached_property
    def _carts(self) -> dict[str, Cart]:
        return {cart.uuid: cart for cart in self.analysis.carts() or ()}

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
            answered = answered_carts(answer)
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
            Transient(f"cart {place}", cart.out, cart.readings[0].event if cart.readings else None)
            for place, cart in enumerate(self._carts.values(), 1)
        ]

    def concerns(self, observation: Observation, transient: Transient) -> bool:
        uuid = transient.opens.event.data["uuid"]
        stamped = observation.get("entity") or {}
        return stamped.get("uuid") == uuid or uuid in text_of(observation).lower()

    def shows(self, observation: Observation, transient: Transient) -> bool:
        return mentions_items(observation, transient.opens.event.data.get("items") or [])

    @staticmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        return {"carts": [observation["data"] for observation in observations]}
