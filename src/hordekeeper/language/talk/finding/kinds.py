"""A word before a monster's name may be part of it: ash zombies need not be zombies."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.spans import Name, Span, at, word

_ROLES = vocabulary.ROLES.split()
_LEADS = ("number", "times", "article", "again", "of", "add", "plus")
_NO_PART_OF_A_NAME = (*_LEADS, "name", "monster", "arrive", "ally", "hostile", "hide", "rest", "and", "stop", "colon",
                      "to", "by", "with", "where", "be", "get")  # fmt: skip


def with_qualified_kinds(spans: list[Span]) -> list[Span]:
    """Such a monster gets the sense `qualified`, with the whole of what it was called."""
    is_a_command = at(spans, 0).reads("add", "wave")  # as in a file, where even "savage" is no mere colour
    spans = [_as_another(span, at(spans, place - 1), at(spans, place + 1)) for place, span in enumerate(spans)]
    marked = list(spans)
    for place, span in enumerate(spans):
        if not (span.means("monster") or (isinstance(span, Name) and not span.is_character)):
            continue
        words = list(takewhile(lambda each: not each.means(*_NO_PART_OF_A_NAME), reversed(spans[1:place])))
        lead = at(spans, place - len(words) - 1)
        is_colour = all(each.means("colour", "filler", "crowd") for each in words) and not is_a_command
        is_led = lead.means(*_LEADS, "arrive", "ally", "hostile", "hide") or lead.reads("wave")
        start = place - len(words) if is_led and not is_colour else place
        end = place + 1
        if at(spans, end).means("unknown") and at(spans, end).reads(*_ROLES):
            marked[end] = word(spans[end].text, "colour")
            span = (
                replace(span, singular=False)
                if isinstance(span, Name) and spans[end].text.endswith(("s", "men"))
                else span
            )
            end += 1
        elif not span.text.endswith("s") and not at(spans, place - 2).means("to"):
            is_a_plural = at(spans, end).means("crowd") and at(spans, end).text.endswith("s") and is_led
            end += is_a_plural or (is_a_command and at(spans, end).means("crowd", "the boss", "colour"))  # bat swarms
        if end - start > 1:
            called = " ".join(each.text for each in spans[start:end])
            marked[place] = span.also("qualified", called)
    return marked


def _as_another(span: Span, before: Span, following: Span) -> Span:
    """A second mage is no kind of mage, but one more."""
    is_another = span.reads("second") and before.reads("a") and isinstance(following, Name) and not following.horde
    return word(span.text, "again") if is_another else span
