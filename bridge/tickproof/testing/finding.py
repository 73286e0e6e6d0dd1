"""Finds the tests in files and folders, and chooses among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from tickproof.errors import BadInput, TickproofError
from tickproof.formats import typed
from tickproof.formats.flint.reading import is_flint, read_flint
from tickproof.structures.reading import read_structure
from tickproof.testing import instances
from tickproof.testing.case import Case, unsupported
from tickproof.testing.flint import FlintScript
from tickproof.testing.gametest import GameTest, markers_of
from tickproof.testing.instances import STRUCTURE_SUFFIXES, Instance

SUFFIXES = (".json", *STRUCTURE_SUFFIXES)

_WITHOUT_INSTANCE = Instance(setup_ticks=10)


@dataclass
class Found:
    """Tests in the order of their files, and what looked like one but is not run."""

    cases: list[Case] = field(default_factory=list)
    left_out: list[dict[str, str]] = field(default_factory=list)


def find_cases(paths: Sequence[Path], keywords: Sequence[str] = ()) -> Found:
    """Read the tests in files and folders. With `keywords`, only those that fit one.

    A faulty file in a folder becomes a test that fails, so that the others still run.

    Raises:
        BadInput: A path does not exist, a file that was named is faulty, or there is no test.
    """
    finder, found = Finder(), Found()
    for path in paths:
        for file in _files(path):
            cases = finder.cases_in(file)
            if file == path:
                _require_tests(file, cases)
            elif not cases:
                found.left_out.append({"file": str(file), "reason": "It is not a test."})
            for case in cases:
                if keywords and not any(_fits(case, path, keyword) for keyword in keywords):
                    continue
                if case.manual and file != path and not keywords:
                    _add_new(found.left_out, {"file": str(case.file), "reason": "It is manual."})
                elif not any(case is other for other in found.cases):
                    found.cases.append(case)
    if not found.cases:
        fitting = f" that fits {' or '.join(keywords)}" if keywords else ""
        raise BadInput(
            f"There is no test{fitting} in {', '.join(map(str, paths))}.",
            fix="Tests are structures with test blocks, and Flint's JSON files.",
            code="not_found",
        )
    return found


class Finder:
    """Reads each file once, since a test instance and its structure lead to the same test."""

    def __init__(self) -> None:
        self._cases: dict[Path, list[Case]] = {}
        self._instances: dict[Path, dict[Path, list[Path]]] = {}

    def cases_in(self, file: Path) -> list[Case]:
        """Return a file's tests. A structure has one for each instance that names it."""
        key = file.resolve()
        if key not in self._cases:
            try:
                is_json = file.suffix.lower() == ".json"
                self._cases[key] = _json_cases(file) if is_json else self._structure_cases(file)
            except TickproofError as error:
                self._cases[key] = [Case(file.stem, file, error)]
        return self._cases[key]

    def _structure_cases(self, file: Path) -> list[Case]:
        if file.parent not in self._instances:
            self._instances[file.parent] = _instances_by_structure(file)
        if naming := self._instances[file.parent].get(file.resolve()):
            return [case for each in naming for case in self.cases_in(each)]
        structure = read_structure(file)
        if not markers_of(structure)[1]:
            return []
        test = GameTest(file, structure, _WITHOUT_INSTANCE, [])
        return [Case(file.stem, file, test, notes=test.notes)]


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise BadInput(f"There is no file or folder {path}.", fix="Check the path.")
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in SUFFIXES and file.is_file() and not is_hidden:
            yield file


def _require_tests(file: Path, cases: list[Case]) -> None:
    if not cases:
        fix = "Give a structure with test blocks, a test instance or a Flint file."
        raise BadInput(f"{file} is not a test.", fix=fix)
    for case in cases:
        if isinstance(case.script, BadInput):
            raise case.script


def _add_new(entries: list[dict[str, str]], entry: dict[str, str]) -> None:
    if entry not in entries:
        entries.append(entry)


def _fits(case: Case, root: Path, expression: str) -> bool:
    """Match as pytest's -k does, without brackets. A word may hold `*`."""
    file = case.file.relative_to(root) if root in case.file.parents else Path(case.file.name)
    texts = [text.lower() for text in (case.name, file.as_posix(), *case.tags)]

    def holds(term: str) -> bool:
        word = term.removeprefix("not ").strip()
        return term.startswith("not ") != any(fnmatchcase(it, f"*{word}*") for it in texts)

    choices = " ".join(expression.lower().split()).split(" or ")
    return any(all(map(holds, choice.split(" and "))) for choice in choices)


def _json(file: Path) -> Any:
    return typed.parse_json(typed.read_bytes(file), file)


def _json_cases(file: Path) -> list[Case]:
    document = _json(file)
    if instances.is_instance(document, file):
        return [_instance_case(file, document)]
    if not is_flint(document):
        return []
    try:
        test = read_flint(document, file)
    except TickproofError as error:
        tags = [*map(str, it)] if isinstance(it := document.get("tags"), list) else []
        return [Case(str(document.get("name") or file.stem), file, error, tags)]
    return [Case(test.name, file, FlintScript(test), test.tags)]


def _instances_by_structure(near: Path) -> dict[Path, list[Path]]:
    found: dict[Path, list[Path]] = {}
    for file in instances.files_that_may_name(near):
        try:
            document = _json(file)
        except BadInput:
            document = {"max_ticks": None}  # A structure must not run without broken settings.
        if instances.is_instance(document, file) and (it := instances.structure_of(file, document)):
            found.setdefault(it.resolve(), []).append(file)
    return found


def _instance_case(file: Path, document: dict[str, Any]) -> Case:
    kind = str(document.get("type", "block_based"))
    if kind.removeprefix("minecraft:") != "block_based":
        raise unsupported(f"{file} has the type {kind}, and only block-based tests are run.")
    settings = typed.convert(document, Instance, file)
    script: GameTest | TickproofError
    try:
        if (path := instances.structure_of(file, document)) is None:
            fix = "Put it beside this file, or in the data pack's folder `structure`."
            raise typed.mistake_in(file, "structure", f"{settings.structure} is not found", fix)
        commands = list(instances.environment_commands(settings.environment, file))
        script = GameTest(path, read_structure(path), settings, commands)
    except TickproofError as error:
        script = error
    return Case(
        file.stem,
        file,
        script,
        notes=script.notes if isinstance(script, GameTest) else (),
        required=settings.required,
        manual=settings.manual_only,
        attempts=settings.max_attempts,
        successes=settings.required_successes,
    )
