"""The SRD's monsters and area spells, as `scripts/build_bestiary` wrote them."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Raw, json

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.rules.vocabulary import Edition

DATA = Path(__file__).parent / "data"

_Entry = TypeVar("_Entry", StatBlock, Spell)


class _Shelf(Mapping[str, _Entry], Generic[_Entry]):
    """Decodes an entry only when it is asked for, since most commands need just the names."""

    def __init__(self, file: str, kind: type[_Entry]) -> None:
        self._entries = json.decode((DATA / file).read_bytes(), type=dict[str, Raw])
        self._kind: type[_Entry] = kind

    def __getitem__(self, name: str) -> _Entry:
        return json.decode(self._entries[name], type=self._kind)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@cache
def monsters(edition: Edition) -> Mapping[str, StatBlock]:
    """Every monster of SRD 5.1 (2014) or 5.2 (2024), by name."""
    return _Shelf(f"monsters-{edition}.json", StatBlock)


@cache
def spells(edition: Edition) -> Mapping[str, Spell]:
    """The edition's area spells and Turn Undead, by name."""
    return _Shelf(f"spells-{edition}.json", Spell)


def area_spells(edition: Edition) -> list[str]:
    """The names of the spells that fill an area and harm those in it."""
    return list(spells(edition))
