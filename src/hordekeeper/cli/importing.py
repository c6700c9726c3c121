"""`horde monsters import` and `edit`: read, say what is in doubt, and save."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import click

from hordekeeper.bestiary.export import to_markdown
from hordekeeper.bestiary.importers import NoMonsterError, Reading, ReadMonster, read_files
from hordekeeper.bestiary.importers.corrections import objections, read_one
from hordekeeper.bestiary.importers.paths import files_at
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.cli.cores import over_the_cores
from hordekeeper.cli.terminal import print_json, progress_bar, tell, warn
from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line
from hordekeeper.rules import limits
from hordekeeper.table import Table
from hordekeeper.table.documents import monster_document

_STANDARD_INPUT = Path("-")


class _File(NamedTuple):
    path: Path
    is_named: bool
    """Whether the GM named it herself. One that a folder or a pattern brings in need not hold a monster."""


class _StoredMonsters(Mapping[str, StatBlock]):
    """The GM's own. The store is opened for each question, as an open one may not pass to another process."""

    def __getitem__(self, name: str) -> StatBlock:
        with Table.open() as table:
            return table.monsters[name]

    def __iter__(self) -> Iterator[str]:
        with Table.open() as table:
            return iter(table.monsters)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def import_monsters(names: Iterable[str], *, replace: bool, as_json: bool) -> bool:
    """Return whether every file could be read."""
    gc.disable()  # what is read stays in use until the command ends, so looking for garbage only costs time
    refusals: list[str] = []
    opened: list[_File] = []
    with progress_bar("Reading") as progress:
        contents = _contents(_files(names, refusals), opened, refusals)
        results = read_files(contents, _StoredMonsters(), progress, over_the_cores)
    monsters: list[ReadMonster] = []
    warnings: list[str] = []
    passed_over = 0
    for file, result in zip(opened, results, strict=True):
        if isinstance(result, Reading):
            monsters += result.monsters
            warnings += [f"{file.path}: {warning}" for warning in _warnings(result)]
        elif isinstance(result, NoMonsterError) and not file.is_named:
            passed_over += 1
        else:
            refusals.append(f"{file.path}: {result}")
    if not monsters and not refusals:
        refusals.append("No stat block was found in any of the files.")
    # The gravest come last, where a terminal still shows them.
    unused = [line for monster in monsters for line in _unused_lines(monster.block)]
    if messages := [*unused, *warnings, *refusals]:
        warn("\n".join(messages))
    if monsters:
        with Table.open() as table:
            _save(table, monsters, passed_over, replace=replace, as_json=as_json)
    return not refusals


def edit_monster(table: Table, block: StatBlock) -> None:
    """An edit that does not count in full is saved only when the GM says so."""
    original = to_markdown(block)
    text = click.edit(original, extension=".md")
    while text is not None:
        try:
            edited = read_one(text)
            if table.monsters.verdict(edited.block, was=block.name) == "clash":
                raise IllegalError(f"You already have a monster called {edited.block.name}.")
        except HordeError as error:
            warn(str(error))
            answer = click.prompt("Edit it again, or quit", type=click.Choice(["edit", "quit"]), default="edit")
        else:
            answer = _answer_to(objections(edited, text, original))
        if answer == "save":
            table.monsters.save(edited.block, was=block.name)
            return tell([Line(f"{edited.block.name} is saved.")])
        # Closing the editor without saving keeps the edit so far.
        text = (click.edit(text, extension=".md") or text) if answer == "edit" else None
    return tell([Line("Nothing changed.")])


def _answer_to(complaints: list[str]) -> str:
    if not complaints:
        return "save"
    warn("\n".join(complaints))
    choices = click.Choice(["edit", "save", "quit"])
    return str(click.prompt("Edit it again, save it as it was read, or quit", type=choices, default="edit"))


def _unused_lines(block: StatBlock) -> list[str]:
    """One line for each action with words that the fight will not apply."""
    marked = (passage for passage in block.passages if passage.unused)
    return [f"{block.name}: {passage.name}: left to you: {'; '.join(passage.unused)}." for passage in marked]


def _files(names: Iterable[str], refusals: list[str]) -> list[_File]:
    files: dict[Path, _File] = {}
    for name in names:
        try:
            paths = [_STANDARD_INPUT] if name == "-" else files_at(name)
        except HordeError as error:
            refusals.append(f"{name}: {error}")
            continue
        for path in paths:
            files.setdefault(path, _File(path, is_named=path == Path(name)))
    return list(files.values())


def _contents(files: list[_File], opened: list[_File], refusals: list[str]) -> Iterator[bytes]:
    for file in files:
        try:
            with click.open_file(str(file.path), "rb") as stream:
                data = stream.read(limits.FILE.most + 1)
        except OSError as error:
            refusals.append(f"{file.path}: It cannot be opened: {error.strerror}.")
        else:
            opened.append(file)
            yield data


def _warnings(reading: Reading) -> list[str]:
    doubts = [f"{monster.block.name}: {doubt}" for monster in reading.monsters for doubt in monster.doubts]
    return [*doubts, *reading.failures]


def _save(table: Table, monsters: list[ReadMonster], passed_over: int, *, replace: bool, as_json: bool) -> None:
    verdicts = table.monsters.save_all((monster.block for monster in monsters), replace=replace)
    results = list(zip(monsters, verdicts, strict=True))
    for monster, verdict in results:
        if verdict == "clash":
            warn(f"{monster.block.name} was not imported: you have another of that name. `--replace` overwrites it.")
    if as_json:
        return print_json([_document(monster) | {"import": verdict} for monster, verdict in results])
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in Counter(verdicts).items())
    details = [listed((monster.block.name for monster in monsters), most=12)]
    if doubted := sum(1 for monster in monsters if monster.doubts):
        details.append(f"Monsters with a warning above: {doubted:,}.")
    if passed_over:
        details.append(f"Files with no stat block, passed over: {passed_over:,}.")
    return tell([Line(f"{counts}.", tuple(details))])


def _document(monster: ReadMonster) -> dict[str, object]:
    unused = {passage.name: passage.unused for passage in monster.block.passages if passage.unused}
    return monster_document(monster.block) | {"warnings": monster.doubts, "unused": unused}
