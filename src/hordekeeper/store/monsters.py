"""The GM's own bestiary. A fight holds its own copy of each stat block, so nothing here can change one."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import json

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import IllegalError
from hordekeeper.fight.naming import key
from hordekeeper.store.database import Database

Verdict = Literal["added", "unchanged", "replaced", "clash"]


class OwnMonsters(Mapping[str, StatBlock]):
    """By name, in which case, accents and punctuation don't count."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def __getitem__(self, name: str) -> StatBlock:
        with self._db.reading():
            encoded = self._db.value("SELECT block FROM monsters WHERE key = ?", key(name))
            if encoded is None:
                raise KeyError(name)
            return json.decode(encoded, type=StatBlock)

    def __iter__(self) -> Iterator[str]:
        with self._db.reading():
            return iter([name for (name,) in self._db.run("SELECT name FROM monsters ORDER BY key")])

    def __len__(self) -> int:
        with self._db.reading():
            return int(self._db.value("SELECT count(*) FROM monsters"))

    def verdict(self, block: StatBlock, *, replace: bool = False) -> Verdict:
        """What saving this block would come to."""
        held = self.get(block.name)
        return "added" if held is None else "unchanged" if held == block else "replaced" if replace else "clash"

    def save(self, blocks: Iterable[StatBlock], *, replace: bool = False) -> list[Verdict]:
        """Another monster of the same name is overwritten only with `replace`, and never by its own batch."""
        verdicts: list[Verdict] = []
        seen = set()
        with self._db.writing():
            for block in blocks:
                verdicts.append(self.verdict(block, replace=replace and key(block.name) not in seen))
                seen.add(key(block.name))
                if verdicts[-1] in ("added", "replaced"):
                    row = key(block.name), block.name, json.encode(block)
                    self._db.run("INSERT OR REPLACE INTO monsters VALUES (?, ?, ?)", *row)
        return verdicts

    def rewrite(self, name: str, block: StatBlock) -> None:
        """Put an edited monster in place of its old self. A new name must be free."""
        with self._db.writing():
            self.delete(name)
            if block.name in self:
                raise IllegalError(f"You already have a monster called {block.name}.")
            self.save([block])

    def delete(self, name: str) -> None:
        with self._db.writing():
            self._db.run("DELETE FROM monsters WHERE key = ?", key(name))
