"""What one part of a line means, now or in a later round."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.language.context import Context
from hordekeeper.language.talk.meaning import Understood
from hordekeeper.language.talk.one_clause import as_a_whole
from hordekeeper.language.talk.spans import JOINTS, Spans, at, holds, numbers_in, trimmed

_BEFORE_A_ROUND = ("to", "where", "of", "start")


def understand(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    """As happening now, or else in the round that the sentence names."""
    spells = {span.senses["spell name"] for span in spans if span.means("spell name")}
    if "Counterspell" in spells and len(spells) > 1:  # the other spell does not happen
        last = context.fight.last_cast
        if (
            not last
            or spells != {"Counterspell", last.area.spell.name}
            or sum(span.means("cast") for span in spans) > 1
        ):
            return None
        spans = [span for span in spans if span.senses.get("spell name") != last.area.spell.name]
    understood = _read(spans, previous, context)
    rounds = [number for number in numbers_in(spans) if number.means("round figure")]
    if (understood and understood.sure) or len(rounds) != 1:
        return understood
    place = spans.index(rounds[0])
    lead = len(list(takewhile(lambda span: span.means(*_BEFORE_A_ROUND), reversed(spans[:place]))))
    if at(spans, place - 1).reads("through", "thru", "over", "past"):  # that is when it ends
        return understood
    if at(spans, place + 1).means("name") and place and not lead:  # "weeds grow round eight orcs"
        return understood
    later = _read(trimmed([*spans[: place - lead], *spans[place + 1 :]]), previous, context)
    if not later or (understood and not later.sure):
        return understood
    prefix = f"round {rounds[0].figure}: "
    readings = [replace(one, commands=tuple(prefix + command for command in one.commands)) for one in later.readings]
    return Understood(readings, later.last)


def _read(spans: Spans, previous: Spans, context: Context) -> Understood | None:
    is_simple = not previous and not holds(spans, *JOINTS)
    if is_simple and (whole := as_a_whole(spans, previous, context)) and whole.sure:
        return whole
    from hordekeeper.language.talk.sentences import understand_sentence  # most lines are one clause

    return understand_sentence(spans, previous, context)
