"""How an event is put into words: by a template that names the event's fields, or by a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from msgspec.structs import asdict

from hordekeeper.fight.events import AboutOne, AboutSeveral, AboutTwo, Event, Participant, Participants
from hordekeeper.language.matching import listed
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.tolls import member_name, of_members
from hordekeeper.language.wording.words import capital, possessive, remaining, some, state

Tone = Literal["result", "aside"]
Worder = Callable[[Any, Participants], list[Line]]


class Wording(NamedTuple):
    gm: str | Worder
    players: str | None = None
    """None unless they may hear of it."""
    tone: Tone = "result"
    offers: Sequence[Offer] = ()
    """Their commands are templates too."""
    one_line: bool = False
    """Whether several in a row share a line."""


Wordings = dict[type[Event], Wording]


def public(text: str) -> Wording:
    return Wording(text, text)


def aside(text: str, offers: Sequence[Offer] = ()) -> Wording:
    return Wording(text, tone="aside", offers=offers)


@dataclass(frozen=True)
class _Who:
    """`{who}`, and the words that agree with it: `{who} act{who.s}`, `{who} {who.are} hidden`."""

    participant: Participant
    typed: str
    """Its name in a command."""

    def __str__(self) -> str:
        return self.participant.name

    @property
    def noun(self) -> str:
        return self.participant.noun or self.participant.name

    @property
    def possessive(self) -> str:
        return possessive(self.participant.name)

    @property
    def quoted(self) -> str:
        return quoted(self.typed)

    @property
    def s(self) -> str:
        return "" if self.participant.noun else "s"

    @property
    def have(self) -> str:
        return "have" if self.participant.noun else "has"

    @property
    def are(self) -> str:
        return "are" if self.participant.noun else "is"


@dataclass(frozen=True)
class _Some:
    """`{some}`: the event's `count` of `who`, as in `3 zombies`."""

    count: int
    participant: Participant
    exact: bool

    def __str__(self) -> str:
        return some(self.count, self.participant)

    @property
    def s(self) -> str:
        return "s" if self.count == 1 else ""

    @property
    def vague(self) -> str:
        """Without the number, where the players are not to know it."""
        return str(self) if self.exact else self.participant.noun or self.participant.name

    @property
    def more(self) -> str:
        if self.exact and self.count > 1:
            return f"{self.count:,} more {self.participant.noun}"
        return f"more {self.participant.noun}"


def _who(participant: Participant, members: Sequence[int] = (), *, exact: bool = True) -> _Who:
    return _Who(of_members(participant, members, exact=exact), typed_name(participant, members))


def typed_name(participant: Participant, members: Sequence[int] = ()) -> str:
    return f"{participant.name}#{members[0]}" if len(members) == 1 else participant.name


def fill(template: str, event: Event, participants: Participants, *, exact: bool = True) -> str:
    values = asdict(event)
    if isinstance(event, AboutSeveral):
        values["who"] = listed(participants[who].name for who in event.who)
    if isinstance(event, AboutOne):
        values["who"] = _who(participants[event.who], values.get("members", ()), exact=exact)
        values["some"] = _Some(values.get("count", 1), participants[event.who], exact)
        if values.get("member"):
            values["member"] = member_name(participants[event.who], values["member"])
    if isinstance(event, AboutTwo):
        values["other"] = _who(participants[event.other])
    if "attacker" in values:
        values["attacker"] = _who(participants[values["attacker"]])
    if "left" in values:
        values["remaining"] = capital(remaining(values["left"]))
    if "effect" in values:
        values["effect"] = state(values["effect"])
    return template.format_map(values)


def lines(wording: Wording, event: Event, participants: Participants) -> list[Line]:
    if not isinstance(wording.gm, str):
        return wording.gm(event, participants)
    offers = tuple(Offer(label, fill(command, event, participants)) for label, command in wording.offers)
    return [Line(capital(fill(wording.gm, event, participants)), tone=wording.tone, offers=offers)]
