"""Whether each figure that the fight applies unasked stands in a plain sentence.

A sentence is plain if it opens with the target, and the figure is given outright. English qualifies a statement with a
closed set of words, so any of them that is no part of a known phrase is pointed out, whatever follows it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from hordekeeper.bestiary.reader.audit.figures import Mention
from hordekeeper.bestiary.reader.audit.spans import Span, blanked, sentence_around, to_clause_end
from hordekeeper.bestiary.reader.phrases import ABILITY, any_of
from hordekeeper.bestiary.reader.provisos import OTHER, word_for
from hordekeeper.bestiary.statblock import Attack, ExtraDamage, Rider, SaveAction
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_QUALIFIER = re.compile(
    r"\b(?:if|unless|when|whenever|while|whether|provided|except|only|instead|otherwise|either|or|can|may|might"
    r"|that|who|which|whose|each|every|per|any|all|another|other|first|second|third|again|already|next|after|before"
    r"|against|not|\w+n't|no|without|random\w*|choice|choos\w+|twice|double\w*|times|success\w*|succeeds|by [0-9]+)\b"
)
_SAVE = r"(?: (?:the|this|its|that|their))?(?: sav\w+)?(?: throw)?"
# Phrases whose qualifier the reader understands.
_KNOWN = re.compile(
    rf"\b(?:(?:on|with) (?:a )?fail\w+{_SAVE}|if (?:it|they|(?:the|a) (?:target|creature)) fails?{_SAVE}"
    rf"|if the sav\w+(?: throw)? fails|(?:that|who) fails?{_SAVE}|first failure|no damage|if marked \"\w+\""
    r"|(?:saving throw|save)(?: against (?:this |being )?\w+)?,? or|against (?:this |being )?(?:magic|poison|disease)"
    r"|that(?= (?:creature|target|space|area|point))|each(?= (?:creature|target) (?:takes|that fail))|successful(?= dc)"
    r"|or smaller|(?:or )?until\b[^,;]*|from all\b|or [0-9]+ \([^()]*\) \w+ damage (?:if|when) \w+ \w+ two hands)"
)
_PROVISO = re.compile(r"\bif [\w']+ \w+[^,;:]*?(?=[,;:]|$| (?:it|the target) (?:must|is|has|[tm]akes|becomes|falls)\b)")
# "14 fire damage, or half as much with a successful DC 12 save", and "14 fire (DC 12 Dex half)"
_THEN_THE_SAVE = re.compile(
    rf"\)? {any_of(DAMAGE_TYPES)}(?: damage)?"
    r"(?: \(|,? or half (?:as much )?(?:(?:\w+ )?damage )?(?:with|on) a successful )"
)
_IN_BRACKETS = re.compile(rf"\(dc [0-9]+ {ABILITY} (?:half|negates)")
_TARGET = r"(?:(?:the|a|an|that|each|any) )?(?:target|creature|victim)s?(?: hit by this attack)?|it|they|those"
_OPENING = re.compile(
    rf"[ ,:]*(?:(?:in addition|additionally|then|also|on a hit|hit|failure)[ ,:]+)*"
    rf"(?:[0-9(]|$|the \w+ condition|{ABILITY} sav|dc |(?:{_TARGET})(?: (?:also|then|instantly|immediately))?"
    r"(?::|[ ,]+(?:must|takes?|is|are|ha(?:s|ve)|falls?|becomes?|suffers?|gains?|makes?|drops?)\b))"
)
# The words that stand just before a figure that is given outright.
_GIVES = {
    "amount": re.compile(r"(?:takes?|taking|suffers?|plus|and|hit|^|[:,+]) *(?:an (?:extra|additional) )?[0-9]* ?\(?$"),
    "condition": re.compile(
        r"\b(?:be|is|are|being|becom\w+|fall\w*|remaining|knocked|the|and|gains? 1|(?:one|1|a) level of)"
        r"(?: (?:also|then|\w+ly))? $|, $"
    ),
    "dc": re.compile(r"(?:\b(?:succeeds? on|makes?|succeed)(?: an?)?(?: successful)?|throw:|^|:) ?$"),
}
_ADDED = re.compile(r" (?:and|plus) (?:[0-9]+ ?\()?$")
_TYPED = re.compile(rf"\)?(?: \w+){{0,3}}? ?(?:{any_of(DAMAGE_TYPES)}(?: damage)?|damage)|\)?")
_JOINT = re.compile(
    r",? \(?(?:and|plus|but|or(?= \(?[0-9]| half| tak\w+ half))\b|;|$"
    r"|, (?:taking|ending|during|at which|when it repeats|can't)\b"
)
_DIGITS_ALIKE = str.maketrans("123456789", "000000000")
_LOOK_BACK = 30


def unclear_effects(text: str, mentions: list[Mention]) -> Iterator[Span]:
    by_sentence: dict[Span, list[Mention]] = {}
    for mention in sorted(filter(_must_be_plain, mentions), key=lambda mention: mention.span):
        by_sentence.setdefault(sentence_around(text, mention.span[0]), []).append(mention)
    for sentence, own in by_sentence.items():
        yield from _unclear_sentence(text, sentence, own)
    yield from _out_of_order(text, mentions)
    yield from _unknown_provisos(text, mentions)


def _unknown_provisos(text: str, mentions: list[Mention]) -> Iterator[Span]:
    """The "if" of a save that waits for a proviso without a word of its own. It may be in an earlier sentence."""
    for mention in mentions:
        holder, at = mention.holder, mention.span[0]
        if isinstance(holder, Rider) and holder.needs == OTHER and "if " in text[:at] and "if marked" not in text:
            start = text.rindex("if ", 0, at)
            yield to_clause_end(text, (start, start))


def _must_be_plain(mention: Mention) -> bool:
    """A figure that waits for a known proviso, such as a charge, has an "if" by right."""
    holder = mention.holder
    return holder is not None and not (isinstance(holder, ExtraDamage | Rider) and holder.needs not in (None, OTHER))


def _unclear_sentence(text: str, sentence: Span, mentions: list[Mention]) -> Iterator[Span]:
    """Only the words up to the end of the last figure's clause bear on the figures."""
    start, end = sentence
    first, last = mentions[0], mentions[-1]
    # The words before a save action's figures are its aim, and those before an attack's are its heading.
    has_aim = any(mention.kind == "dc" and isinstance(mention.holder, SaveAction) for mention in mentions)
    if len(mentions) > 1 and _saves_against(text, mentions[-2], last):
        mentions, last = mentions[:-1], mentions[-2]
        end = _after_type(text, last)
    if has_aim and first.kind == "dc":
        start, mentions = first.span[1], mentions[1:]
    elif (hit := text.rfind("hit:", start, first.span[0])) >= 0:
        start = hit
    elif has_aim or (start == 0 and first.kind == "amount") or "to hit" in text[start : first.span[0]]:
        start = first.span[0]
    if last.kind == "dc":
        end = last.span[1]
    elif joint := _JOINT.search(text, _after_type(text, last), end):
        end = joint.start()
    words, found = _first_qualifier(text[start:end].translate(_DIGITS_ALIKE))
    if found:
        yield to_clause_end(text, (start + found.start(), start + found.end()))
    elif not has_aim and (not _OPENING.match(words) or _follows_no_figure(text, start, first)):
        yield start, first.span[1]
    else:
        for mention in mentions:
            at, after = mention.span
            if not _is_given(mention.kind, text[max(start, at - _LOOK_BACK) : at]):
                yield to_clause_end(text, (text.rfind(" ", 0, max(0, at - _LOOK_BACK // 2)) + 1, after))


@lru_cache(maxsize=4096)
def _first_qualifier(words: str) -> tuple[str, re.Match[str] | None]:
    """Also the words without their known phrases. With all digits alike, a book has few different sentences."""
    words = _PROVISO.sub(_blanked_if_usual, blanked(_KNOWN, words))
    return words, _QUALIFIER.search(words)


@lru_cache(maxsize=4096)
def _is_given(kind: str, words_before: str) -> bool:
    return bool(_GIVES[kind].search(words_before))


def _follows_no_figure(text: str, start: int, first: Mention) -> bool:
    """In "it causes pain and 2 slashing damage" the verb before "and" is not one that is known to deal damage."""
    return first.kind == "amount" and bool(_ADDED.search(text, start, first.span[0]))


def _saves_against(text: str, effect: Mention, call: Mention) -> bool:
    """Whether an effect is followed by the save against it, in one of the plain ways."""
    if effect.kind == "dc" or call.kind != "dc" or effect.holder is not call.holder:
        return False
    if isinstance(call.holder, SaveAction) and _IN_BRACKETS.match(text, call.span[0] - 1):
        return "." not in text[effect.span[1] : call.span[0]]
    return bool(_THEN_THE_SAVE.fullmatch(text, effect.span[1], call.span[0]))


def _after_type(text: str, mention: Mention) -> int:
    typed = _TYPED.match(text, mention.span[1]) if mention.kind == "amount" else None
    return typed.end() if typed else mention.span[1]


def _blanked_if_usual(proviso: re.Match[str]) -> str:
    is_usual = not word_for(" ".join(proviso[0].split()))
    return " " * len(proviso[0]) if is_usual else proviso[0]


def _out_of_order(text: str, mentions: list[Mention]) -> Iterator[Span]:
    """What a hit does comes before the save that it calls for, and what a failure costs comes after."""
    calls = (mention for mention in mentions if mention.kind == "dc" and mention.holder)
    for call, mention in product(calls, mentions):
        is_early = mention.holder is call.holder and mention.span < call.span
        is_late = isinstance(mention.holder, Attack) and mention.span > call.span
        if is_late or (is_early and not _saves_against(text, mention, call)):
            yield mention.span
