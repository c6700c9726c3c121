"""Whether a multiattack is worded plainly, and its routine has as many attacks as the words count."""

import re
from functools import lru_cache

from hordekeeper.bestiary.reader.actions.marks import ATTACK, OTHER_ACTION
from hordekeeper.bestiary.reader.audit.spans import shortened
from hordekeeper.bestiary.reader.phrases import COUNT, count_of, sentences

_ITS = r"(?:(?:its|his|her|their|a|the) )?"
_NAMES = rf"{_ITS}{ATTACK}(?:(?:,? or|,) (?:with )?{_ITS}{ATTACK})*"
_KIND = r"(?:(?:melee|ranged|weapon|spell|other|or) )*"
_ATTACKS = (
    rf"{COUNT} (?:{_NAMES}(?: {_KIND}attacks?)?|{_KIND}(?:attacks? )?(?:with|to) (?:{_NAMES}|one of its weapons)"
    rf"|{_KIND}attacks?(?:,? using (?:{_NAMES}|{ATTACK} and {ATTACK}))?)(?:,? in any combination)?"
)
_USES = (
    rf"(?:can )?(?:then |also )?uses? {_ITS}{OTHER_ACTION}(?:(?:,? or|,) {OTHER_ACTION})*"
    r"(?: to cast(?: (?!if\b|and\b)[\w'()<>]+)+)?(?:,? if (?:(?:it is )?available|it can|able))?"
)
_STEP = rf"(?:(?:it|he|she) )?(?:then )?(?:(?:can )?(?:makes?|uses) )?(?:{_ATTACKS}|{_USES})"
_STEPS = re.compile(rf"{_STEP}(?:(?:,? and|,? then|,) {_STEP})*")
_SUBJECT = r"(?!(?:if|when|while|as|in|on|at|for|once|each)\b)[\w'<>-]+(?: (?!can\b)[\w'<>-]+){0,4}?"
_OPENING = re.compile(
    rf"(?={COUNT} )|(?:(?:alternatively|or|instead),? |in \w+(?: or \w+)? form, )?{_SUBJECT} "
    rf"(?=(?:then |can |also )*(?:make|use))"
)
_OPTION = re.compile(rf",? or (?=(?:(?:it|he|she) )?(?:makes |uses |{COUNT} ))")
_MONSTERS_NAME = re.compile(r"^the (?:[\w-]+ ){1,3}?(?<!can )(?=makes )")
_PARTED = re.compile(r", or |or it makes ")
_TOTAL = re.compile(rf"^(?:then |can )?(?:makes? )?({COUNT}) {_KIND}attacks?(?:[:,;] | ?[—-] ?)(?={COUNT} )")
_COUNT = re.compile(rf"\b{COUNT}\b")
# Other ways to count, and their plain forms.
_REWORDINGS = (
    (re.compile(rf"^(?:(?!make|{COUNT}\b)\S+ ){{1,5}}attacks (?=with|once|twice|\w+ times)"), "it makes "),
    (re.compile(rf"\buses? {_ITS}({ATTACK}) twice"), r"makes two \1"),
    (
        re.compile(
            rf"(?<=o>) (?:once|twice|\w+ times)|,? either(?= )|, only one of which can be (?:with )?{_ITS}{ATTACK}.*"
        ),
        "",
    ),
    (re.compile(r", each of which it can replace .*|,? or a combination of the two"), ""),
    (re.compile(r"\bmakes with\b"), "makes one with"),
    (re.compile(r"\bonce\b"), "one attack"),
    (re.compile(r"\btwice\b"), "two attacks"),
    (re.compile(r"\btimes\b"), "attacks"),
    (re.compile(rf"\ban? (?={ATTACK} attack)"), "one "),
)
# A swap leaves the routine as one that it may make. Another action to swap in is pointed out by its name.
_SWAP = re.compile(rf"(?:{_SUBJECT} )?can (?:replace|(?:use|make) .* (?:in place|instead) of) .*|in place of .* can .*")


def unclear_routine(text: str, marked: str, total: int) -> list[str]:
    """The first sentence in doubt, if any is.

    `marked` is the text with marks for the names of actions, and `total` the number of attacks that were read.
    """
    offered: list[int] = []
    for said, sentence in zip(sentences(text), sentences(marked), strict=False):
        if (totals := _totals(_MONSTERS_NAME.sub("it ", sentence))) is None:
            return [shortened(said)]
        offered += totals
    return [] if total in offered else [shortened(text)]


@lru_cache(maxsize=4096)
def _totals(sentence: str) -> tuple[int, ...] | None:
    """The number of attacks in each routine that a sentence offers. None unless every word of it is plain."""
    if _SWAP.fullmatch(sentence):
        return () if re.search(OTHER_ACTION, sentence) else None
    for pattern, plain in _REWORDINGS:
        sentence = pattern.sub(plain, sentence)
    if not (opening := _OPENING.match(sentence)):
        return None
    options = _OPTION.split(sentence[opening.end() :].strip())
    # In "A and B or C", the choice may be of B alone.
    if len(options) > 1 and not _PARTED.search(sentence) and any(" and " in option for option in options):
        return None
    totals = []
    for option in options:
        stated = _TOTAL.match(option)
        steps = option[stated.end() :] if stated else option
        total = sum(map(count_of, _COUNT.findall(steps.replace("one of its", ""))))
        if not _STEPS.fullmatch(steps) or (stated and count_of(stated[1]) != total):
            return None
        totals.append(total)
    return tuple(totals)
