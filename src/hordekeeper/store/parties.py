"""The GM's parties, each as the last fight that it played left it."""

from msgspec import DecodeError, Struct, json

from hordekeeper.fight.model.combatants import Character
from hordekeeper.store.database import Database
from hordekeeper.store.encoding import pack, unpack
from hordekeeper.store.trash import Trash

_CHARACTERS_NAMED = 3
_IN_TRASH = "EXISTS (SELECT * FROM trash WHERE party = parties.id)"


class SavedParty(Struct, frozen=True):
    id: int
    name: str | None
    characters: tuple[Character, ...]

    @property
    def title(self) -> str:
        names = [one.name for one in self.characters]
        members = ", ".join(names[:_CHARACTERS_NAMED]) + (", …" if len(names) > _CHARACTERS_NAMED else "")
        return self.name or members or f"Party {self.id}"


class Parties:
    """Every method runs inside its caller's transaction."""

    def __init__(self, database: Database, trash: Trash) -> None:
        self._db, self._trash = database, trash

    def all(self) -> list[SavedParty]:
        """Those that have a name or a member, and are not in the trash."""
        return [party for party in self._select(f"NOT {_IN_TRASH}") if party.name or party.characters]

    def deleted(self) -> list[SavedParty]:
        return self._select(_IN_TRASH)

    def get(self, party: int | None) -> SavedParty | None:
        """None for one that has been deleted."""
        found = self._select(f"id = ? AND NOT {_IN_TRASH}", party)
        return found[0] if found else None

    def _select(self, condition: str, *values: object) -> list[SavedParty]:
        rows = self._db.run(f"SELECT id, name, characters FROM parties WHERE {condition} ORDER BY id", *values)
        return [SavedParty(party, name, _characters(packed)) for party, name, packed in rows]

    def add(self, name: str | None = None, characters: tuple[Character, ...] = ()) -> int:
        packed = pack(json.encode(characters))
        return int(self._db.value("INSERT INTO parties VALUES (NULL, ?, ?) RETURNING id", name, packed))

    def keep(self, party: int, characters: tuple[Character, ...]) -> None:
        packed = pack(json.encode(characters))
        self._db.run("UPDATE parties SET characters = ?1 WHERE id = ?2 AND characters != ?1", packed, party)

    def rename(self, party: int, name: str) -> None:
        self._db.run("UPDATE parties SET name = ? WHERE id = ?", name, party)
        self._db.touch()

    def delete(self, party: SavedParty) -> None:
        self._trash.add(party.title, party=party.id)


def _characters(packed: bytes) -> tuple[Character, ...]:
    """A damaged party counts as empty, and so fills again from the next fight that it plays."""
    try:
        return json.decode(unpack(packed), type=tuple[Character, ...])
    except DecodeError:
        return ()
