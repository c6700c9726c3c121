"""Monsters that have been read but not saved. Each is a stat block in plain text, which the GM can correct.

A worker may run these functions. The importers are slow to load, so each is imported where it is used.
"""

from collections.abc import Mapping

from msgspec import Struct

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError
from hordekeeper.web.workers import Progress


class Edit(Struct, frozen=True):
    """What the page holds of one candidate, and sends back."""

    text: str
    original: str | None = None
    """The text before her corrections, if she has made any."""
    doubts: tuple[str, ...] = ()
    """Those from its file, some of which its text no longer shows."""
    was: str = ""
    """The saved monster that this is an edit of."""
    replace: bool = False
    insist: bool = False
    """Whether to save it although a correction does not count."""


class Candidate(Struct, frozen=True):
    edit: Edit
    block: StatBlock | None
    """None if the text cannot be read."""
    doubts: tuple[str, ...] = ()
    objections: tuple[str, ...] = ()
    """What does not count in her corrections."""


class Found(Struct, frozen=True):
    candidates: list[Candidate]
    failures: list[str]


def candidate_of(block: StatBlock, doubts: tuple[str, ...] = (), was: str = "") -> Candidate:
    from hordekeeper.bestiary.export import to_markdown

    return Candidate(Edit(to_markdown(block), doubts=doubts, was=was), block, doubts)


def from_files(files: list[tuple[str, bytes]], own: Mapping[str, StatBlock], progress: Progress) -> Found:
    """Refused if nothing can be read. A paste is a file with no name."""
    from hordekeeper.bestiary.importers import NoMonsterError, Reading, read_files

    readings = read_files((data for _, data in files), own, lambda done, total: progress(done / total))
    candidates: dict[str, Candidate] = {}
    failures: list[str] = []
    passed_over = 0
    for (name, _), reading in zip(files, readings, strict=True):
        if isinstance(reading, Reading):
            for monster in reading.monsters:
                candidate = candidate_of(monster.block, monster.doubts)
                candidates.setdefault(candidate.edit.text, candidate)
            failures += reading.failures
        elif isinstance(reading, NoMonsterError) and len(files) > 1:
            passed_over += 1
        else:
            failures.append(f"{name}: {reading}" if name else str(reading))
    if not candidates:
        raise HordeError(" ".join(failures[:3]) or "No stat block was found in what you gave.")
    if passed_over:
        failures.append(f"Files with no stat block, passed over: {passed_over:,}.")
    return Found(list(candidates.values()), failures)


def from_edits(edits: list[Edit], progress: Progress) -> list[Candidate]:
    candidates = []
    for edit in edits:
        candidates.append(from_edit(edit))
        progress(len(candidates) / len(edits))
    return candidates


def from_edit(edit: Edit) -> Candidate:
    from hordekeeper.bestiary.importers.corrections import objections, read_one

    try:
        monster = read_one(edit.text)
    except HordeError as error:
        return Candidate(edit, None, objections=(str(error),))
    if edit.original is None:
        return Candidate(edit, monster.block, tuple(dict.fromkeys(edit.doubts + monster.doubts)))
    return Candidate(edit, monster.block, monster.doubts, tuple(objections(monster, edit.text, edit.original)))
