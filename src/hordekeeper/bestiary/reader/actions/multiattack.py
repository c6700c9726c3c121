"""A multiattack's routine. Where it offers a choice, the hardest-hitting melee option is taken."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hordekeeper.bestiary.reader.actions.marks import ATTACK, attacks_in, marked, others_in
from hordekeeper.bestiary.reader.actions.options import COUNTED, ONLY_ONE, options_in
from hordekeeper.bestiary.reader.audit.routines import unclear_routine
from hordekeeper.bestiary.reader.audit.spans import shortened
from hordekeeper.bestiary.reader.phrases import count_of
from hordekeeper.bestiary.statblock import Attack, best_attack
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice

Routine = Counter[Attack]

_INSTEAD = re.compile(r"instead, it makes ([^.]*)")
_ROLLED = re.compile(r"\b[0-9]d[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?(?= <| attacks)")
_AFTER_THE_ATTACKS = re.compile(r"\b(?:and|then|or),? (?:\w+ )?(?:uses?|can|casts?)\b.*|\bif\b.*")
# What follows a count that leaves the choice free: "melee attacks", "attacks with a weapon".
_FREE = re.compile(
    r" (?:(?:melee|ranged|weapon|spell|other|more|additional|or|and) )*attacks?\b(?! with)"
    r"| (?:\w+ )?attacks? with (?:a|its|any|his|her|their) (?:melee |ranged )?weapons?"
)
# What follows a count that is not of attacks.
_NO_ATTACK = re.compile(
    r" (?:(?:uses? of |attacks? )?(?:with )?(?:its |his |her |their )?<o"
    r"|(?:\w+ )?(?:creature|target|spell|cantrip|of\b))"
)
_VARIES = re.compile(r"\b(?:per|for each|for every|equal to|as many|with each|once each)\b")
_CHOICE = re.compile(r"\b(?:or|combination|either|any)\b|/")
_BOTH = re.compile(rf"{ATTACK}(?: attacks?)?,? and (?:with )?(?:its |his |her |their )?{ATTACK}")


class Multiattack(NamedTuple):
    attacks: tuple[tuple[str, int], ...] = ()
    alternatives: tuple[tuple[str, int], ...] = ()
    """How often each attack can be made when it is the only one used, where the routine does not say."""
    unused: tuple[str, ...] = ()
    """The actions that it names and that neither of those holds, and its sentences that are not plain."""


def read_multiattack(wording: str, attacks: list[Attack], doubts: list[str], others: Sequence[str] = ()) -> Multiattack:
    text = marked(wording.replace("\n", " "), attacks, others)
    if rolled := _ROLLED.search(text):
        average = Dice.parse(rolled[0]).average
        doubts.append(f"{rolled[0]} attacks are taken as {average}")
        text = text.replace(rolled[0], str(average))
    options = options_in(text)
    named = tuple(dict.fromkeys(others_in(text, others)))
    routines = [_routine(option, attacks, doubts) for option in options]
    routine = max(filter(None, routines), key=_worth, default=None)
    if not routine:
        doubts.append("its routine could not be read, so the monster attacks once")
        return Multiattack(unused=(*named, shortened(wording)))
    if _VARIES.search(options[0]):
        doubts.append(f"the number of its attacks varies, and is taken as {routine.total()}")
    limits.ATTACKS.check(routine.total())
    alone = _times_alone([*options, *_INSTEAD.findall(text)], attacks)
    alternatives = [attack for attack in attacks if alone[attack] > max(1, routine[attack])]
    left_out = (attack.name for attack in attacks_in(text, attacks) if attack not in (*routine, *alternatives))
    return Multiattack(
        tuple((attack.name, count) for attack, count in routine.items()),
        tuple((attack.name, alone[attack]) for attack in alternatives),
        tuple(dict.fromkeys([*named, *left_out, *unclear_routine(wording, text, routine.total())])),
    )


def _times_alone(options: list[str], attacks: list[Attack]) -> Routine:
    alone = Routine()
    for option in options:
        option, once_only = _without_limit(option, attacks)
        pieces = COUNTED.split(option)[1:]
        if len(pieces) != 2:
            continue
        count, words = pieces
        named = attacks_in(_AFTER_THE_ATTACKS.sub("", words), attacks)
        if not named and _FREE.match(words):
            named = [attack for attack in _of_reach(words, attacks) if not attack.limited]
        for attack in named:
            if attack not in once_only:
                alone[attack] = max(alone[attack], min(count_of(count), limits.ATTACKS.most))
    return alone


def _without_limit(option: str, attacks: list[Attack]) -> tuple[str, list[Attack]]:
    """The option without its "only one of which…", and the attacks that it may make only once."""
    if "different" in option and "different target" not in option and "different creature" not in option:
        return option.partition("each")[0], attacks
    if limit := ONLY_ONE.search(option):
        return option[: limit.start()], attacks_in(limit[0], attacks)
    return option, []


def _routine(option: str, attacks: list[Attack], doubts: list[str]) -> Routine:
    option, once_only = _without_limit(option, attacks)
    pieces = COUNTED.split(option)[1:]
    routine = Routine()
    total = 0  # "three attacks: one with…" counts them twice
    for count, words in zip(map(count_of, pieces[::2]), pieces[1::2], strict=True):
        words = _AFTER_THE_ATTACKS.sub("", words)
        named = attacks_in(words, attacks)
        if named and _BOTH.search(words) and "combination" not in option and count == len(named):
            routine.update(named)  # "two attacks, with its bite and its claws"
        elif named:
            if len(set(named)) > 1 and not _CHOICE.search(f"{option} {words}" if len(pieces) == 2 else words):
                doubts.append(f"it is unclear how it shares its attacks between {named[0].name} and {named[1].name}")
            routine += _free_choice(count, named, once_only) or Routine({named[0]: count})
        elif _FREE.match(words):
            is_total = not routine and len(pieces) > 2 and "and" not in words.split()
            if is_total:
                total = count
            else:
                left = [attack for attack in _of_reach(words, attacks) if not (total and attack in routine)]
                routine += _free_choice(count, left, once_only)
        elif not _NO_ATTACK.match(words):
            doubts.append("it counts an attack that the stat block does not have, which is left out")
            total = 0
    if total and not routine:
        return _free_choice(total, attacks, once_only)
    if total and total != routine.total() and "<o" not in option:
        doubts.append(f"it speaks of {total} attacks, but {routine.total()} were read")
    return +routine


def _of_reach(words: str, attacks: list[Attack]) -> list[Attack]:
    """The attacks that "melee attacks" or "ranged attacks" can mean."""
    melee, ranged = "melee" in words, "ranged" in words
    if melee == ranged:
        return attacks
    barred = "ranged" if melee else "melee"
    return [attack for attack in attacks if attack.reach != barred] or attacks


def _free_choice(count: int, attacks: list[Attack], once_only: list[Attack]) -> Routine:
    routine, left = Routine(), list(attacks)
    while left and routine.total() < count:
        attack = best_attack(left) if left[1:] else left[0]
        routine[attack] = 1 if attack in once_only else count - routine.total()
        left.remove(attack)
    return routine


def _worth(routine: Routine) -> tuple[bool, bool, int]:
    every_turn = not any(attack.limited for attack in routine)
    melee = all(attack.reach != "ranged" for attack in routine)
    return every_turn, melee, sum(attack.average * count for attack, count in routine.items())
