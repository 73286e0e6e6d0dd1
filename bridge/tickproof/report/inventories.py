"""The carts as the oracle read them, beside their program and an answer."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from tickproof.errors import TickproofError
from tickproof.formats.program import Inventory
from tickproof.tasks.observe.oracles import answered_carts
from tickproof.tasks.observe.outputs import Cart, Items


def read_answer(answer: object) -> list[tuple[str | None, Items]] | None:
    """Return each answered cart's uuid and items; None if the answer has another shape."""
    try:
        return answered_carts(answer)
    except (ValueError, TickproofError):
        return None


def compare(
    carts: Sequence[Cart],
    answered: Sequence[tuple[str | None, Items]] | None,
    program: Sequence[Inventory],
) -> list[dict[str, Any]]:
    """Give one entry for each place in the order."""
    places = {cart.uuid: place for place, cart in enumerate(carts, 1)}
    entries = []
    for cart, answer in zip_longest(carts, answered or ()):
        entry: dict[str, Any] = {"oracle": cart and _oracle(cart), "problem": None, "differing": []}
        if answered is not None:
            entry["answer"] = answer and answer[1]
            entry["differing"] = _differing(cart.items if cart else None, entry["answer"])
            entry["problem"] = _problem(cart, answer, entry["differing"], places)
        if cart and cart.index is not None:
            given = program[cart.index].logged()
            if slots := _differing(cart.items, given):
                entry["program"] = {"items": given, "differing": slots}
        entries.append(entry)
    return entries


def _oracle(cart: Cart) -> dict[str, Any]:
    read = cart.readings[0].event.seq if cart.readings else None
    return {"uuid": cart.uuid, "items": cart.items, "out": cart.out.event.seq, "read": read}


def _differing(oracle: Items | None, answer: Items | None) -> list[int]:
    if oracle is None or answer is None:
        return []
    one, other = ({item["slot"]: item for item in items} for items in (oracle, answer))
    return sorted(slot for slot in one.keys() | other.keys() if one.get(slot) != other.get(slot))


def _problem(
    cart: Cart | None,
    answer: tuple[str | None, Items] | None,
    differing: list[int],
    places: dict[str, int],
) -> str | None:
    if cart is None:
        return "The answer has a cart here, but none came out."
    if answer is None:
        return "The answer leaves this cart out."
    if answer[0] is not None and answer[0] != cart.uuid:
        named = f"cart {places[answer[0]]}" if answer[0] in places else "an unknown cart"
        return f"The answer puts {named} here."
    if differing:
        return f"The answer differs in slot {', '.join(map(str, differing))}."
    return None if answer[0] else "The answer does not give this cart's UUID."
