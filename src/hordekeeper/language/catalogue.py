"""Finding a stat block or a spell by the name that a GM types."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import MalformedError
from hordekeeper.fight.model.naming import key
from hordekeeper.language.matching import Fit, Match, Term, best, did_you_mean
from hordekeeper.language.plurals import plural
from hordekeeper.rules.vocabulary import EDITIONS, Edition

Source = Edition | Literal["own"]


class Listing(NamedTuple):
    name: str
    source: Source


class Catalogue:
    """The GM's own monsters, then the fight's edition, then the other edition."""

    def __init__(self, own: Mapping[str, StatBlock] | None = None) -> None:
        self.own = {} if own is None else own

    def block(self, listing: Listing) -> StatBlock:
        return (self.own if listing.source == "own" else bundled.monsters(listing.source))[listing.name]

    def sources(self, edition: Edition) -> list[list[Term]]:
        return [[_term(name, name, "own") for name in self.own], *map(_bundled_terms, _preferring(edition))]

    def terms(self, edition: Edition) -> list[Term]:
        """Each name once."""
        sources = reversed(self.sources(edition))
        distinct = {key(term.spelling): term for source in sources for term in source}
        return sorted(distinct.values(), key=lambda term: term.spelling)

    def find(self, name: str, edition: Edition) -> Match:
        """A whole name in any source beats a prefix, and otherwise the earlier source wins."""
        own, here, other = self.sources(edition)
        matches = [best(name.split(), source, whole=True) for source in (own, here, other)]
        if whole := [match for match in matches if match.fit >= Fit.OTHER_SPELLING]:
            return whole[0]
        # A prefix is as likely to mean a bundled monster as one of the GM's own.
        nearby = {key(term.spelling): term for term in (*matches[1].terms, *matches[0].terms)}
        found = max(best(name.split(), nearby.values(), whole=True), matches[2], key=lambda match: match.fit)
        if found.fit < Fit.PREFIX:
            return Match([])
        stems = [term for term in found.terms if all(_extends(other, term) for other in found.terms)]
        return found._replace(terms=stems or found.terms)

    def one(self, name: str, edition: Edition) -> Listing:
        match = self.find(name, edition)
        if not match.terms:
            raise MalformedError(f"The bestiary has no “{name}”.{did_you_mean(name, self.terms(edition))}")
        listing: Listing = match.only(name).value
        return listing

    def listings(self, edition: Edition) -> list[Listing]:
        own = [Listing(name, "own") for name in self.own]
        return own + [Listing(name, edition) for name in bundled.monsters(edition)]

    def search(self, words: str, edition: Edition) -> list[Listing]:
        """Monsters whose names hold every word, those that begin so first."""
        wanted = [key(word) for word in words.split()]

        def holds(term: Term) -> bool:
            return any(all(word in key(name) for word in wanted) for name in (term.spelling, *term.also))

        found = [term for term in self.terms(edition) if holds(term)]
        found.sort(key=lambda term: (not key(term.spelling).startswith(key(words)), term.value.source != edition))
        return list(dict.fromkeys(term.value for term in found))


def _extends(longer: Term, stem: Term) -> bool:
    """`gob` means the goblin, though it also begins Goblin Boss."""
    return f"{longer.spelling} ".lower().startswith(f"{stem.spelling} ".lower())


def _preferring(edition: Edition) -> list[Edition]:
    return sorted(EDITIONS, key=lambda other: other != edition)


@lru_cache(maxsize=1 << 14)
def _term(spelling: str, name: str, source: Source) -> Term:
    return Term(spelling, Listing(name, source), tuple({plural(spelling), f"{spelling}s"}))


@cache
def _bundled_terms(edition: Edition) -> list[Term]:
    names = {name: name for name in bundled.monsters(edition)}
    folk = {name.removesuffix(" Warrior"): name for name in names if name.endswith(" Warrior")}
    return [_term(spelling, name, edition) for spelling, name in (folk | names).items()]


@cache
def spell_terms(edition: Edition) -> list[Term]:
    """Each has its edition and its name for a value, so that listing them decodes no spell."""
    sources = {name: source for source in reversed(_preferring(edition)) for name in bundled.area_spells(source)}
    return [Term(name.lower(), (source, name), kind="SPELL") for name, source in sources.items()]
