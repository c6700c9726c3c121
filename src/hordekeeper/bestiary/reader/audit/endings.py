"""Whether the figures hold every way in which a condition ends."""

import re
from collections.abc import Iterator

from hordekeeper.bestiary.reader.audit.figures import Mention
from hordekeeper.bestiary.reader.audit.spans import Span, to_clause_end
from hordekeeper.bestiary.reader.durations import read_rounds, read_until
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction

_TURN = re.compile(r"\b(?:until|for the rest of)\b[^.,;]{0,60}?\bturn")
_TIME = re.compile(r"\b(?:[1-9]|10|an?|one|two|three|five|ten)[ -]?(?:min(?:ute)?|round)s?\b")
_EARLY_END = re.compile(
    r" (?:(?:until|if|when|whenever|each time) [\w' ]{1,40}? (?:takes|suffers) (?:any )?damage"
    r"|ends? (?:early |immediately )?(?:if|when)|or until)\b"
)
_NEARBY = 800  # characters


def unclear_endings(text: str, mentions: list[Mention]) -> Iterator[Span]:
    for mention in mentions:
        holder = mention.holder
        if mention.kind != "condition" or not isinstance(holder, Attack | Rider | SaveAction):
            continue
        start = mention.span[1]
        rest = text[start : start + _NEARBY]
        sentence = rest.partition(".")[0]
        doubtful = [_EARLY_END.search(rest)]
        if not read_until(rest):
            # What a hit gives with no save has no count of rounds.
            is_timed = not isinstance(holder, Attack) and read_rounds(rest)
            # One stands up or escapes, so the time in a later sentence is that of something else.
            words = sentence if is_timed or holder.condition in ("prone", "grappled") else rest
            doubtful += [_TURN.search(words), None if is_timed else _TIME.search(words)]
        yield from (to_clause_end(text, (start + each.start(), start + each.end())) for each in doubtful if each)
