"""The shapes that several of the bridge's results share. `results` explains the notation."""

from tickproof.operations.declarations import Shape


def returns(*bases: str, **own: str) -> Shape:
    """Declare a result, as in `-> Annotated[Document, returns("Lab", verdict="string")]`."""
    return {"...": " ".join(bases), **own}


def keys(notation: str, names: str) -> Shape:
    """Several keys of one type."""
    return dict.fromkeys(names.split(), notation)


BRIDGE_SHAPES = {
    "Listing": returns(
        total="integer?",
        note="string?: how to get the next page",
        file="string?: holds the whole list, if `out` was given",
        receipt="Receipt",
    ),
    "Lab": returns(
        **keys("string", "lab engine status dir url"),
        **keys("string|null", "instance fixture run"),
        ports="object|null",
        pid="integer|null",
        attached="boolean",
    ),
    "Mod": returns(id="string", version="string", sha256="string", size="integer"),
    "Mods": returns(lab="string", mods="Mod[]"),
    "ClosedRun": returns(run="string|null", dir="string", digest="string|null"),
    "Verdict": returns(verdict="string", reason="string", engine="string|null"),
    "Judgement": returns("Verdict", stage="string?", digest="string|null", checks="object[]")
    | {
        # A run has these.
        **keys("string|null?", "run fixture"),
        **keys("object[]?", "results outputs interference"),
        "events": "integer?",
        "predates": "string[]?",
        "carts": "object[]|null?",
        # An evaluation, a series, a gate or a suite has some of these.
        **keys("object|null?", "acceptance cites flags milestones driver agent"),
        **keys("object[]?", "negatives failed_attempts rates"),
        "runs": "json?",
        **keys("string|null?", "id class"),
        "score": "number|null?",
        # A build has these.
        **keys("integer|null?", "ticks volume changed level"),
        "cause": "string|null?: what last changed the pin that was wrong",
        "elsewhere": "object[]?: the `origin`, `verdict` and `reason` at each other position",
    },
    "Reported": returns("Judgement", dir="string", report="string"),
}
