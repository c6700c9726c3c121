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
_UNIT = r"(?:f[eot]|mile|yard|inch|pound|gallon|h(?:it|p|our)|min|round|day|or |of )"
_COUNT = re.compile(rf"\b(?:{any_of(COUNTS[1:])}|[2-9](?= (?!{_UNIT})(?:[a-z]+ )?[a-z]+s\b))\b")
_WHO = r"(?!turn|round|time)(?:[\w/,-]+ ){0,3}?(?:creature|target|humanoid|enemy|opponent|foe)"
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
_ONE_SIDE = re.compile(r"(?:feet|ft\.?|') (?:directly )?(?:below|beneath|above|behind|in front)|\bin (?:its|the) path")
_ATTACK = re.compile(r"\bmakes? (?:[\w-]+ ){1,4}attacks?\b|\battacks with\b|\bon a hit\b|\bif (?:it|the attack) hits\b")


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
    """The aim runs from the start of the action to the end of the save's subject."""
    call = next((mention.span for mention in mentions if mention.kind == "dc" and mention.holder is action), None)
    if not call:
        return
    text = blanked(_AT_A_TIME, text) if "at a time" in text else text
    sentence = sentence_around(text, call[0])
    is_labelled = text.endswith("throw: ", 0, call[0])  # the 2024 wording names its subject after the DC
    subject = (call[1], sentence[1]) if is_labelled else (sentence[0], call[0])
    line = text.rfind("\n", 0, subject[0]) + 1
    is_an_option = action.name.lower() in text[line : subject[0]]
    aim = (line if is_an_option else 0, subject[1])

    yield from _distances(text, aim, action)
    doubtful = [count for count in _COUNT.finditer(text, *aim) if count_of(count[0]) != action.targets]
    doubtful += _QUALIFIER.finditer(text, *subject)
    if aim[0] < subject[0] and not is_labelled:  # in a first sentence a delay is the trigger
        doubtful += _DELAY.finditer(text, *subject)
    if action.distance.endswith("radius"):
        doubtful += _ONE_SIDE.finditer(text, *aim)
    is_for_one = not action.size and action.targets == 1
    if is_for_one and (many := _MANY.search(text, *aim)):
        doubtful.append(many)
    elif not _subject_agrees(text, aim, subject, action):
        yield subject[0], max(subject[1], call[1])
    yield from (to_clause_end(text, found.span()) for found in doubtful)
    yield from (found.span() for found in _ATTACK.finditer(text, *aim))


def _subject_agrees(text: str, aim: Span, subject: Span, action: SaveAction) -> bool:
    """Whether those who save are many for an area, and one for a single target."""
    one = _ONE.search(text, *subject)
    # After "it exhales a cone", "a creature in the area" is any of them.
    earlier = text[aim[0] : subject[0]]
    is_anyone = bool(one and one[0].startswith("a") and earlier and not _ONE.search(earlier))
    if not action.size:
        return action.targets > 1 or bool((one and not is_anyone) or _THE_TARGET.match(text, *subject))
    many = _MANY.search(text, *subject)
    return is_anyone or bool(many and (not one or many.start() <= one.start()))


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
