"""Whether a clause that can be read alone may need the rest of its sentence. Then it is offered, and not done."""

from itertools import pairwise

from hordekeeper.language.context import Context
from hordekeeper.language.talk.finding.lexicon import listed_spell
from hordekeeper.language.talk.meaning import Reading, Understood
from hordekeeper.language.talk.spans import NOTHING, Name, Number, Span, Spans, holds, names_in, numbers_in

_PLAIN_EFFECTS = ("knock", "trip", "grab", "scare", "afraid", "fall", "fell", "deaf", "asleep", "webbed", "entangled")
"""How the words begin that give a condition beyond doubt, besides its own name."""


def depends_on(others: Spans, understood: Understood) -> bool:
    """Whether the rest of the sentence may say whom a clause concerns, or what its words mean."""
    reading, clause = understood.readings[0], understood.last
    is_out = "kill " in reading.line or (reading.line.endswith(" hp 0") and not holds(clause, "number"))
    if is_out and holds(clause, "down") and not holds(clause, "kill"):  # "down goes Ana, prone"
        return any(span.senses.get("effect") == "prone" for span in others)
    if holds(clause, "defence"):  # "Ana takes 9 fire, she is resistant to fire"
        return holds(others, "number", "spell name")
    if reading.line.startswith("set ") and not holds(clause, "hp", "figure"):
        return holds(others, "init")
    if reading.line.startswith("add ") and " ally" not in reading.line:  # "2 knights and 5 guards join us"
        return holds(others, "ally") and not holds(clause, "hostile")
    if holds(clause, "effect") and holds(others, "legendary resistance"):
        return True
    if _is_a_spell(reading, clause) and " by " not in reading.line and ":" not in reading.line:
        may_have_cast_it = any(name.is_character for name in names_in(others))
        return may_have_cast_it or (holds(others, "name", "effect") and not holds(clause, "number"))
    is_bare = not holds(clause, "name") or "attack" in reading.line
    may_name_it = names_a_foe(others) or holds(others, "scenery", "unknown", "spell name")
    return reading.assumes and (may_name_it or (is_bare and holds(others, "name", "monster")))


def is_a_leftover(earlier: Spans, understood: Understood, context: Context) -> bool:
    """Whether a later clause may only finish what went before: "7 to the ogre, Ana's ray of frost"."""
    reading, clause = understood.readings[0], understood.last
    if _is_a_spell(reading, clause) and holds(earlier, "name"):
        is_cast = holds(clause, "cast", "use", "zone") and not (
            holds(earlier, "number") and _deals_damage(clause, context)
        )
        gives_its_effect = holds(earlier, "effect") and " on " not in reading.line  # "Bo is invisible, Ana cast it"
        return gives_its_effect or (not is_cast and catches_nobody(understood, context))
    if clause[0].means("number") and reading.line.startswith("hit ") and not holds(clause, "damage", "take"):
        return _opens_with_a_count(earlier)  # "9 orcs shoot Ana and 7 fire at Bo"
    is_only_passed = all(span.means("saved") for span in clause if span.means("next"))
    return reading.line == "next" and is_only_passed and holds(clause, "saved")


def catches_nobody(understood: Understood, context: Context) -> bool:
    """Whether it ends in a spell that lacks its targets. An area would fall on the horde in focus."""
    names = (span.senses["spell name"] for span in understood.last if span.means("spell name"))
    spells = [listed_spell(context.fight.edition, name) for name in names]
    words = understood.readings[0].commands[-1].split()
    is_aimed = not {"on", "off", "hit", "heal", "concentrate"}.isdisjoint(words)
    return not is_aimed and any(one.damage or one.save or one.healing or one.ends for one in spells)


def _opens_with_a_count(spans: Spans) -> bool:
    count, name = next(((one, other) for one, other in pairwise(spans) if one.means("number")), (NOTHING, NOTHING))
    is_counted = isinstance(count, Number) and count.plain and isinstance(name, Name) and bool(name.horde)
    return is_counted and not holds(spans, "kill", "flee", "down", "arrive", "spell name")


def _deals_damage(clause: Spans, context: Context) -> bool:
    names = (span.senses["spell name"] for span in clause if span.means("spell name"))
    return any(listed_spell(context.fight.edition, name).damage for name in names)


def is_only_figures(spans: Spans) -> bool:
    """Whether they are names and amounts with nothing to say what for."""
    is_marked = any(number.sign for number in numbers_in(spans))
    return (
        not is_marked and holds(spans, "number") and all(span.means("name", "number", "and", "for") for span in spans)
    )


def names_a_foe(spans: Spans) -> bool:
    return any(not name.one.ally for name in names_in(spans))


def may_be_a_figure_of_speech(opening: Understood, later: Spans) -> bool:
    """Whether an opening clause may only set the scene: "the ogre gets flattened by a slab, 20 damage"."""
    clause = opening.last
    if opening.readings[0].line.startswith("hide"):  # "Ana winks out of sight, invisible"
        return any(name.is_character for name in names_in(clause))
    given = {span.senses["effect"] for span in clause if span.means("effect")}
    named = {span.senses["effect"] for span in (*clause, *later) if _names_an_effect(span)}
    return not (given <= named or holds(later, "plain death"))


def _names_an_effect(span: Span) -> bool:
    text = span.text.lower()
    is_plain = span.means("effect") and (span.senses["effect"][:4] in text or text.startswith(_PLAIN_EFFECTS))
    return is_plain and text != "charm"  # she may wear one


def _is_a_spell(reading: Reading, clause: Spans) -> bool:
    spells = (span.senses["spell name"].lower() for span in clause if span.means("spell name"))
    return any(reading.line.removeprefix("cast ").removeprefix("zone ").startswith(spell) for spell in spells)
