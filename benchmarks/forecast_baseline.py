"""What the forecast is measured against: plain Python written for one fight, and icepool.

The loop knows that its foes are skeletons and that the characters act first. It keeps everything in local variables,
and rolls with `random()`, which is several times as quick as `randint`.
"""

from random import Random
from typing import NamedTuple

import icepool


class Hero(NamedTuple):
    name: str
    hp: int
    ac: int
    bonus: int
    sides: int
    plus: int
    attacks: int


def play(party: list[Hero], skeletons: int, reach: int | None, fights: int) -> tuple[float, float]:
    """Return the share of fights won, and their mean length. A skeleton has 13 hp, AC 13, and +4 for 1d6+2."""
    random = Random(1).random
    party = sorted(party, key=lambda hero: hero.ac)
    offence = [(13 - hero.bonus, hero.sides, hero.plus, range(hero.attacks)) for hero in party]
    needs = [hero.ac - 4 for hero in party]
    wins = rounds = 0
    for _ in range(fights):
        hp, standing = [hero.hp for hero in party], list(range(len(party)))
        left, weakest = skeletons, 13
        while left > 0 and standing:
            rounds += 1
            for who in standing:
                needed, sides, plus, attacks = offence[who]
                for _ in attacks:
                    roll = int(random() * 20) + 1
                    if roll >= needed:
                        weakest -= int(random() * sides) + 1 + plus
                        if roll == 20:
                            weakest -= int(random() * sides) + 1
                        if weakest <= 0:
                            left, weakest = left - 1, 13
            if left > 0:
                standing = _volley(random, left, reach, standing, hp, needs)
        wins += bool(standing)
    return wins / fights, rounds / fights


def _volley(
    random, attackers: int, reach: int | None, standing: list[int], hp: list[int], needs: list[int]
) -> list[int]:
    each, spare = divmod(attackers, len(standing))
    for place, who in enumerate(standing):
        needed, own = needs[who], hp[who]
        for _ in range(min(each + (place < spare), reach or attackers)):
            roll = int(random() * 20) + 1
            if roll >= needed:
                own -= int(random() * 6) + 3
                if roll == 20:
                    own -= int(random() * 6) + 1
                if own <= 0:
                    break
        hp[who] = own
    return [who for who in standing if hp[who] > 0]


def exact_damage(attacks: int) -> icepool.Die:
    """Attacks at +4 for 1d6+2 against AC 16."""
    d6 = icepool.d6
    return attacks @ icepool.d20.map(lambda roll: d6 + d6 + 2 if roll == 20 else d6 + 2 if roll >= 12 else 0)
