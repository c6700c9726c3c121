"""One clause as a meaning reads it. The clause keeps account of what was used, so that nothing is dropped."""

from collections.abc import Sequence

from hordekeeper.fight.model.state import Fight
from hordekeeper.language.context import Context
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, Spans, names_in

_BEFORE_A_HORDE = ("of", "again", "rest", "hostile", "ally", "only", "colour", "arrive", "fled")
"""What may stand between it and its count."""


class MisfitError(Exception):
    """The clause does not have the meaning that is being tried."""


def require(condition: object) -> None:
    if not condition:
        raise MisfitError


def reject(condition: object) -> None:
    if condition:
        raise MisfitError


class Clause:
    def __init__(self, spans: Spans, context: Context) -> None:
        self.spans = spans
        self.context = context
        self.used: set[Span] = set()
        self.sure = True
        self.assumes = False
        """Whether the reading leaves its target, or its attacker, to the fight's focus."""
        several = ["names"] if names_in(spans)[1:] else []
        self.senses = frozenset([*several, *(sense for span in spans for sense in span.senses)])
        self.markers: dict[Name, Span] = {}
        """The word that leads each name, once it has been looked for."""
        self._found: dict[tuple[str, ...], list[Span]] = {}
        self._places = {span: place for place, span in enumerate(spans)}

    def start_over(self) -> None:
        """For the next meaning to try it."""
        self.used, self.sure, self.assumes = set(), True, False

    @property
    def fight(self) -> Fight:
        return self.context.fight

    @property
    def is_about_a_spell(self) -> bool:
        """Most meanings would fail on its name in the end. This spares them the work."""
        return any(len(word.senses) == 1 for word in self.find("spell name"))

    def doubt_if(self, condition: object) -> None:
        """A reading in doubt is offered, and not carried out."""
        if condition:
            self.sure = False

    def doubt_unless(self, condition: object) -> None:
        self.doubt_if(not condition)

    def place(self, span: Span) -> int:
        return self._places[span]

    def before(self, span: Span, *, skipping: Sequence[str] = ()) -> Span:
        if span is NOTHING:
            return NOTHING
        for place in range(self._places[span] - 1, -1, -1):
            if self.spans[place].senses.keys().isdisjoint(skipping):
                return self.spans[place]
        return NOTHING

    def after(self, span: Span, *, skipping: Sequence[str] = ()) -> Span:
        if span is NOTHING:
            return NOTHING
        for place in range(self._places[span] + 1, len(self.spans)):
            if self.spans[place].senses.keys().isdisjoint(skipping):
                return self.spans[place]
        return NOTHING

    def find(self, *senses: str) -> list[Span]:
        """The spans with any of these senses that are not used yet."""
        if self.senses.isdisjoint(senses):
            return []
        if senses not in self._found:
            self._found[senses] = [span for span in self.spans if span.means(*senses)]
        return [span for span in self._found[senses] if span not in self.used]

    def has(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def holds_only(self, *senses: str) -> bool:
        return all(span.means(*senses) for span in self.spans)

    def precedes(self, span: Span, other: Span) -> bool:
        return self.place(span) < self.place(other)

    def between(self, first: Span, last: Span) -> Spans:
        return self.spans[self.place(first) + 1 : self.place(last)]

    def use(self, *spans: Span) -> None:
        self.used.update(spans)

    def take(self, *senses: str) -> list[Span]:
        found = self.find(*senses)
        self.use(*found)
        return found

    def take_value(self, sense: str) -> str:
        """The one value that the clause gives a sense, or ""."""
        values = {span.senses[sense] for span in self.take(sense)}
        require(len(values) <= 1)
        return "".join(values)

    def take_figure(self, sense: str = "number") -> str:
        """The figure of the one number with that sense, with its sign, or ""."""
        numbers = self.numbers(sense)
        require(len(numbers) <= 1 and not any(number.type for number in numbers))
        self.use(*numbers)
        return numbers[0].signed if numbers else ""

    def take_measure(self, keyword: str) -> str:
        """`dc 15`, `level 3` or ""."""
        figure = self.take_figure(f"{keyword} figure")
        return figure and f"{keyword} {figure}"

    def numbers(self, sense: str = "number") -> list[Number]:
        return [span for span in self.find(sense) if isinstance(span, Number)]

    def names(self) -> list[Name]:
        return [span for span in self.find("name") if isinstance(span, Name)]

    def take_names(self) -> list[Name]:
        names = self.names()
        self.use(*names)
        return names

    def take_whole_names(self) -> list[Name]:
        """For what can only be done to all of a horde, which "an orc" is not."""
        names = self.take_names()
        self.doubt_if(any(name.means("just one") and name.is_one_of_a_horde for name in names))
        return names

    def count_of(self, name: Name) -> Number | None:
        """The number in `8 zombies`, `8 more of the zombies` or `zombies x8`, if the name is a horde's."""
        if not name.horde:
            return None
        after = self.after(name)
        if isinstance(after, Number) and after.means("times") and after not in self.used:
            return after
        before = self.before(name, skipping=_BEFORE_A_HORDE)
        is_count = isinstance(before, Number) and before.means("number", "times") and before.plain
        return before if isinstance(before, Number) and is_count and before not in self.used else None

    def take_count(self, name: Name) -> str:
        """How many of a horde are meant, or "" if the clause does not say."""
        count = self.count_of(name)
        half = self.before(count or name, skipping=("of",))
        if count and not (half.means("half") and name.horde and int(count.figure) == name.horde.count):
            self.use(count)
            return count.figure
        if name.horde and half.means("half") and half not in self.used:
            self.use(half, count or half)
            return str(name.horde.count // 2)
        return ""
