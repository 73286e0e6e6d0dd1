"""Making a token with fewer rights than the evaluator's."""

from pathlib import Path
from typing import Annotated, Any

from tickproof.files import replacing
from tickproof.formats.canonical import hash_bytes, new_token
from tickproof.operations.context import Context
from tickproof.operations.display import Document
from tickproof.operations.operation import operation
from tickproof.operations.params import Arg
from tickproof.operations.shapes import returns


@operation(
    "token.grant",
    group="evidence",
    writes=True,
    needs="connection",
    examples=[
        "token grant agent --out agent.token",
        "token grant viewer --out viewer.token --operations state --operations blocks",
    ],
    without=["sha256"],
)
def grant(
    context: Context, *, out: Annotated[Path, Arg("The private file to write it to.")], **args: Any
) -> Annotated[Document, returns("Token", file="string", receipt="Receipt")]:
    """Make a token and admit it, in place of any of that name. Only its hash is sent."""
    token = new_token()
    # The file is opened before the call and replaced after it, so that neither a bad path nor a
    # refusal loses a working token.
    with replacing(out, mode=0o600) as file:
        file.write(token.encode())
        granted = context.call("token.grant", {**args, "sha256": hash_bytes(token.encode())})
    return {**granted, "file": out}
