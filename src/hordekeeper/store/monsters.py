"""The GM's own bestiary. A fight holds its own copy of each stat block, so nothing here can change one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Literal

from msgspec import DecodeError, json

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import StoreError
from hordekeeper.fight.model.naming import key
from hordekeeper.store.database import Database
from hordekeeper.store.trash import Deleted, Trash

Verdict = Literal["added", "unchanged", "replaced", "clash"]


class OwnMonsters(Mapping[str, StatBlock]):
    """By name, in which case, accents and punctuation don't count."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._trash = Trash(database)

    def __getitem__(self, name: str) -> StatBlock:
        with self._db.reading():
            encoded = self._db.value("SELECT block FROM monsters WHERE key = ?", key(name))
            if encoded is None:
                raise KeyError(name)
        return decode_monster(name, encoded)

    def __contains__(self, name: object) -> bool:
        with self._db.reading():
            return bool(self._db.value("SELECT count(*) FROM monsters WHERE key = ?", key(str(name))))

    def __iter__(self) -> Iterator[str]:
        with self._db.reading():
            return iter([name for (name,) in self._db.run("SELECT name FROM monsters ORDER BY key")])

    def __len__(self) -> int:
        with self._db.reading():
            return int(self._db.value("SELECT count(*) FROM monsters"))

    def together(self) -> AbstractContextManager[None]:
        """Make several changes as one write."""
        return self._db.writing()

    def verdict(self, block: StatBlock, *, replace: bool = False, was: str = "") -> Verdict:
        """What `save` would come to."""
        held = self.get(block.name)
        if held is None or held == block:
            return "unchanged" if held else "added"
        return "replaced" if replace or key(was) == key(block.name) else "clash"

    def save(self, block: StatBlock, *, replace: bool = False, was: str = "") -> Verdict:
        """Another monster of the same name is overwritten only with `replace`. `was` names the one being edited."""
        with self._db.writing():
            verdict = self.verdict(block, replace=replace, was=was)
            if verdict != "clash":
                self._db.run("DELETE FROM monsters WHERE key = ?", key(was))
                row = key(block.name), block.name, json.encode(block)
                self._db.run("INSERT OR REPLACE INTO monsters VALUES (?, ?, ?)", *row)
            return verdict

    def save_all(self, blocks: Iterable[StatBlock], *, replace: bool = False) -> list[Verdict]:
        """As `save` for each in turn, in one write. A new name needs no comparing, so a whole book is quick."""
        with self._db.writing():
            verdicts: list[Verdict] = []
            for block in blocks:
                row = key(block.name), block.name, json.encode(block)
                is_new = self._db.run("INSERT OR IGNORE INTO monsters VALUES (?, ?, ?)", *row).rowcount
                verdicts.append("added" if is_new else self.save(block, replace=replace))
            return verdicts

    def delete(self, name: str) -> None:
        """Put a monster in the trash."""
        with self._db.writing():
            rows = self._db.run("DELETE FROM monsters WHERE key = ? RETURNING name, block", key(name)).fetchall()
            for full_name, block in rows:
                self._trash.add(full_name, monster=block)

    def restore(self, deleted: Deleted) -> bool:
        """Take a monster out of the trash. Return whether another of that name had to go there in its place."""
        with self._db.writing():
            block = decode_monster(deleted.title, self._trash.monster(deleted))
            self._trash.take_out(deleted)
            if displaces := self.verdict(block) == "clash":
                self.delete(block.name)
            self.save(block)
            return displaces


def decode_monster(name: str, encoded: bytes) -> StatBlock:
    try:
        return json.decode(encoded, type=StatBlock)
    except (DecodeError, UnicodeDecodeError) as error:
        raise StoreError(f"Your monster {name} is damaged on disk. Delete it, and import it again.") from error
