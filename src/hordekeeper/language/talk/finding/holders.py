"""The caster whose concentration holds an effect: "the ogre is stunned for as long as Ana concentrates"."""

from itertools import takewhile

from hordekeeper.language.talk.spans import Name, Span, Spans, at, holds, names_in
from hordekeeper.language.talk.spelling import only

_BY_FORCE = ("grappled", "restrained")
"""One can be held so without a spell."""


def with_holders(spans: list[Span]) -> list[Span]:
    """Her name and the words around it become one span with the sense `holder`."""
    for name in names_in(spans)[1:]:
        place = spans.index(name)
        effects = {span.senses["effect"] for span in spans[:place] if span.means("effect")}
        may_hold_it = effects - {"prone"} and len(name.who) == 1 and not name.horde
        if may_hold_it and (extent := _extent(spans[:place], name, spans[place + 1 :])):
            start, end = place - extent[0], place + 1 + extent[1]
            text = " ".join(span.text for span in spans[start:end])
            return [*spans[:start], Span(text, {"holder": only([name])}), *spans[end:]]
    return spans


def _extent(earlier: Spans, name: Name, later: Spans) -> tuple[int, int] | None:
    """How many spans before the name, and after it, say that she holds the effect."""
    lead, before = earlier[-1], at(earlier, len(earlier) - 2)
    words = list(takewhile(lambda span: _is_concentration(span) or span.means("be", "keep", "end"), later))
    is_held_by = lead.reads("by") and before.reads("held", "maintained")
    concentrates = any(map(_is_concentration, words))
    if concentrates and at(later, len(words)).reads("on") and at(later, len(words) + 1).means("it"):
        words = list(later[: len(words) + 2])
    if concentrates and not at(later, len(words)).means("to"):  # "... on her web" is another spell
        if lead.means("until"):
            return (1, len(words)) if holds(words, "end") else None
        is_meanwhile = lead.reads("while") or lead.means("so long") or (lead.means("and") and holds(words, "it"))
        if (is_meanwhile or lead.reads("by")) and not holds(words, "end"):
            return (2 if is_held_by else 1), len(words)
    if _is_concentration(lead) and before.means("effect", "comma") and not later:  # `ogre stunned conc ana`
        return 1, 0
    follows_it = lead.means("effect") or (lead.means("comma") and before.means("effect"))
    if follows_it and concentrates and not later[1:] and names_in(earlier)[-1].is_enemy_of(name):
        return (1 if lead.means("comma") else 0), 1  # `ogre stunned, ana conc`
    is_by_force = any(span.senses.get("effect") in _BY_FORCE for span in earlier)
    return (2, 0) if is_held_by and not is_by_force else None


def _is_concentration(span: Span) -> bool:
    return span.senses.get("stance") == "concentrate"
