"""Saying why a line was not carried out, and what may have been meant, in the GM's own names and numbers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from hordekeeper.errors import AmbiguousError, HordeError, IllegalError, MalformedError
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Term, either, nearest
from hordekeeper.language.parse import parse, read_prefix
from hordekeeper.language.parsing.verbs import read_verb
from hordekeeper.language.talk.finding.lexicon import common_words, spell_names
from hordekeeper.language.talk.finding.scanner import Scanner
from hordekeeper.language.talk.meaning import Understood
from hordekeeper.language.talk.meanings import readings_of
from hordekeeper.language.talk.one_clause import MOST_READINGS
from hordekeeper.language.talk.spans import Name, Number, Span, Spans, holds, names_in, numbers_in
from hordekeeper.language.talk.spelling import command, credit, is_an_addition, listed
from hordekeeper.language.talk.understanding import understand

_LONGEST = 24
"""The most spans in a line for which a near reading is looked for."""
_GLANCE = 120
"""The characters that are enough to tell a sentence from a command."""
_MOST_SLIPS = 2
_LIKENESS = 0.75
_NOT_HAPPENING = ("not", "never", "perhaps")


def refusal(
    text: str, spans: Spans, understood: Understood | None, short: HordeError | None, scanner: Scanner
) -> HordeError:
    """`short` is the short language's own refusal. It stands where the line was meant as a short command."""
    context = scanner.context
    if short and (short.readings or (isinstance(short, IllegalError) and understood and understood.sure)):
        short.readings = short.readings or _sayable(_lines(understood), context)
        return short
    kinds = [span.senses["qualified"] for span in spans if span.means("qualified")]
    if kinds and understood and any(map(is_an_addition, understood.readings[0].commands)):
        return _not_in_the_bestiary(kinds[0], _sayable(_lines(understood), context), short)
    if some := [name for name in names_in(spans) if name.means("some")]:
        return MalformedError(f"Say how many of the {listed(some[:1])}.")
    unknown = [span for span in spans if span.means("unknown", "stray")]
    respelled = _respelled(text, unknown, scanner) if len(spans) <= _LONGEST else None
    is_read = understood and not unknown and isinstance(short, MalformedError)
    if short and not is_read and _is_meant_as_short(text, short, unknown, respelled, scanner):
        if respelled or not unknown:
            short.readings = _sayable(respelled or _lines(understood), context)
        return short
    why = f"“{unknown[0].text}” is nobody in the fight, and no known word." if unknown else ""
    if not unknown and (thing := next((span for span in spans if span.means("thing")), None)):
        why = f"“{thing.text}” is not in the fight."
    if lines := _sayable(respelled or _lines(understood), context):
        if why:
            return _offering(MalformedError, why, lines)
        return doubt(lines)
    if cause := _cause(spans):
        return MalformedError(cause)
    if lines := _sayable(_near_readings(spans, context), context):
        return _offering(MalformedError, why or "That is not clear.", lines)
    if names := names_in(spans):
        return MalformedError(f"{why or 'That is not clear.'} Say what happens to {listed(names[-1:])}.")
    return MalformedError(f"{why or 'That is not clear.'} Say `help` for the commands.")


def _cause(spans: Spans) -> str:
    """Why a line has no reading, where one of its words shows that."""
    if holds(spans, "correction", "instead") or (holds(spans, "not") and len(numbers_in(spans)) == 2):
        return "Nothing was done. To correct a line, say `undo`, then say it as it should have been."
    if hedge := next((span for span in spans if span.means(*_NOT_HAPPENING)), None):
        return f"Nothing was done, as the line says “{hedge.text}”. Say only what does happen."
    if absent := next((span.senses["monster"].lower() for span in spans if span.means("monster")), None):
        return f"There is no {absent} in the fight. To bring one in, say `add {absent}`."
    if holds(spans, "total") and len(numbers_in(spans)) > 2:
        return "Nothing was done, as the hits do not come to that total. Give just the hits."
    if group := _counted_group(spans):
        return f"Say which you mean, of {listed([group])}."
    return ""


def _counted_group(spans: Spans) -> Name | None:
    """The ogres of "two of the ogres", where each has a name."""
    words = [span for span in spans if not span.reads("of")]
    for count, name in pairwise(words):
        is_a_group = isinstance(name, Name) and len(name.who) > 1 and not name.unclear
        if isinstance(name, Name) and is_a_group and count.reads("one", "two", "three", "1", "2", "3"):
            return name
    return None


