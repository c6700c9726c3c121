"""Finding a saved fight, a party or a deleted thing by the number or the name that the GM gives."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from hordekeeper.errors import AmbiguousError
from hordekeeper.fight.model.naming import key
from hordekeeper.language.matching import Term, best, did_you_mean, listed
from hordekeeper.language.requests import Quoted


class Titled(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def title(self) -> str: ...


_Item = TypeVar("_Item", bound=Titled)


def pick(items: Sequence[_Item], name: str, *, exactly: bool = False) -> _Item | None:
    """By number, else by title, else by the start of a title unless it must be given `exactly`."""
    numbered = [item for item in items if str(item.id) == name and not isinstance(name, Quoted)]
    found = numbered or [item for item in items if key(item.title) == key(name)]
    if not found and not exactly and not name.isdigit():
        found = [term.value for term in best(name.split(), _terms(items), whole=True).terms]
    if len(found) > 1:
        raise AmbiguousError(f"Say its number: {listed((f'{item.id} ({item.title})' for item in found), 'or', 8)}.")
    return found[0] if found else None


def hint(items: Sequence[Titled], name: str) -> str:
    return did_you_mean(name, _terms(items))


def _terms(items: Sequence[Titled]) -> list[Term]:
    return [Term(item.title, item) for item in items]
