"""Saying why a line was not carried out, and what may have been meant, in the GM's own names and numbers."""

from collections.abc import Iterator
from contextlib import suppress

from hordekeeper.errors import AmbiguousError, HordeError, MalformedError
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term, either, nearest
from hordekeeper.language.parse import parse, read_prefix
from hordekeeper.language.parsing.verbs import read_verb
from hordekeeper.language.talk.finding.grouping import grouped
from hordekeeper.language.talk.finding.lexicon import common_words, spell_names
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.meanings import readings_of
from hordekeeper.language.talk.sentences import MOST_READINGS, Understood, understand
from hordekeeper.language.talk.spelling import listed
from hordekeeper.language.talk.things import Name, Number, Thing, Things

_LONGEST = 24
"""The most things in a line for which a near reading is looked for."""
_TYPO = 0.75
_NEGATIONS = ("not", "never", "perhaps")


def refusal(
    text: str, things: Things, understood: Understood | None, short: HordeError | None, scanner: Scanner
) -> HordeError:
    """`short` is the short language's own refusal, which stands where talk has nothing better."""
    context = scanner.context
    unknown = [thing for thing in things if thing.means("unknown", "stray")]
    why = f"“{unknown[0].text}” is nobody in the fight, and no known word." if unknown else ""
    if unknown and len(things) <= _LONGEST and (respelled := _respelled(things, scanner)):
        understood = understand(respelled, (), context) or understood
    if understood and (lines := _sayable([reading.line for reading in understood.readings], context)):
        return _offering(AmbiguousError, why or ("That can be read in more than one way." if lines[1:] else ""), lines)
    if short and _is_meant_as_short(text, things, short, context):
        return short
    if negation := next((thing for thing in things if thing.means(*_NEGATIONS)), None):
        return MalformedError(f"Nothing was done, as the line says “{negation.text}”. Say only what does happen.")
    if absent := next((thing for thing in things if thing.means("monster")), None):
        name = absent.senses["monster"].lower()
        return _offering(MalformedError, f"There is no {name} in the fight.", [f"add {name}"])
    if lines := _sayable(list(_near_readings(things, context)), context):
        return _offering(MalformedError, why or "That is not clear.", lines)
    if names := [thing for thing in things if isinstance(thing, Name)]:
        return MalformedError(f"{why} What happens to {listed(names)}, and by how much?".strip())
    return short or MalformedError(f"{why or 'That is not clear.'} Say `help` for the commands.")


def _is_meant_as_short(text: str, things: Things, error: HordeError, context: Context) -> bool:
    """Whether the line opens as a short command does, and has no negation in it."""
    if any(thing.means(*_NEGATIONS) for thing in things):
        return False
    try:
        context, start = read_prefix(text, context)
        _, verb, _ = read_verb(text, start, context) if start < len(text) else (None, ":", 0)
    except HordeError:
        return False
    is_sentence = text.lower().startswith("a ") or (
        not verb
        and isinstance(error, MalformedError)
        and text[0].isdigit()
        and any(isinstance(thing, Name) for thing in things)
    )
    return not is_sentence


def _offering(kind: type[HordeError], why: str, lines: list[str]) -> HordeError:
    error = kind(f"{why} Did you mean {either(f'`{line}`' for line in lines)}?".strip())
    error.readings = tuple(lines)
    return error


def _sayable(lines: list[str], context: Context) -> list[str]:
    """Those whose first command the short language reads."""
    kept = []
    for line in list(dict.fromkeys(lines))[:MOST_READINGS]:
        with suppress(HordeError):
            parse(line.partition("; ")[0], context)
            kept.append(line)
    return kept


def _respelled(things: Things, scanner: Scanner) -> Things | None:
    """The line with the nearest known word in place of each unknown one."""
    known = [Term(word) for word in (*scanner.names.spellings, *common_words().phrases, *spell_names().phrases)]
    mended: list[Thing] = []
    for thing in things:
        near = nearest(thing.text, known, _TYPO) if thing.means("unknown") else []
        mended += scanner.scan(near[0]) if near else [thing]
    return grouped(mended, scanner.context.fight) if mended != list(things) else None


def _near_readings(things: Things, context: Context) -> Iterator[str]:
    """What the line would mean without one of its words; or else the commonest things that its numbers could be."""
    if len(things) > _LONGEST:
        return
    words = [thing for thing in things if not isinstance(thing, Name | Number) and not thing.means("unknown")]
    near = [reading for word in words for reading in readings_of([t for t in things if t is not word], context)]
    yield from (reading.line for reading in near)
    names = [thing for thing in things if isinstance(thing, Name)]
    amounts = [thing for thing in things if isinstance(thing, Number) and thing.means("number")]
    if names and amounts and not near:
        hits = " ".join(f"{amount.figure} {amount.type}".strip() for amount in amounts)
        yield f"hit {listed(names[-1:])} {hits}" + (f" by {listed(names[:1])}" if names[1:] else "")
        if len(amounts) == 1 and not any(thing.means("hit", "damage", "take", "to hit") for thing in things):
            yield f"heal {listed(names[-1:])} {hits}"
