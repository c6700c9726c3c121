"""A fight as a file to keep or pass on: gzipped JSON Lines, a heading and then each step of its history."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO

from msgspec import DecodeError, Struct, json

from hordekeeper.errors import HordeError, MalformedError
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.integrity import require_consistent
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import clean
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.rules import limits
from hordekeeper.store.fights import Fights, SavedFight

FORMAT = 1


class _Heading(Struct):
    hordekeeper: int
    """The format's version."""
    name: str | None = None
    head: int = 0


class _Step(Struct):
    command: str
    outcome: Outcome
    state: Fight


def export_fight(fights: Fights, saved: SavedFight) -> bytes:
    packed = BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(json.encode(_Heading(FORMAT, saved.name, saved.commands)) + b"\n")
        for step in fights.history(saved):
            file.write(json.encode(_Step(*step)) + b"\n")
    return packed.getvalue()


def import_fight(fights: Fights, data: bytes) -> SavedFight:
    """Add the fight in `data` as a new one, and make it current."""
    limits.FILE.check(len(data))
    try:
        lines = _lines(data)
        heading = json.decode(next(lines), type=_Heading)
        if heading.hordekeeper > FORMAT:
            raise MalformedError("That fight was exported by a newer Hordekeeper. Upgrade to open it.")
        steps = map(_sound_step, lines)
        saved = fights.start(heading.name and checked(clean(heading.name)), next(steps).state)
        for step in steps:
            saved = fights.append(saved, step.command, step.outcome, step.state)
        return fights.move_head(saved, heading.head)
    except (
        DecodeError,
        RecursionError,
        StopIteration,
        EOFError,
        UnicodeError,
        gzip.BadGzipFile,
        zlib.error,
    ) as error:
        raise MalformedError("That is not an exported fight, or it is damaged.") from error


def _lines(data: bytes) -> Iterator[bytes]:
    """Unpack a line at a time, so that a small file cannot fill the memory or the disk."""
    unpacked = 0
    with gzip.GzipFile(fileobj=BytesIO(data)) as file:
        while line := file.readline(limits.FILE.most + 1):
            unpacked = limits.ARCHIVE.check(unpacked + limits.FILE.check(len(line)))
            yield line


def _sound_step(line: bytes) -> _Step:
    step = json.decode(line, type=_Step)
    try:
        require_consistent(step.state)
        for_gm(step.outcome)
    except (HordeError, LookupError, ArithmeticError, ValueError) as error:
        raise DecodeError(str(error)) from error
    return step
