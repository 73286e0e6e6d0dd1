"""A trial's build as files to download from its page."""

from base64 import b64encode
from pathlib import Path

from tickproof.errors import TickproofError
from tickproof.formats.block_states import AIR
from tickproof.formats.trial import Trial

_NAMES = ("build.litematic", "build.schem", "build.nbt")


def schematics(trial: Trial) -> dict[str, str]:
    """Return each file's content in Base64, by its name. A build that cannot be saved has none."""
    from tickproof import nbt
    from tickproof.nbt.states import join_state
    from tickproof.nbt.structure import cell_of
    from tickproof.structures.versions import CURRENT
    from tickproof.structures.writing import encode_structure

    task, build = trial.task, trial.build
    # As in the trial, the task's own blocks win.
    cells = {it.pos: it for it in (*build.blocks, *task.fixed) if task.holds(it.pos)}
    try:
        blocks = tuple(
            nbt.Block(
                pos,
                join_state(*nbt.split_state(block.state)),
                nbt.parse_compound(block.nbt) if block.nbt else None,
            )
            for pos, block in cells.items()
            if block.state not in AIR
        )
        entities = []
        for entity in (*task.entities, *build.entities):
            data = nbt.parse_compound(entity.nbt)
            data["id"] = nbt.String(entity.type)
            entities.append(nbt.Entity(entity.pos, cell_of(entity.pos), data))
        structure = nbt.Structure(task.size, blocks, tuple(entities), CURRENT)
        files = {name: encode_structure(structure, Path(name)) for name in _NAMES}
    except TickproofError:
        return {}
    return {name: b64encode(content).decode() for name, content in files.items()}
