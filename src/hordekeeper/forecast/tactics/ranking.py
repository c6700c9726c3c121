"""A combatant's options in the order in which it would take them."""

from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

from hordekeeper.fight.model.combatants import Combatant, Horde, Monster
from hordekeeper.forecast.tactics import values
from hordekeeper.forecast.tactics.options import Option
from hordekeeper.forecast.tactics.repertoires import usual_attacks

_THRIFT = 1.2
"""To the party, what takes a use must be worth this many times the usual attacks. Foes have no later fight."""
_HEAD_COUNTS = (24, 16, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1)
SAMPLE = 4
"""So many of a large party stand for it."""


class Group(NamedTuple):
    """Enemies that one choice is aimed at: a horde, the leaders of one kind, or the characters."""

    members: tuple[Combatant, ...]
    weight: float
    """What one of their hit points is worth."""

    @property
    def sample(self) -> tuple[Combatant, ...]:
        return self.members[:1] if isinstance(self.members[0], Monster) else self.members[:SAMPLE]


class Choice(NamedTuple):
    """Taken where at least so many of the targets stand, unless an earlier one is."""

    option: Option | None
    """None is the usual attacks."""
    targets: tuple[int, ...]
    at_least: int
    worth: float


def ranked(user: Combatant, options: list[Option], enemies: Sequence[Group]) -> list[Choice]:
    """The best first. The options all have one timing."""
    found = [choice for group in enemies for choice in _choices(user, options, group)]
    return _without_idle_tail(sorted(found, key=lambda choice: -choice.worth))


def _choices(user: Combatant, options: list[Option], group: Group) -> list[Choice]:
    """For each number of targets, and each way of paying, the best option that beats the usual attacks."""
    ids, is_horde = tuple(one.id for one in group.members), isinstance(group.members[0], Horde)
    replaces_attacks = options[0].timing == "action" and usual_attacks(user)
    usual = fmean(values.usual_worth(user, one) for one in group.sample) if replaces_attacks else 0
    best: dict[Hashable, Choice] = {}
    for option in options:
        each = fmean(values.option_worth(user, option, one) for one in group.sample)
        if option.timing == "legendary action":
            each /= max((amount for _, amount in option.costs), default=1)
        caught = 1
        if option.area:
            caught = option.area.caught if is_horde else min(len(ids), values.against_singles(option.area).caught)
        for number in _head_counts(caught):
            key = number, option.costs, bool(option.area and option.area.spell.concentration)
            worth = each * number * group.weight
            beats_usual = each * number > usual * (_THRIFT if option.costs and user.ally else 1)
            if beats_usual and (key not in best or worth > best[key].worth):
                best[key] = Choice(option, ids, number, worth)
    attack = [Choice(None, ids, 1, usual * group.weight)] if usual else []
    return [*best.values(), *attack]


def _head_counts(most: int) -> list[int]:
    """The same for every area, so that a wide one and a narrow one are compared on the same foes."""
    return [most, *(count for count in _HEAD_COUNTS if count < most)]


def _without_idle_tail(choices: list[Choice]) -> list[Choice]:
    """Whoever takes no choice makes the usual attacks anyway."""
    while choices and choices[-1].option is None:
        choices.pop()
    return choices
