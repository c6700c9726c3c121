"""The SRD's monsters and spells, as `scripts/build_bestiary` wrote them."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Raw, json

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.rules.vocabulary import Edition

DATA = Path(__file__).parent / "data"
NAMES = DATA / "names"

_Entry = TypeVar("_Entry", StatBlock, Spell)


class _LazyEntries(Mapping[str, _Entry], Generic[_Entry]):
    """Most commands need just the names, so those are kept apart, and an entry is decoded only when asked for."""

    def __init__(self, file: str, kind: type[_Entry]) -> None:
        self._file = file
        self._names = dict.fromkeys(_names(file))
        self._kind: type[_Entry] = kind

    @cached_property
    def _encoded(self) -> dict[str, Raw]:
        return json.decode((DATA / self._file).read_bytes(), type=dict[str, Raw])

    def __getitem__(self, name: str) -> _Entry:
        return json.decode(self._encoded[name], type=self._kind)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def monsters(edition: Edition) -> Mapping[str, StatBlock]:
    """Every monster of SRD 5.1 (2014) or 5.2 (2024), by name."""
    return _LazyEntries(f"monsters-{edition}.json", StatBlock)


@cache
def spells(edition: Edition) -> Mapping[str, Spell]:
    """Every spell of the edition's SRD, and Turn Undead, by name."""
    return _LazyEntries(f"spells-{edition}.json", Spell)


def area_spells(edition: Edition) -> list[str]:
    """The names of the spells that fill an area and harm those in it."""
    return _names(f"area-spells-{edition}.json")


@cache
def class_spells(class_name: str) -> frozenset[str]:
    """The names on the spell list of a class that casts spells."""
    return frozenset(_names(f"{class_name}-spells.json"))


def _names(file: str) -> list[str]:
    return json.decode((NAMES / file).read_bytes(), type=list[str])
