"""Restoring a backup, which is a copy of a store's file. It adds to a store, and changes nothing that is there."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import count

from msgspec import DecodeError, Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import HordeError, MalformedError
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.bounds import require_bounded
from hordekeeper.fight.model.naming import checked, key
from hordekeeper.language.matching import listed
from hordekeeper.language.text import clean
from hordekeeper.language.wording.words import counted, present
from hordekeeper.rules.limits import NAME
from hordekeeper.rules.nesting import check_nesting
from hordekeeper.store.database import Database
from hordekeeper.store.encoding import unpack
from hordekeeper.store.fights import SavedFight
from hordekeeper.store.format1 import DAMAGE
from hordekeeper.store.history import Entry, SavedStep
from hordekeeper.store.monsters import decode_monster
from hordekeeper.store.parties import SavedParty
from hordekeeper.store.store import Store
from hordekeeper.store.transfer import limits
from hordekeeper.store.transfer.checks import is_sound

_SQLITE_HEADER = b"SQLite format 3\0"
_STEM_LENGTH = NAME.most - len(" (restored 999)")
_PLAIN_JSON = (
    "SELECT block FROM blocks UNION ALL SELECT block FROM monsters"
    " UNION ALL SELECT monster FROM trash WHERE monster NOT NULL"
)
_PACKED_JSON = "SELECT outcome FROM steps UNION ALL SELECT state FROM steps UNION ALL SELECT characters FROM parties"


class Restored(Struct):
    """How many of each a backup added."""

    fights: int = 0
    parties: int = 0
    monsters: int = 0
    damaged: int = 0
    """Steps and monsters that could not be read."""

    @property
    def summary(self) -> str:
        added = present(
            self.fights and counted(self.fights, "fight"),
            self.parties and counted(self.parties, "party", "parties"),
            self.monsters and counted(self.monsters, "monster"),
        )
        told = f"Restored {listed(added)}." if added else "All that is in the backup is here already."
        if self.damaged:
            damaged = counted(self.damaged, "step or monster", "steps or monsters")
            told += f" Left out, as damaged in the backup: {damaged}."
        return told


def restore_backup(store: Store, data: bytes) -> Restored:
    limits.BACKUP.check(len(data))
    if not data.startswith(_SQLITE_HEADER):
        raise MalformedError("That is not a backup of Hordekeeper's. Nothing was changed.")
    with closing(Database(None, data)) as database, store.database.writing(), database.reading():
        try:
            _check_json(database)
            return _Restoration(Store(database), store).run()
        except (*DAMAGE, OverflowError) as error:
            raise MalformedError("That backup is damaged. Nothing was changed.") from error


def _check_json(backup: Database) -> None:
    """Refuse JSON that is too large, or nested too deeply, to decode safely."""
    for (encoded,) in backup.run(_PLAIN_JSON):
        check_nesting(encoded)
    for (packed,) in backup.run(_PACKED_JSON):
        with suppress(DecodeError):  # a damaged step is left out later
            check_nesting(unpack(packed, limits.STEP))


class _Restoration:
    def __init__(self, backup: Store, store: Store) -> None:
        self._backup, self._store = backup, store
        self._restored = Restored()
        self._parties: dict[int | None, int | None] = {None: None}
        """The id here of each party in the backup."""

    def run(self) -> Restored:
        backup, store = self._backup, self._store
        for party in backup.parties.all():
            self._parties[party.id] = self._restore_party(party)
        for party in backup.parties.deleted():
            self._restore_deleted_party(party)
        was_open = backup.fights.current()
        for saved in sorted(backup.fights.all(), key=lambda saved: saved.id):
            here = self._restore_fight(saved)
            if saved == was_open and not store.fights.current():
                store.fights.open(here.id)
        for saved in backup.fights.deleted():
            self._restore_deleted_fight(saved)
        self._restore_monsters()
        store.trash.settle()
        store.database.touch()
        return self._restored

    def _restore_party(self, party: SavedParty) -> int:
        """A party that is here already stands in for it, unless the backup's has played since."""
        parties = self._store.parties
        name = _name(party.name)
        namesakes = [here for here in parties.all() if key(here.title) == key(party.title)]
        for here in parties.all():
            if here.characters == party.characters and _is_named_after(here.title, party.title):
                return here.id
        if namesakes:
            if _last_played(self._store, namesakes[0]) >= _last_played(self._backup, party):
                return namesakes[0].id
            taken = {key(here.title) for here in parties.all()}
            name = self._unused(party.title, lambda name: key(name) in taken)
        self._restored.parties += 1
        return parties.add(name, require_bounded(party.characters))

    def _restore_deleted_party(self, party: SavedParty) -> None:
        parties = self._store.parties
        if all(here.title != party.title for here in [*parties.all(), *parties.deleted()]):
            added = parties.add(_name(party.name), require_bounded(party.characters))
            parties.delete(replace(party, id=added))

    def _restore_fight(self, saved: SavedFight) -> SavedFight:
        fights = self._store.fights
        if twin := self._twin(saved, fights.all()):
            return twin
        name = _name(saved.name)
        if name:
            taken = {key(here.title) for here in fights.all()}
            name = self._unused(name, lambda name: key(name) in taken)
        self._restored.fights += 1
        return self._copy(saved, name)

    def _restore_deleted_fight(self, saved: SavedFight) -> None:
        fights = self._store.fights
        if not self._twin(saved, [*fights.all(), *fights.deleted()]):
            fights.delete(self._copy(saved, _name(saved.name)))

    def _twin(self, saved: SavedFight, candidates: list[SavedFight]) -> SavedFight | None:
        """The fight here that has the same last step, and so holds all that this one does."""
        top = self._backup.history.top(saved.id)
        number, state = self._backup.history.latest_sound(saved.id, top)
        entries = _decoded(self._backup.history.entries(saved.id, number, number))
        for here in candidates:
            named_alike = not saved.name or _is_named_after(here.title, saved.name)
            if not named_alike or _decoded(self._store.history.entries(here.id, number, number)) != entries:
                continue
            if self._store.history.state(here.id, number) == state:
                return here
        return None

    def _copy(self, saved: SavedFight, name: str | None) -> SavedFight:
        """Add a fight with those of its steps that are sound."""
        numbers: list[int] = []

        def steps() -> Iterator[SavedStep]:
            for number, step in self._backup.history.sound_steps(saved.id):
                if is_sound(step):
                    numbers.append(number)
                    yield step

        if saved.party not in self._parties:
            self._parties[saved.party] = self._store.parties.add()
        added = self._store.fights.add(name, steps(), self._parties[saved.party])
        self._restored.damaged += self._backup.history.top(saved.id) + 1 - len(numbers)
        head = max(0, sum(number <= saved.commands for number in numbers) - 1)
        _, state = self._store.history.latest_sound(added.id, head)
        return self._store.fights.move_head(added, head, state, saved.played)

    def _restore_monsters(self) -> None:
        backup, store = self._backup, self._store
        for name in backup.monsters:
            try:
                block = require_bounded(backup.monsters[name])
            except (HordeError, KeyError):
                self._restored.damaged += 1
                continue
            self._restore_monster(block)
        known = {store.trash.monster(deleted) for deleted in store.trash.all() if deleted.kind == "monster"}
        for deleted in reversed(backup.trash.all()):
            if deleted.kind == "monster" and (encoded := backup.trash.monster(deleted)) not in known:
                store.trash.add(require_bounded(decode_monster(deleted.title, encoded)).name, monster=encoded)

    def _restore_monster(self, block: StatBlock) -> None:
        monsters = self._store.monsters
        name = self._unused(block.name, lambda name: monsters.verdict(replace(block, name=name)) == "clash")
        if monsters.save(replace(block, name=name)) == "added":
            self._restored.monsters += 1

    def _unused(self, name: str, is_taken: Callable[[str], bool]) -> str:
        if not is_taken(name):
            return name
        stem = name[:_STEM_LENGTH]
        names = (f"{stem} (restored)" if number == 1 else f"{stem} (restored {number})" for number in count(1))
        return next(name for name in names if not is_taken(name))


def _name(name: str | None) -> str | None:
    return checked(clean(name)) if name else None


def _is_named_after(name: str, original: str) -> bool:
    return name == original or name.startswith(f"{original[:_STEM_LENGTH]} (restored")


def _last_played(store: Store, party: SavedParty) -> str:
    return max((saved.played for saved in store.fights.all() if saved.party == party.id), default="")


def _decoded(entries: list[Entry]) -> list[tuple[str, Outcome | None]]:
    """Two releases may store one outcome in different bytes."""
    return [(entry.command, entry.outcome()) for entry in entries]
