"""An attack, in the 2014 wording (`+4 to hit`), the 2024 wording (`Attack Roll: +4`) or a short one (`+4, 1d6`)."""

import re
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from hordekeeper.bestiary.reader.actions.hits import read_effect
from hordekeeper.bestiary.reader.actions.saves import find_call
from hordekeeper.bestiary.reader.damage import with_quality
from hordekeeper.bestiary.reader.phrases import SIGNED, any_of, signed
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, Quality

SHORT_BONUS = rf"[+-][0-9]{{1,2}}[,;:]? \(?[0-9]+ ?(?:d[0-9]|\([0-9]+d|damage|{any_of(DAMAGE_TYPES)})"
"""How an attack opens when it is typed as Hordekeeper prints it: `+4, 1d4+2 piercing`."""

_FLAGS = re.IGNORECASE | re.ASCII
_OPENING = re.compile(
    rf"\b(?:melee|ranged)\b[a-z /,]{{0,40}}?\battack(?: roll)? ?[:.]|[+-][0-9]+ to hit|{SHORT_BONUS}", _FLAGS
)
_WHOLE_HEADING = re.compile(r" Attack(?: Roll)?: ?[+-] ?[0-9]")
_BONUS = re.compile(
    rf"\battack(?: roll)? ?[:.,]? ?(?P<labelled>{SIGNED}|[0-9]{{1,2}}(?= to hit|, r))(?![0-9d])"
    rf"|(?P<plain>{SIGNED})(?: bonus)? to ?hit\b(?! with spell)|^(?={SHORT_BONUS})(?P<short>{SIGNED})",
    _FLAGS,
)
_MAY_ROLL = re.compile(r"[+:-] ?[0-9]{1,9}(?![0-9d)])|to hit")
_HIT = re.compile(r"[Hh]it(?<!\w...)(?: ?:|(?<=Hit)(?<!to Hit)\b(?! Point))")
# Where no "Hit:" marks it, the effect starts at the first amount or after the target.
_END_OF_HEADING = re.compile(
    rf"(?=\b[0-9]+ ?\([0-9]|\(?\b[0-9]*d[0-9]|\b[0-9]+ (?:[a-z]+ )?damage|\b[0-9]+ {any_of(DAMAGE_TYPES)})"
    r"|\b(?:target|creature)s?,?\.|\. (?=(?-i:[A-Z]))",
    _FLAGS,
)
_AMOUNT = re.compile(r"\(?[0-9]+ ?(?:\(|d[0-9]|(?:\w+ )?damage)")
_FEET = r"[0-9]{1,4}(?: ?(?:ft|feet)\.?|')?"
_DISTANCE = re.compile(
    rf"\b(reach|range)d? ({_FEET}(?: ?/ ?{_FEET})?)|hit,? ({_FEET}(?: ?/ ?{_FEET})?)(?:(?<=[.'])|(?<=ft)|(?<=feet))"
)
_NOTE = re.compile(r"\([^()]*\)")
_HELPLESS_TARGET = re.compile(
    r"\b(?:one|a) (?:(?!\bnot\b|n't)[\w' ,-]){0,60}?"
    r"\b(?:prone|grappled|grappling|incapacitated|restrained|unconscious|paralyzed|stunned|helpless|swallowed|charmed)\b"
    r"|\blimited use\b"
)


def opens_as_attack(text: str) -> bool:
    return bool(_OPENING.match(text))


def count_attacks(text: str) -> int:
    return len(_WHOLE_HEADING.findall(text)) if " Attack" in text else 0


def read_attack(name: str, text: str, doubts: list[str]) -> Attack | None:
    attack, own = _attack_and_doubts(name, text)
    doubts += own
    return attack


@lru_cache(maxsize=256)
def _attack_and_doubts(name: str, text: str) -> tuple[Attack | None, tuple[str, ...]]:
    """Cached, as a format that has figures of its own reads the text first, to compare them."""
    doubts: list[str] = []
    return _attack(name, text, doubts), tuple(doubts)


def _attack(name: str, text: str, doubts: list[str]) -> Attack | None:
    roll = _BONUS.search(text) if _MAY_ROLL.search(text) else None
    if not roll or (roll["plain"] and "spellcasting" in f"{name} {text[: roll.start()]}".lower()):
        if opens_as_attack(text):
            doubts.append("its attack bonus could not be read, so it is not among the attacks")
        return None
    hit = _HIT.search(text, roll.end())
    if not hit and find_call([text[: roll.start()].lower()]):
        return None
    end = hit or _END_OF_HEADING.search(text, roll.end())
    heading = text[: end.start() if end else len(text)].lower()
    said = text[end.end() :].lstrip(" .,:") if end else ""
    effect = read_effect(said, doubts)
    takes_a_save = effect.rider and effect.rider.damage
    if not effect.damage.parts and not takes_a_save and (not said or _AMOUNT.match(said)):
        doubts.append("its damage could not be read, so it deals none")
    attack = Attack(
        name,
        signed(roll["labelled"] or roll["plain"] or roll["short"]),
        effect.damage,
        _reach(heading),
        effect.rider,
        effect.extras,
        effect.condition,
        _distance(heading),
        limited=_is_limited(heading),
    )
    return imbued(attack, "magic") if "spell attack" in heading or "magical attack" in heading else attack


def imbued(attack: Attack, quality: Quality) -> Attack:
    extras = tuple(replace(extra, damage=with_quality(extra.damage, quality)) for extra in attack.extras)
    return replace(attack, damage=with_quality(attack.damage, quality), extras=extras)


@lru_cache(maxsize=1024)
def _is_limited(heading: str) -> bool:
    return bool(_HELPLESS_TARGET.search(_NOTE.sub("", heading)))


def _reach(heading: str) -> Literal["melee", "ranged", "thrown"]:
    melee, ranged = "melee" in heading, "ranged" in heading
    if not melee and not ranged:
        melee, ranged = "reach" in heading, "range" in heading
    elif melee and "reach" in heading and " or range" in heading:
        ranged = True
    if melee and ranged:
        return "thrown"
    return "ranged" if ranged else "melee"


@lru_cache(maxsize=1024)
def _distance(heading: str) -> str:
    usual = "range" if _reach(heading) == "ranged" and "range " not in heading else "reach"
    found = {word or usual: re.sub(r"[^0-9/]", "", feet or bare) for word, feet, bare in _DISTANCE.findall(heading)}
    return " or ".join(f"{word} {feet} ft." for word, feet in found.items())
