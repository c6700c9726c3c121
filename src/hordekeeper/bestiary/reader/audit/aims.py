"""Whether the figures hold whom an action is aimed at: every word of an attack's heading, every number of an aim."""

import re
from collections.abc import Iterator

from hordekeeper.bestiary.reader.audit.figures import Mention
from hordekeeper.bestiary.reader.audit.spans import Span, blanked, sentence_around, to_clause_end
from hordekeeper.bestiary.reader.phrases import CONDITION, COUNTS, any_of, count_of
from hordekeeper.bestiary.statblock import Attack, SaveAction
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_HEADING = re.compile(
    r"(?:[\s,.:;/]+|melee|ranged?|or|and|weapon|spell|magical|attack|roll|[+-] ?[0-9]+|to hit|reach|[0-9]+|ft|feet|'"
    r"|(?:one|a single) (?:(?:medium|large|huge) or smaller )?(?:target|creature)(?: or object)?"
    r"|limited use|\(see [^()]*\)|(?:it|the [\w -]{1,30}?) can see"
    r"|in (?:the [\w -]{1,30}'s|its) space)*+"
)
_HIT = re.compile(rf"(?<!to )\bhit\b(?! points)|\(?\b[0-9]+ ?(?:\([0-9]|d[0-9]|damage|{any_of(DAMAGE_TYPES)})")
_HELPLESS = re.compile(rf"{CONDITION}|grappling|swallowed")
_AT_A_TIME = re.compile(r"\([^()]* at a time\)")
_FEET = re.compile(
    r"\b([0-9]{1,4})(?:[- ]{0,2}(?:foot|feet|ft\b\.?)|')(?![- .]*(?:wide|high|tall|thick|deep|in (?:width|height)))"
    r"(?:[- ](?:radius|cone|line|cube|sphere|square))?"
)
_TO_A_POINT = re.compile(r"\b(?:point|space(?! and)|spot|centered|range)\b(?:(?!creature)[^.]){0,50}\bwithin $")
_COUNT = re.compile(rf"\b(?:{any_of(COUNTS[1:])}|[2-9](?= (?:\w+ )?(?:creatures|targets)))\b")
_WHO = r"(?:[\w/,-]+ ){0,3}?(?:creature|target|humanoid|enemy|opponent|foe)"
_MANY = re.compile(rf"\b(?:(?:each|every|all|any) {_WHO}|those|everyone|anyone|creatures|enemies|targets(?= must))")
_ONE = re.compile(rf"\b(?:one|an?) {_WHO}\b")
_THE_TARGET = re.compile(
    r"[ ,]*(?:if [^,]*, )?(?:(?:(?:the|that|this) )?(?:target(?:ed)?|(?:grappled )?creature)|it)\b"
)
_QUALIFIER = re.compile(
    r"\b(?:if(?! [\w ]{1,30} can (?:see|hear))|unless|only|instead|either|otherwise|random\w*|for each|both)\b"
)
_DELAY = re.compile(
    r"\b(?:(?:starts?|ends?|begins?) (?:its|their) turns?|enters?|at (?:the )?(?:start|end) of|(?:first|next) time"
    r"|when|whenever|after)\b"
)
_ATTACK = re.compile(r"\bmakes? (?:[\w-]+ ){1,4}attacks?\b")


def unclear_heading(text: str, attack: Attack) -> Iterator[Span]:
    end = text.find("hit:")
    if end < 0:
        end = hit.start() if (hit := _HIT.search(text)) else len(text)
    known = _HEADING.match(text, 0, end)
    if not known or known.end() == end:
        return
    start = text.rfind(" ", 0, known.end()) + 1
    if text.startswith("(", start) and ")" in text[start:end]:
        yield start + 1, text.index(")", start)
    elif not (attack.limited and _HELPLESS.search(text, start, end)):
        yield start, end


def unclear_aim(text: str, action: SaveAction, mentions: list[Mention]) -> Iterator[Span]:
    call = next((mention.span for mention in mentions if mention.kind == "dc" and mention.holder is action), None)
    if not call:
        return
    text = blanked(_AT_A_TIME, text) if "at a time" in text else text
    own, end = sentence_around(text, call[0])
    if text.endswith("throw: ", 0, call[0]):  # the 2024 wording names its targets after the DC
        own = call[1]
    else:
        end = call[0]
    line = text.rfind("\n", 0, own) + 1
    start = line if action.name.lower() in text[line:own] else 0  # each of an action's options has a line
    yield from _distances(text, (start, end), action)
    for count in _COUNT.finditer(text, start, end):
        if count_of(count[0]) != action.targets:
            yield to_clause_end(text, count.span())
    if qualifier := _QUALIFIER.search(text, own, end):
        yield to_clause_end(text, qualifier.span())
    if start < own < call[0] and (delay := _DELAY.search(text, own, end)):  # in a first sentence it is a trigger
        yield to_clause_end(text, delay.span())
    if attack := _ATTACK.search(text, start, end):
        yield attack.span()
    many, one = _MANY.search(text, own, end), _ONE.search(text, own, end)
    if action.size:
        # After "it exhales a cone", "a creature in the area" is any of them.
        is_any = one and one[0].startswith("a") and own > start and not _ONE.search(text, start, own)
        if not is_any and (not many or (one and one.start() < many.start())):
            yield own, call[1] if own < call[0] else end
    elif action.targets == 1:
        if many := _MANY.search(text, start, end):
            yield to_clause_end(text, many.span())
        elif not one and not _THE_TARGET.match(text, own, end):
            yield own, call[1] if own < call[0] else end


def _distances(text: str, aim: Span, action: SaveAction) -> Iterator[Span]:
    """An area's size is held, and the distance to its centre is not needed. Any other distance may be the true one."""
    held = re.findall("[0-9]+", action.distance)
    sizes: list[re.Match[str]] = []
    ranges: list[re.Match[str]] = []
    for found in _FEET.finditer(text, *aim):
        is_range = action.size and _TO_A_POINT.search(text, max(aim[0], found.start() - 80), found.start())
        (ranges if is_range else sizes).append(found)
    yield from (found.span() for found in sizes if found[1] not in held)
    if not sizes:
        yield from (found.span() for found in ranges)
