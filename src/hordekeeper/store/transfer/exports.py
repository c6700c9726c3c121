"""A fight as a file to keep or pass on: gzipped JSON Lines, a heading and then each step of its history."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO

from msgspec import Raw, Struct, convert, field, json

from hordekeeper.errors import MalformedError
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.naming import checked
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.text import clean
from hordekeeper.rules.nesting import check_nesting
from hordekeeper.store import format1
from hordekeeper.store.encoding import decode_state, with_stubs
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.history import SavedStep
from hordekeeper.store.store import Store
from hordekeeper.store.transfer import limits
from hordekeeper.store.transfer.checks import is_sound

FORMAT = 2


class _Heading(Struct):
    hordekeeper: int
    """The format's version."""
    name: str | None = None
    head: int = 0


class _Step(Struct, omit_defaults=True):
    command: str
    outcome: Outcome
    state: Raw
    """With a stub for each stat block."""
    blocks: dict[str, Raw] = field(default_factory=dict)
    """The stat blocks that no earlier step has used, by digest."""


class _Format1Step(Struct):
    command: str
    outcome: format1.Json
    state: format1.Json


def export_fight(store: Store, saved: SavedFight) -> bytes:
    """Damaged steps are left out. A fight past the limits is refused here, so that whatever exports imports."""
    steps, written, head, unpacked = BytesIO(), set[str](), -1, 0
    with gzip.GzipFile(fileobj=steps, mode="wb", compresslevel=6, mtime=0) as file:
        for number, step in store.history.sound_steps(saved.id):
            stubbed, blocks = with_stubs(step.state)
            new = {digest: Raw(block) for digest, block in blocks.items() if digest not in written}
            line = _line(_Step(step.command, step.outcome, Raw(json.encode(stubbed)), new))
            unpacked = limits.UNPACKED_EXPORT.check(unpacked + limits.STEP.check(len(line)))
            file.write(line)
            written.update(new)
            if number <= saved.commands:
                head += 1
    # Only now is the head known. Gzipped parts that are joined read as one file.
    heading = _line(_Heading(FORMAT, saved.name, max(head, 0)))
    packed = gzip.compress(heading, mtime=0) + steps.getvalue()
    limits.EXPORT.check(len(packed))
    return packed


def _line(value: Struct) -> bytes:
    return json.encode(value) + b"\n"


def import_fight(store: Store, data: bytes) -> SavedFight:
    """Add the fight in `data` as a new one, with a party of its own, and open it."""
    limits.EXPORT.check(len(data))
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as file:
            heading = json.decode(check_nesting(_read_line(file)), type=_Heading)
            if heading.hordekeeper > FORMAT:
                raise MalformedError("That fight was exported by a newer Hordekeeper. Upgrade to open it.")
            steps = _steps(_lines(file)) if heading.hordekeeper == FORMAT else _format1_steps(_lines(file))
            name = checked(clean(heading.name)) if heading.name else None
            saved = store.fights.add(name, map(_require_sound, steps), store.parties.add())
    except (*format1.DAMAGE, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise _damaged() from error
    in_range = 0 <= heading.head <= store.history.top(saved.id)
    state = store.history.state(saved.id, heading.head) if in_range else None
    if state is None:
        raise _damaged()
    store.fights.open(saved.id)
    return store.fights.move_head(saved, heading.head, state)


def _require_sound(step: SavedStep) -> SavedStep:
    if not is_sound(step):
        raise _damaged()
    return step


def _damaged() -> MalformedError:
    return MalformedError("That is not an exported fight, or it is damaged.")


def _read_line(file: gzip.GzipFile) -> bytes:
    line = file.readline(limits.STEP.most + 1)
    limits.STEP.check(len(line))
    return line


def _lines(file: gzip.GzipFile) -> Iterator[bytes]:
    """Unpack a line at a time, so that a small file cannot fill the memory or the disk."""
    unpacked = 0
    while line := _read_line(file):
        unpacked = limits.UNPACKED_EXPORT.check(unpacked + len(line))
        yield check_nesting(line)


def _steps(lines: Iterator[bytes]) -> Iterator[SavedStep]:
    blocks: dict[str, bytes] = {}
    for line in lines:
        step = json.decode(line, type=_Step)
        blocks |= {digest: bytes(block) for digest, block in step.blocks.items()}
        yield SavedStep(step.command, step.outcome, decode_state(bytes(step.state), blocks.get))


def _format1_steps(lines: Iterator[bytes]) -> Iterator[SavedStep]:
    for line in lines:
        step = json.decode(line, type=_Format1Step)
        outcome = convert(format1.convert_outcome(step.outcome), Outcome, str_keys=True)
        yield SavedStep(step.command, outcome, convert(format1.convert_state(step.state), Fight, str_keys=True))
