"""An attack, in the 2014 wording (`+4 to hit`) or the 2024 wording (`Attack Roll: +4`)."""

import re
from typing import Literal

from hordekeeper.bestiary.reader.damage import before_damage, read_damage, with_quality
from hordekeeper.bestiary.reader.extras import read_extras
from hordekeeper.bestiary.reader.phrases import SIGNED, first_condition, sentences, signed
from hordekeeper.bestiary.reader.provisos import needed_for
from hordekeeper.bestiary.reader.saves import before_save, read_rider
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.vocabulary import Condition

_FLAGS = re.IGNORECASE | re.ASCII
_OPENING = re.compile(r"\b(?:melee|ranged)\b[a-z /,]{0,40}?\battack(?: roll)? ?[:.]|[+-][0-9]+ to hit", _FLAGS)
_WHOLE_HEADING = re.compile(r" Attack(?: Roll)?: ?[+-] ?[0-9]")
_BONUS = re.compile(
    rf"\battack(?: roll)? ?[:.,]? ?(?P<labelled>{SIGNED}|[0-9]{{1,2}}(?= to hit|, r))(?![0-9d])"
    rf"|(?P<plain>{SIGNED}) to ?hit\b(?! with spell)",
    _FLAGS,
)
_HIT = re.compile(r"\b[Hh]it ?:|(?<!to )\bHit\b(?! Point)")
_AMOUNT = re.compile(r"[0-9]d[0-9]|[0-9)] (?:\w+ )?damage")
_LATER = re.compile(r"\bat the (?:start|end) of\b", _FLAGS)
_FEET = r"[0-9]{1,4}(?: ?(?:ft|feet)\.?)?"
_DISTANCE = re.compile(rf"\b(reach|range)d? ({_FEET}(?: ?/ ?{_FEET})?)", _FLAGS)
_GIVES = re.compile(
    r"\b(?:target|it|creature|and)(?: is| has the| falls| becomes| gains the)(?: also| knocked| magically)* (\w+)",
    _FLAGS,
)


def opens_as_attack(text: str) -> bool:
    return bool(_OPENING.match(text))


def count_attacks(text: str) -> int:
    return len(_WHOLE_HEADING.findall(text))


def read_attack(name: str, text: str, doubts: list[str]) -> Attack | None:
    roll = _BONUS.search(text)
    if not roll or (roll["plain"] and "spellcasting" in f"{name} {text[: roll.start()]}".lower()):
        if opens_as_attack(text):
            doubts.append("its attack bonus could not be read, so it is not among the attacks")
        return None
    hit = _HIT.search(text, roll.end())
    if before_save(text[: roll.start()]) != text[: roll.start()] and not hit:
        return None
    effect = text[hit.end() if hit else roll.end() :]
    heading = text[: hit.start() if hit else len(text)].lower()
    damage = _damage(effect, doubts, labelled=bool(hit))
    if "spell attack" in heading:
        damage = with_quality(damage, "magic")
    bonus = signed(roll["labelled"] or roll["plain"])
    return Attack(
        name,
        bonus,
        damage,
        _reach(heading),
        read_rider(effect, doubts),
        extras=read_extras(before_save(effect), damage),
        condition=_condition(effect),
        distance=_distance(heading),
    )


def _condition(effect: str) -> Condition | None:
    """What every hit gives with no save."""
    for sentence in sentences(before_save(effect))[:2]:
        for found in _GIVES.finditer(sentence):
            lead = sentence[: found.start()].lower()
            in_proviso = "if " in lead and "," not in lead.rpartition("if ")[2]
            if (condition := first_condition(found[1])) and not in_proviso and not needed_for(lead):
                return condition
    return None


def _distance(heading: str) -> str:
    found = {word: re.sub(r"[^0-9/]", "", feet) for word, feet in _DISTANCE.findall(heading)}
    return " or ".join(f"{word} {feet} ft." for word, feet in found.items())


def _damage(effect: str, doubts: list[str], *, labelled: bool) -> Damage:
    clauses = sentences(before_save(effect))[: 1 if labelled else 2]
    for clause in clauses:
        if damage := read_damage(clause, doubts):
            return Damage() if _LATER.search(before_damage(clause)) else damage
    if not clauses or any(_AMOUNT.search(clause) for clause in clauses):
        doubts.append("its damage could not be read, so it deals none")
    return Damage()


def _reach(heading: str) -> Literal["melee", "ranged", "thrown"]:
    melee, ranged = "melee" in heading, "ranged" in heading
    if not melee and not ranged:
        melee, ranged = "reach" in heading, "range" in heading
    elif melee and "reach" in heading and " or range" in heading:
        ranged = True
    return "thrown" if melee and ranged else "ranged" if ranged else "melee"