def doubt(lines: tuple[str, ...]) -> HordeError:
    return _offering(AmbiguousError, "That can be read in more than one way." if lines[1:] else "", lines)


def _not_in_the_bestiary(kind: str, plain: tuple[str, ...], short: HordeError | None) -> HordeError:
    """`plain` are the readings that add zombies, where the line asks for ash zombies."""
    missing = f"The bestiary has no “{kind}”."
    if short and str(short).startswith(missing):
        return MalformedError(str(short), readings=plain)
    return _offering(MalformedError, missing, plain) if plain else MalformedError(missing)


def _is_meant_as_short(
    text: str, error: HordeError, unknown: list[Span], respelled: list[str] | None, scanner: Scanner
) -> bool:
    """Whether the short language has put its finger on the slip, or the line opens as a command and is no sentence."""
    if unknown and f"“{unknown[0].text}”" in str(error) and (respelled or isinstance(error, AmbiguousError)):
        return True
    words = scanner.scan(text[:_GLANCE])
    if any(word.means("article", "be", *_NOT_HAPPENING) for word in words):
        return False
    try:
        context, start = read_prefix(text, scanner.context)
        verb = read_verb(text, start, context)[1] if start < len(text) else ":"
    except HordeError:
        return False
    is_amount_first = not verb and not start and words[0].means("number")
    return not (is_amount_first and any(word.means("name", "monster") for word in words))


def _lines(understood: Understood | None) -> list[str]:
    return [reading.line for reading in understood.readings] if understood else []


def _offering(kind: type[HordeError], why: str, lines: tuple[str, ...]) -> HordeError:
    error = kind(f"{why} Did you mean {either(f'`{line}`' for line in lines)}?".strip())
    error.readings = lines
    return error


def _sayable(lines: Iterable[str], context: Context) -> tuple[str, ...]:
    """Those whose first command the short language reads."""
    kept = []
    for line in list(dict.fromkeys(lines))[:MOST_READINGS]:
        with suppress(HordeError):
            parse(line.partition("; ")[0], context)
            kept.append(line)
    return tuple(kept)


def _respelled(text: str, unknown: list[Span], scanner: Scanner) -> list[str] | None:
    """The readings of the line with the nearest known word in place of each unknown one."""
    if not 0 < len(unknown) <= _MOST_SLIPS:
        return None
    spells = (word for name in spell_names().phrases for word in name.split())
    words = [*common_words().phrases, *spells]
    for span in unknown:
        typed = span.text.lower()
        known = [*scanner.names.beginning_with(typed[0]), *words]
        likely = [Term(word) for word in known if word[:1] == typed[0] and abs(len(word) - len(typed)) <= 2]
        if len(typed) < 4 or not (near := nearest(typed, likely, _LIKENESS)):
            return None
        text = text.replace(span.text, near[0], 1)
    if _sayable([text], scanner.context):
        return [text]
    return _lines(understand(scanner.spans_in(text), (), scanner.context))


def _near_readings(spans: Spans, context: Context) -> Iterator[str]:
    """What the line would mean without one of its words; or else what its numbers usually are."""
    words = [span for span in spans if not span.means("name", "number", "unknown", "rest")]
    shorter = ([span for span in spans if span is not word] for word in words if len(spans) <= _LONGEST)
    near = [reading.line for clause in shorter for reading in readings_of(clause, context)]
    yield from near
    names = [span for span in spans if isinstance(span, Name)]
    amounts = [command(one.figure, one.type) for one in spans if isinstance(one, Number) and one.means("number")]
    others = [span for span in spans if not span.means("name", "be", "get")]
    if len(names) == len(spans) == 1 and not names[0].who[1:]:
        yield f"show {listed(names)}"
    if len(names) == len(others) == 1 and others[0].means("unknown") and others[0].text.endswith("ed"):
        yield f"effect {others[0].text.lower()} on {listed(names)}"
    if near or not 0 < len(names) <= 2 or not amounts or len(names[0].who) > 1:
        return
    yield command("hit", listed(names[-1:]), *amounts, credit(names[:-1]))
    if not any(span.means("hit", "damage", "take", "to hit") for span in spans):
        yield command("heal", listed(names[-1:]), *amounts)
