"""A span is a run of tokens with all that it may mean: a name, a number, or a known word or phrase."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.language.context import Named
from hordekeeper.language.talk import vocabulary

JOINTS = ("and", "but", "stop")
"""The senses that may part two clauses. A comma has the sense `and`."""
_MARKS = (*JOINTS, "colon")
_PARTICIPLES = frozenset(vocabulary.PARTICIPLES.split())

Senses = Mapping[str, str]
"""All that a word may mean, each sense with its value if it has one: `{"type": "fire", "shoot": ""}`."""


class Span(Struct, frozen=True, eq=False):
    """Compared by identity, so that two equal words in a line are two spans."""

    text: str
    """As typed."""
    senses: Senses

    def means(self, *senses: str) -> bool:
        return not self.senses.keys().isdisjoint(senses)

    def reads(self, *words: str) -> bool:
        """Whether it is one of these very words. Most rules ask for a sense instead."""
        return self.text.lower() in words

    def also(self, sense: str, value: str = "") -> Self:
        return replace(self, senses={**self.senses, sense: value})

    def in_doubt(self) -> Self:
        """A clause that holds it is offered, and not carried out."""
        return self.also("unsure")

    def is_spell(self, name: str) -> bool:
        return self.senses.get("spell name", "").lower() == name.lower()

    @property
    def is_present_tense(self) -> bool:
        """Of a verb: "hits", "knocks down"."""
        first = self.text.lower().partition(" ")[0]
        return first.endswith("s") and not first.endswith(("ss", "vis", "sis", "ous"))

    @property
    def is_participle(self) -> bool:
        first = self.text.lower().partition(" ")[0]
        return first.endswith(("ed", "en")) or first in _PARTICIPLES or self.reads("sneak attacked")

    @property
    def is_ing_form(self) -> bool:
        return self.text.lower().partition(" ")[0].endswith("ing")

    @property
    def is_plain_form(self) -> bool:
        """Only such a word is a damage type: "slash" may be one, but "slashes" and "slashed" are verbs."""
        return not self.is_present_tense and not self.text.lower().endswith("ed")


Spans = Sequence[Span]
Found = tuple[Span | None, int]
"""A span, and how many tokens it takes."""


class Number(Span, frozen=True, eq=False):
    """A whole number or dice. Its sense is `number` (and `gain` after a plus), or what it measures: `dc figure`."""

    figure: str
    """In digits, without its sign."""
    sign: str = ""
    type: str = ""
    """The damage type that follows it."""

    @property
    def plain(self) -> bool:
        """Whether it could be a count."""
        return self.figure.isdigit() and not self.sign and not self.type

    @property
    def signed(self) -> str:
        return self.sign + self.figure


class Name(Span, frozen=True, eq=False):
    """One or more combatants. Its one sense is `name`."""

    who: tuple[Named, ...]
    unclear: bool = False
    """Whether it is only one of `who`, and does not say which."""
    singular: bool = False
    """`zombie`, where the horde is `Zombies`."""
    owner: bool = False
    """`Theron's`"""

    @property
    def one(self) -> Combatant:
        return self.who[0].one

    @property
    def horde(self) -> Horde | None:
        """The horde, if it names a whole one."""
        one, member = self.one, self.who[0].member
        return one if isinstance(one, Horde) and member is None and len(self.who) == 1 else None

    @property
    def is_one_of_a_horde(self) -> bool:
        """As in "a zombie"."""
        return self.singular and self.horde is not None and self.horde.count > 1

    def is_enemy_of(self, other: "Name") -> bool:
        return self.one.ally != other.one.ally

    @property
    def is_character(self) -> bool:
        return isinstance(self.one, Character)

    @property
    def is_proper(self) -> bool:
        """Whether it is someone's own name, and no word for a kind of monster."""
        one = self.one
        if isinstance(one, Character):
            return True
        return not isinstance(one, Horde) and self.text[:3].lower() not in one.block.name.lower()


NOTHING = Span("", {})
"""What lies before the first span and after the last."""


def at(spans: Spans, place: int) -> Span:
    return spans[place] if 0 <= place < len(spans) else NOTHING


def holds(spans: Spans, *senses: str) -> bool:
    return any(not span.senses.keys().isdisjoint(senses) for span in spans)


def ends_with_a_type(spans: Spans) -> bool:
    """As "9, then 7, bludgeoning" does, where it may be the type of both."""
    return len(spans) > 1 and spans[-2].means("comma") and spans[-1].means("type")


def names_in(spans: Spans) -> list[Name]:
    return [span for span in spans if isinstance(span, Name)]


def numbers_in(spans: Spans) -> list[Number]:
    return [span for span in spans if isinstance(span, Number)]


def trimmed(spans: Spans) -> Spans:
    """Without the commas, `and` and full stops at either end."""
    start, end = 0, len(spans)
    while start < end and spans[start].means(*_MARKS):
        start += 1
    while start < end and spans[end - 1].means(*_MARKS):
        end -= 1
    return spans[start:end]


def word(text: str, *senses: str) -> Span:
    return Span(text, dict.fromkeys(senses, ""))
