"""Declaring what a clause can mean."""

from collections.abc import Callable, Iterator, Sequence
from string import Formatter

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.language.talk.clause import Clause, MisfitError, require
from hordekeeper.language.talk.phrases.roles import require_one_list
from hordekeeper.language.talk.spans import Number, Span, Spans, at, names_in
from hordekeeper.language.talk.spelling import each, listed, only, prefix

GLUE = frozenset(["be", "get", "have", "to", "by", "for", "with", "of", "where", "and", "colon", "colour", "scenery",
                  "self", "crowd", "hostile", "all", "each", "use", "fight"])  # fmt: skip
"""The senses that any clause may hold."""

_BEFALLS = ("take", "be", "get", "heal", "temp", "flee", "arrive", "stance", "hide", "reveal", "figure", "again",
            "lose", "blunder", "exists", "free")  # fmt: skip

Commands = tuple[str, ...]
Reader = Callable[[Clause], Iterator[Sequence[str]]]
"""Yields the short commands of each reading. Two readings are a doubt, which the GM settles."""


class Reading(Struct, frozen=True):
    commands: Commands
    sure: bool = True
    assumes: bool = False

    @property
    def line(self) -> str:
        return "; ".join(self.commands)


class Understood(Struct, frozen=True):
    readings: list[Reading]
    last: Spans
    """The last clause, made whole."""

    @property
    def sure(self) -> bool:
        return len(self.readings) == 1 and self.readings[0].sure

    @property
    def in_doubt(self) -> "Understood":
        return replace(self, readings=[replace(reading, sure=False) for reading in self.readings])


class Meaning(Struct, frozen=True):
    needs: tuple[frozenset[str], ...]
    """The clause must hold one sense from each of these."""
    allows: frozenset[str]
    """The senses that may go unused, as they only signal this meaning."""
    read: Reader

    def readings(self, clause: Clause) -> list[Reading]:
        """Only a reading that accounts for every span counts. An unknown word leaves it unsure."""
        clause.start_over()
        try:
            found = list(self.read(clause))
        except (MisfitError, IllegalError):  # such as an attack with nobody to make it
            return []
        left = [span for span in clause.spans if span not in clause.used and self.allows.isdisjoint(span.senses)]
        if not all(span.means("unknown") for span in left):
            return []
        clause.doubt_if(left or clause.has("unsure"))
        last = at(clause.spans, len(clause.spans) - 1)
        # A closing "advance" passes the turn, though elsewhere it is only colour.
        clause.doubt_if(last.reads("advance") and "next" not in self.allows and clause.before(last).means("and"))
        if clause.has("scenery") and clause.has("number"):  # the rest must say plainly who, and what
            clause.doubt_unless(clause.has("name", "monster") and any(map(_says_what, clause.spans)))
        if clause.find("thing"):  # it may be the target, unless someone is plainly that
            clause.doubt_unless(len(names_in(clause.spans)) > 1 or (clause.has("name") and clause.has(*_BEFALLS)))
        return [Reading(tuple(commands), clause.sure, clause.assumes) for commands in found]


def _says_what(span: Span) -> bool:
    if isinstance(span, Number):
        return bool(span.type or span.sign)
    return not span.senses.keys() <= {"name", *GLUE}


def senses_in(listing: str) -> frozenset[str]:
    return frozenset(filter(None, " ".join(listing.split()).split(", ")))


def meaning(*needs: str, allows: str = "") -> Callable[[Reader], Meaning]:
    """Make a meaning of a reader. Each of `needs` lists senses, of which the clause must hold one."""
    return lambda read: Meaning(tuple(map(senses_in, needs)), senses_in(allows) | GLUE, read)


def template(*needs: str, allows: str = "", says: str, sure: bool = True) -> Meaning:
    """A meaning that only fills in a command. The words that it needs count as used.

    The slots are `{who}` (one name), `{prefix}` (one name and a colon), `{all}` (a list), `{each}` (a command for
    each name), `{dc}` (with its keyword), or any sense that has a value, such as `{number}` or `{ability}`. A slot
    that ends in `?` may stay empty.
    """

    def read(clause: Clause) -> Iterator[Sequence[str]]:
        require(len(clause.find("not", "never")) <= 1)
        for listing in needs:
            clause.take(*senses_in(listing) - {"name", "number"})  # those are left for the slots
        require_one_list(clause, clause.names())
        slots = [slot for _, slot, _, _ in Formatter().parse(says) if slot]
        filled = {slot: _filling(clause, slot.removesuffix("?")) for slot in slots if slot != "each"}
        require(all(value or slot.endswith("?") for slot, value in filled.items()))
        is_aside = any(clause.before(name).means("by", "for") for name in clause.names())  # "hides from the mage"
        has_an_object = clause.spans[-1].means("thing") and clause.before(clause.spans[-1]).is_present_tense
        clause.doubt_if("each" in slots and (is_aside or has_an_object))
        names = each(clause.take_whole_names()) if "each" in slots else [""]
        require(names)
        clause.doubt_unless(sure)
        yield [" ".join(says.format_map(filled | {"each": name}).split()) for name in names]

    return meaning(*needs, allows=allows)(read)


def _filling(clause: Clause, slot: str) -> str:
    if slot == "who":
        return only(clause.take_whole_names())
    if slot == "all":
        return listed(clause.take_whole_names())
    if slot == "dc":
        return clause.take_measure(slot)
    if slot == "prefix":
        return prefix(only(clause.take_whole_names()))
    return clause.take_figure(slot) if clause.numbers(slot) else clause.take_value(slot)
