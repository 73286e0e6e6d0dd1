"""What each kind of oracle means. A new kind is a subclass here, and a branch in `oracle_of`."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from tickproof.errors import TickproofError
from tickproof.evidence.analysis import Analysis
from tickproof.evidence.checks import Check, counted
from tickproof.evidence.outputs import Cart, Items, Output, check_carts
from tickproof.formats.events import Event
from tickproof.formats.program import Inventory
from tickproof.formats.spec import CartsOracle, Spec

Observation = Mapping[str, Any]
"""What a logger recorded: `data`, and from a probe also `time`, `kind` and `entity`."""

OUTPUT = "output"
"""The `kind` of the observations that a reference logger's answer is made from."""


@dataclass(frozen=True)
class Transient:
    """An output that is there for a while only, which a logger must capture meanwhile."""

    name: str
    """For reasons, such as `cart 2`."""
    opens: Output
    closes: Event | None
    """None if it was still there when the log ended."""

    def is_open_at(self, time: int) -> bool:
        """Whether a tick lies in its window. Both ends count."""
        return self.opens.event.time <= time and (self.closes is None or time <= self.closes.time)


class Oracle(ABC):
    """The truth about one run, read from its audit log and never from an agent."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    @abstractmethod
    def check(self) -> Check:
        """Give `outputs`: whether the machine gave all that its program holds, and only that."""

    @abstractmethod
    def answer(self) -> Any:
        """Return the right answer for what the machine gave, in its normal form."""

    @abstractmethod
    def differences(self, answer: object) -> Iterator[str]:
        """Say, in sentences, how an answer is wrong. Its spelling does not matter."""

    @abstractmethod
    def transients(self) -> Sequence[Transient]:
        """List what a logger had to capture, in order."""

    @abstractmethod
    def concerns(self, observation: Observation, transient: Transient) -> bool:
        """Whether an observation is of this output, whenever it was made."""

    @abstractmethod
    def shows(self, observation: Observation, transient: Transient) -> bool:
        """Whether an observation of this output also holds what the answer needs of it."""

    @staticmethod
    @abstractmethod
    def answer_from(observations: Sequence[Observation]) -> Any:
        """Make an answer from a reference logger's observations of the kind OUTPUT."""


def oracle_of(spec: Spec) -> type[Oracle] | None:
    """Return the class for a fixture's oracle, if it has one."""
    match spec.oracle:
        case CartsOracle():
            return Carts
    return None


def read_oracle(analysis: Analysis) -> Oracle | None:
    """Return a run's oracle, if it has a fixture and that has one."""
    kind = analysis.spec and oracle_of(analysis.spec)
    return kind(analysis) if kind else None


def text_of(observation: Observation) -> str:
    """Return an observation's data as text to search: a logger chooses its own layout."""
    data = observation["data"]
    return data if isinstance(data, str) else json.dumps(data)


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


class Carts(Oracle):
    """The carts in the order in which they came out, with their items."""

    @cached_property
    def _carts(self) -> dict[str, Cart]:
        return {cart.uuid: cart for cart in self.analysis.carts() or ()}

    def check(self) -> Check:
        log, carts = self.analysis.log, list(self._carts.values())
        return check_carts(carts, self.analysis.program, log.index, closed=log.closing is not None)

    def answer(self) -> Any:
        return {"carts": [{"uuid": it.uuid, "items": it.items} for it in self._carts.values()]}

    def differences(self, answer: object) -> Iterator[str]:
        try:
            answered = answered_carts(answer)
        except (ValueError, TickproofError) as error:
            yield f"The answer is not in the form that the task gives: {error}."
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
