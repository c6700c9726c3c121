"""Writing short commands."""

from collections.abc import Iterable

from hordekeeper.language.context import Named
from hordekeeper.language.talk.clause import require
from hordekeeper.language.talk.finding.lexicon import common_words
from hordekeeper.language.talk.spans import Name
from hordekeeper.language.text import quoted


def spelled(named: Named) -> str:
    """A name, in quotes only where it could be taken for something else."""
    name = named.one.name
    words = name.partition("#")[0].split()
    is_plain = all(word.isalpha() for word in words) and not common_words().senses_of(name.lower())
    name = name if named.member is None else f"{name}#{named.member}"
    return name if is_plain else quoted(name)


def each(names: Iterable[Name]) -> list[str]:
    return list(dict.fromkeys(spelled(named) for name in names for named in name.who))


def listed(names: Iterable[Name]) -> str:
    return ", ".join(each(names))


def only(names: Iterable[Name]) -> str:
    """The one combatant that the names come to, or "" if there are none."""
    spellings = each(names)
    require(len(spellings) <= 1)
    return "".join(spellings)


def credit(doers: list[Name]) -> str:
    """`by Ana`, or "". Kills are credited to one combatant, so several monsters go without."""
    ones = {named.one.id for name in doers for named in name.who}
    require(len(ones) <= 1 or not any(name.is_character for name in doers))
    return f"by {spelled(Named(doers[0].one))}" if len(ones) == 1 else ""


def after(keyword: str, value: str) -> str:
    """`by Ana`, or "" if there is no value."""
    return f"{keyword} {value}" if value else ""


def command(*parts: str) -> str:
    return " ".join(filter(None, parts))


def is_an_addition(short: str) -> bool:
    return short.rpartition(": ")[2].startswith(("add ", "wave ", "reinforce "))


def prefix(name: str) -> str:
    return f"{name}:" if name else ""
