"""The GM's own monsters, from files or pasted text. The format is recognised from the content."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from hordekeeper.bestiary.decoding import decode
from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.bounds import CREATURES, IMPORT
from hordekeeper.bestiary.importers.finding import NoMonsterError, creatures_in
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.reader.draft import ReadMonster
from hordekeeper.bestiary.reader.markup import one_line
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError, LimitError, MalformedError
from hordekeeper.rules import limits

__all__ = ["NoMonsterError", "ReadMonster", "Reading", "read_file", "read_files", "read_text"]

Progress = Callable[[int, int], None]
"""Told how many creatures have been read, and of how many."""

_Outcome = ReadMonster | HordeError
Runner = Callable[[Callable[[int], _Outcome], int], Iterable[_Outcome]]
"""Gives the outcome of a function for each number below a count, in order. It may use other processes."""

_CAUSES_SHOWN = 3


class Reading(Struct, frozen=True):
    format: str
    monsters: list[ReadMonster]
    """No two have the same name, whatever its case."""
    failures: list[str]
    """The creatures that could not be read, each named with the cause."""


def read_file(data: bytes, progress: Progress | None = None) -> Reading:
    limits.FILE.check(len(data))
    return read_text(decode(data), progress)


def read_text(text: str, progress: Progress | None = None) -> Reading:
    """Raise `MalformedError` when no monster can be read, and `LimitError` when a limit is the cause."""
    batch = Batch()
    creatures = _find(text, batch)
    if not creatures:
        raise NoMonsterError("It holds only parts of monsters. Import it together with the file that has them.")
    return _reading(creatures, iter(_outcomes(creatures, progress)))


def read_files(
    files: Iterable[bytes],
    own: Mapping[str, StatBlock] | None = None,
    progress: Progress | None = None,
    runner: Runner | None = None,
) -> list[Reading | HordeError]:
    """The reading of each file, or its refusal. A copy finds its base in any of them, or else in `own`.

    A file that holds only parts of other files' monsters, such as their lairs, has a reading with none.
    """
    batch = Batch(own)
    found: list[list[FoundCreature] | HordeError] = []
    size = 0
    for data in files:
        size = IMPORT.check(size + len(data))
        try:
            limits.FILE.check(len(data))
            found.append(_find(decode(data), batch))
        except HordeError as refusal:
            found.append(refusal)
    everything = [creature for each in found if isinstance(each, list) for creature in each]
    outcomes = iter(_outcomes(everything, progress, runner))
    readings: list[Reading | HordeError] = []
    for creatures in found:
        try:
            readings.append(_reading(creatures, outcomes) if isinstance(creatures, list) else creatures)
        except HordeError as refusal:
            readings.append(refusal)
    return readings


def _find(text: str, batch: Batch) -> list[FoundCreature]:
    limits.FILE.check(len(text))
    creatures = creatures_in(text, batch)
    CREATURES.check(len(creatures))
    batch.add_creatures(creatures)
    return creatures


def _outcomes(
    creatures: Sequence[FoundCreature], progress: Progress | None, runner: Runner | None = None
) -> list[_Outcome]:
    def read(place: int) -> _Outcome:
        try:
            return creatures[place].draft().finish()
        except HordeError as error:
            return error.with_traceback(None)

    outcomes = []
    for outcome in runner(read, len(creatures)) if runner else map(read, range(len(creatures))):
        outcomes.append(outcome)
        if progress:
            progress(len(outcomes), len(creatures))
    return outcomes


def _reading(creatures: list[FoundCreature], outcomes: Iterator[_Outcome]) -> Reading:
    """Takes one outcome for each creature of a file."""
    monsters: dict[str, ReadMonster] = {}
    failures: list[str] = []
    past_limit = False
    for place, (creature, outcome) in enumerate(zip(creatures, outcomes, strict=False), 1):
        if isinstance(outcome, ReadMonster):
            if monsters.setdefault(outcome.block.name.casefold(), outcome).block == outcome.block:
                continue
            outcome = MalformedError("An earlier creature in the file has the same name and other figures.")
        past_limit = past_limit or isinstance(outcome, LimitError)
        name = one_line(creature.name[: limits.NAME.most]) or f"Creature {place}"
        failures.append(f"{name}: {outcome}")
    if failures and not monsters:
        more = [f"{len(failures) - _CAUSES_SHOWN:,} more failed."] if failures[_CAUSES_SHOWN:] else []
        refusal = LimitError if past_limit else MalformedError
        raise refusal(" ".join(["No monster could be read.", *failures[:_CAUSES_SHOWN], *more]))
    formats = dict.fromkeys(creature.format for creature in creatures)
    return Reading(", ".join(formats), list(monsters.values()), failures)
