"""A sentence cut into its clauses, each with what it depends on."""

import re
from functools import lru_cache

from msgspec import Struct

from hordekeeper.bestiary.reader.phrases import CONDITION, CONDITION_BY_WORD, condition_named, holds_any
from hordekeeper.bestiary.reader.provisos import word_for
from hordekeeper.rules.vocabulary import Condition

_SUBJECT = r"(?:the target|target|that creature|the creature|it|they|he|she)"
_VERB = (
    r"(?:takes?|taking|suffers?|deals?|is|are|be|being|has|have|gains?|falls?|falling|becomes?|becoming|must|makes?"
    r"|can|can't|cannot|knocked|repeats?|moves)"
)
_OPENS_A_CLAUSE = (
    rf"\(?[0-9]|an? (?:extra|additional)\b|the (?:\w+ ){{1,2}}{_VERB}\b"
    rf"|(?:if|when|while|until|each|half|{_SUBJECT}|{_VERB}|{CONDITION}(?= while| [0-9]| for ))\b"
)
_JOINT = re.compile(
    r"(?=[,; ])(?:(?:[,;]? (?P<word>and|plus|but|or|then),?|(?<=[a-z]) \+|;) (?:then |also )?"
    rf"(?={_OPENS_A_CLAUSE})|(?<=damage),? (?=[0-9]+ ?[(d]))"
)
_LEADING = re.compile(r"(?:in addition,? |additionally,? |also,? |, ?)?((?:if|when|on a critical hit|against)\b.*)")
# With the commas stripped, as in some books, a proviso ends where the next subject and verb begin.
_END_OF_LEADING = re.compile(
    rf"[,:] (?!or |and |an? |\w+,|\w+ or )|(?<!\bif)(?<!\band)(?<!\bwhen)(?<!\bthe)(?<!\bthat) "
    rf"(?=(?:{_SUBJECT}|the \w+|creature) (?:also )?{_VERB}\b|dc\b)"
)
_TRAILING = re.compile(
    r"\b(?=[aiopwt])(?:if|when|whenever|while|against(?! (?:this|the|being|poison|disease|magic))|provided"
    r"|on a critical|(?<=damage )to (?:an?|any|all|each|objects|undead|creatures)|(?:with|in) (?:two|both) hands)\b.*"
)
_LATER = re.compile(
    r"\b(?=[aeopft])(?:(?<!until )(?<!before )at (?:the )?(?:start|end|beginning) of|the next time\b|on its next turn\b"
    r"|(?:each|every|per) (?:round|turn|time|minute|hour|day)|ongoing\b|after (?:each|[0-9])"
    r"|(?:per|for each|for every) (?:[0-9]|level|foot|creature)|every [0-9])"
)
_ASIDE = re.compile(r" \((?:or|see) [^()0-9]*\)")
_DURATION = re.compile(r"\b(?:until|for as long as)\b[^,]*")
_AFTER_A_DURATION = re.compile(r"(?<=turn|ends),? (?:when|at which)\b.*")
_ABOUT_THE_TARGET = re.compile(
    r"(?:in addition,? |additionally,? |also,? |then,? |on a hit,? )?"
    r"(?:(?:the |that |a |each )?(?:target|creature|humanoid|victim)s?(?: hit)?(?: (?:by|with) (?:this|the) \w+)?"
    r"|it|they|(?:the|this) attack)(?: also| then)?"
    r"(?::| (?:takes?|is|are|has|falls?|must|makes?|becomes?|suffers?|deals?)\b)"
)
_LASTING = re.compile(
    r"(?:while|until|as an? (?:bonus )?action|instead of|whenever|unless|at (?:the )?(?:start|end))\b"
)
_CONDITION = re.compile(rf"\b{CONDITION}\b")
# A condition that is only spoken of: "isn't knocked prone", "a poisoned creature", "no benefit from being invisible".
_NOT_GIVEN = re.compile(
    r"(?:\bnot|n't|\bno longer|\bcannot|\bnever|\bavoid\w*|\bimmune to|\bimmunity to"
    r"|\bfrom|\bagainst|\balready|\bends?|\bas if)"
    r"(?: (?:be|being|become|becoming|knocked|falls?|have|the|also|pushed|or))* $"
)
_DESCRIBES = re.compile(
    r" (?:creature|target|humanoid|by this|in this way|object|force|barrier|wall|condition (?:ends|lasts))"
)


class Clause(Struct, frozen=True):
    text: str
    """In lower case, without its proviso."""
    joint: str = ""
    """What joins it to the clause before: `and`, `or`, `plus`, a comma."""
    needs: str | None = None
    """The word for its proviso."""
    later: bool = False
    """Whether it happens afterwards or again and again, and not at once."""

    @property
    def is_certain(self) -> bool:
        return not self.needs and not self.later

    @property
    def is_about_the_target(self) -> bool:
        """Whether it opens as "The target also takes" does, and not as "A swallowed creature takes"."""
        return bool(_ABOUT_THE_TARGET.match(self.text))


@lru_cache(maxsize=16_384)
def clauses(sentence: str) -> tuple[Clause, ...]:
    """A proviso that opens a clause covers the rest of the sentence. One that ends a clause covers only that."""
    rest = _ASIDE.sub("", sentence.lower().replace("—", ", ")).strip()
    found: list[Clause] = []
    joint, needs, later = "", None, False
    while rest:
        if leading := _LEADING.match(rest):
            proviso, rest = _cut(leading[1], _END_OF_LEADING)
            needs = needs or word_for(proviso)
        later = later or bool(_LASTING.match(rest))
        following = _JOINT.search(rest)
        text, rest = (rest[: following.start()], rest[following.end() :]) if following else (rest, "")
        own_needs = None
        text = _AFTER_A_DURATION.sub("", text) if "until" in text else text
        if trailing := _TRAILING.search(text):
            text, own_needs = text[: trailing.start()], word_for(trailing[0])
        happens_later = later or bool(_LATER.search(text))
        found.append(Clause(text, joint, needs or own_needs, happens_later))
        joint = (following["word"] or following[0].strip()) if following else ""
    return tuple(found)


@lru_cache(maxsize=4096)
def condition_given(clause: Clause) -> Condition | None:
    """The first condition that a clause gives, and does not merely mention."""
    if not holds_any(clause.text, CONDITION_BY_WORD):
        return None
    text = _DURATION.sub("", clause.text)
    for found in _CONDITION.finditer(text):
        is_mention = _NOT_GIVEN.search(text, 0, found.start()) or _DESCRIBES.match(text, found.end())
        if not is_mention and found[0] != "invisible":
            return condition_named(found[0])
    return None


def _cut(text: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    found = pattern.search(text)
    return (text[: found.start()], text[found.end() :]) if found else (text, "")
