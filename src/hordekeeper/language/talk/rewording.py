"""Lines that need no meaning of their own: they are short commands but for a few words."""

import re

from hordekeeper.errors import HordeError
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.verbs import read_verb
from hordekeeper.language.short import as_short
from hordekeeper.language.talk import vocabulary
from hordekeeper.language.talk.spans import Name, Number, Span, Spans, holds
from hordekeeper.language.talk.spelling import each

_FREE_TEXT = ("NAME", "MONSTER", "TITLE", "REST")
_OPENERS = frozenset(vocabulary.FREE_TEXT_OPENERS.split())


def with_free_text(text: str) -> str | None:
    """The command for a line that ends in the GM's own words, such as "remember that the gate is barred"."""
    text = text.removesuffix(".")
    for pattern, command in vocabulary.FREE_TEXT.items() if text.partition(" ")[0].lower() in _OPENERS else ():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return command.format(*(words or "" for words in found.groups())).strip()
    return None


def without_fillers(spans: Spans, context: Context) -> str | None:
    """Every short command can be said with fillers, and nothing declared: "Merge the archers, please"."""
    if not spans or holds(spans, "scenery", "stray", "twice"):  # `attack twice` is a way to roll, not two attacks
        return None
    first = spans[0]
    is_named = isinstance(first, Name) and not first.is_character and len(spans) > 1  # "the kobolds split"
    words = " ".join(map(_plainly, spans[1:] if is_named else spans)).replace(" ,", ",")
    text = f"{_plainly(first)}: {words}" if is_named else words
    try:
        command, verb, _ = read_verb(words, 0, context)
    except HordeError:
        return None
    if isinstance(as_short(text, context), HordeError):
        return None
    is_spelled_out = verb and words.startswith(verb)
    return text if is_spelled_out and not any(map(command.uses, _FREE_TEXT)) else None


def drops_a_word(text: str, command: str) -> bool:
    """Whether a word of the text is not in the command, whole or as the beginning of one."""
    unmatched = re.findall(r"\w+", command.lower())
    for typed in re.findall(r"\w+", text.lower()):
        if not (kept := next((word for word in unmatched if word.startswith(typed)), None)):
            return True
        unmatched.remove(kept)
    return False


def _plainly(span: Span) -> str:
    if isinstance(span, Name):
        return span.text if span.unclear else ", ".join(each([span]))
    if isinstance(span, Number) and span.means("number"):
        return f"{span.signed} {span.type}".strip()
    return span.text.lower()
