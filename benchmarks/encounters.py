"""Hold the forecast to the 2024 encounter budgets: `python benchmarks/encounters.py [SEED]`.

It builds ordinary encounters of SRD 5.2 monsters to each budget, for parties of four typical heroes who roll their
initiative. They should nearly always win Low and Moderate, mostly win High at a cost, and mostly lose four times High.
"""

import sys
from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

from fights import heading, row, set_up

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.heroes import hero
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.bestiary.xp import XP
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import Outlook, forecast
from hordekeeper.forecast.tactics.repertoires import repertoire_of
from hordekeeper.forecast.tactics.sides import headcount
from hordekeeper.forecast.tactics.spells import hindrance

# XP for each character, from the SRD 5.2 (Wizards of the Coast, CC BY 4.0): Low, Moderate and High.
BUDGETS = {1: (50, 75, 100), 5: (500, 750, 1_100), 11: (1_900, 2_900, 4_100), 17: (4_500, 7_200, 11_700)}
ROLES = (
    ("fighter", "paladin", "barbarian"),
    ("cleric", "druid", "bard"),
    ("wizard", "sorcerer", "warlock"),
    ("rogue", "ranger", "monk"),
)
ENCOUNTERS, FIGHTS = 40, 400
MOST_MONSTERS = 8
MONSTERS = [block for block in bundled.monsters("2024").values() if block.attacks and block.cr not in (None, "0")]


class Played(NamedTuple):
    foes: str
    party: str
    outlook: Outlook
    kind: str


def encounter(random: Random, budget: int) -> dict[StatBlock, int]:
    """One kind of monster, or a leader and one kind of follower, worth from 85% of the budget to all of it."""
    while True:
        affordable = [block for block in MONSTERS if XP[block.cr] <= budget]
        leader = random.choice(affordable) if random.random() < 0.4 else None
        follower = random.choice(affordable)
        spare = budget - (XP[leader.cr] if leader else 0)
        count = spare // XP[follower.cr]
        is_led = leader is None or XP[leader.cr] > XP[follower.cr]
        if is_led and 0 < count <= MOST_MONSTERS and spare % XP[follower.cr] <= 0.15 * budget:
            return {leader: 1, follower: count} if leader else {follower: count}


def kind_of(fight: Fight) -> str:
    """What sets an encounter apart, to which the budgets give no weight."""
    spells = {
        foe.id: [option.area.spell for option in repertoire_of(fight, foe).options if option.area] for foe in fight.foes
    }
    if any(hindrance(spell) == 1 and spell.shape and not spell.removes for each in spells.values() for spell in each):
        return "incapacitating areas"
    with_areas = [foe for foe in fight.foes if any(spell.shape and spell.damage for spell in spells[foe.id])]
    if sum(map(headcount, with_areas)) > 1:
        return "several with areas"
    return "outnumbered" if sum(map(headcount, fight.foes)) > len(ROLES) else "the rest"


def play(random: Random, level: int, budget: int) -> Played:
    classes = [random.choice(role) for role in ROLES]
    party = [
        f"pc {name.title()}ling level {level} {name} init {random.randint(1, 20) + hero(name, level).initiative}"
        for name in classes
    ]
    foes = encounter(random, budget * len(classes))
    added = [f'add {count if count > 1 else ""} "{block.name}"' for block, count in foes.items()]
    fight = set_up("\n".join(party + added))
    outlook = forecast(fight, fights=FIGHTS, seed=1, only="table").outlooks["table"]
    named = ", ".join(f"{count} {block.name}" for block, count in foes.items())
    return Played(named, ", ".join(classes), outlook, kind_of(fight))


def main(seed: int = 2) -> None:
    random, departures, by_kind = Random(seed), [], defaultdict(lambda: defaultdict(list))
    columns = ("level", "budget", "wins", "worst", "won 9 in 10", "lost mostly", "someone drops", "hp lost", "rounds")
    heading(f"{ENCOUNTERS} encounters a row, {FIGHTS} fights each", columns)
    for level, (low, moderate, high) in BUDGETS.items():
        for name, budget, least in (
            ("Low", low, 0.9),
            ("Moderate", moderate, 0.9),
            ("High", high, 0.5),
            ("4 × High", 4 * high, 0),
        ):
            played = [play(random, level, budget) for _ in range(ENCOUNTERS)]
            outlooks = [one.outlook for one in played]
            shares = (
                fmean(one.win for one in outlooks),
                min(one.win for one in outlooks),
                fmean(one.win >= 0.9 for one in outlooks),
                fmean(one.win < 0.5 for one in outlooks),
                fmean(one.someone_drops for one in outlooks),
                fmean(1 - one.hp_left / one.hp_now for one in outlooks),
            )
            row(level, name, *(f"{share:.0%}" for share in shares), fmean(one.rounds or 0 for one in outlooks))
            for one in played:
                by_kind[one.kind][name].append(one.outlook.win)
            odd = [one for one in played if (one.outlook.win < least if least else one.outlook.win > 0.5)]
            departures += [(level, name, one.foes, one.party, one.kind, f"{one.outlook.win:.0%}") for one in odd]
    names = ("Low", "Moderate", "High", "4 × High")
    heading("Wins by the kind of encounter, and how many there were", ("kind", *names))
    for kind, wins in sorted(by_kind.items()):
        row(kind, *(f"{fmean(wins[name]):.0%} ({len(wins[name])})" if wins[name] else "–" for name in names))
    heading("Departures", ("level", "budget", "foes", "party", "kind", "wins"))
    for departure in departures:
        row(*departure)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
