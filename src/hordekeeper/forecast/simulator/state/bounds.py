"""How many fights a batch holds, and how wide its integers are."""

from collections.abc import Iterator, Sequence

import numpy as np

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import Routine
from hordekeeper.fight.spells.profile import highest_roll
from hordekeeper.forecast import limits
from hordekeeper.forecast.exact.damage import best_roll
from hordekeeper.forecast.simulator.state.dice import CARDS, IntType
from hordekeeper.forecast.tactics.options import Repertoire
from hordekeeper.forecast.tactics.repertoires import repertoire_of, usual_attacks
from hordekeeper.forecast.tactics.targeting import Tactics
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.successes import WHOLE

_MOST_NUMBERS = 12_000_000
"""In all the arrays of a batch, so that they take under 100 MB."""
_FOR_EACH_COMBATANT = 6


def batch_size(tactics: Tactics) -> int:
    fight = tactics.fight
    caught = max([*CAUGHT.values(), *(min(zone.area.caught, limits.CAUGHT.most) for zone in fight.zones)])
    tracked = [horde for horde in fight.hordes if fight.settings_of(horde).pool == "off"]
    wounded = sum(2 * max(caught, len(horde.members or ())) for horde in tracked)
    uses = sum(len(repertoire.uses) for repertoire in tactics.repertoires.values())
    return max(1, min(CARDS, _MOST_NUMBERS // (_FOR_EACH_COMBATANT * len(fight.roster) + wounded + uses)))


def int_type(tactics: Tactics, versions: Sequence[Fight]) -> IntType:
    """Halving the width of the integers nearly halves the time, so they are as narrow as the fight's figures allow."""
    crowds = {horde.id: max(_most_members(version, horde.id) for version in versions) for horde in tactics.fight.hordes}
    later = tactics.stages[1:]
    damage = max(_most_damage(stage, crowds) for stage in (tactics.fight, *later))
    everyone = (one for fight in (*versions, *later) for one in fight.combatants)
    hp = max(_hit_points(one, crowds.get(one.id, 1)) for one in everyone)
    if damage + hp < np.iinfo(np.int16).max:
        return np.int16
    # The shares of a volley are counted in 400ths, in no fewer than 32 bits.
    return np.int32 if (damage + hp) * WHOLE < np.iinfo(np.int32).max else np.int64


def _most_damage(fight: Fight, crowds: dict[int, int]) -> int:
    """In one volley, one area or one healing."""
    caught = min(max(crowds.values(), default=1), max([*CAUGHT.values(), *_zone_sizes(fight)]))
    areas, most = [zone.area for zone in fight.zones], [0]
    for one in fight.combatants:
        repertoire, usual = repertoire_of(fight, one), usual_attacks(one)
        attacks = crowds.get(one.id, 1) * sum(times for _, times in usual)
        most.append(max(1, attacks) * _hardest_hit(one, usual, repertoire))
        most += [highest_roll(way.dice) for way in repertoire.healing]
        areas += [option.area for option in repertoire.options if option.area]
    damages = {area.spell.damage for area in areas if area.spell.damage}
    return max(*most, *(2 * caught * best_roll(damage).total for damage in damages))


def _most_members(fight: Fight, who: int) -> int:
    horde = fight.horde(who)
    waves = (wave for wave in fight.waves if wave.horde == who)
    coming = sum(wave.count * min(wave.times or limits.ROUNDS if wave.every else 1, limits.ROUNDS) for wave in waves)
    return horde.count + horde.removed + coming


def _zone_sizes(fight: Fight) -> Iterator[int]:
    return (target.caught or zone.area.caught for zone in fight.zones for target in zone.covers)


def _hardest_hit(one: Combatant, usual: Routine, repertoire: Repertoire) -> int:
    """A critical hit with all that can be added, on a vulnerable target."""
    hits = [0]
    for attack in (*(attack for attack, _ in usual), *(each.attack for each in repertoire.options if each.attack)):
        added = [*(extra.damage for extra in attack.extras), attack.rider.damage if attack.rider else None]
        hits.append(sum(best_roll(damage).total for damage in (attack.damage, *added) if damage))
    bonus = sum(best_roll(smite.damage).total for smite in repertoire.smites[:1])
    for _, modifier in one.modifiers():
        bonus += abs(modifier.damage_bonus) + (highest_roll(modifier.damage_dice) if modifier.damage_dice else 0)
    return 4 * (max(hits) + bonus) + 1


def _hit_points(one: Combatant, members: int) -> int:
    regained = 0 if isinstance(one, Character) or not one.block.regeneration else one.block.regeneration.amount
    if isinstance(one, Horde):
        return (members + 4) * (one.block.hp + 5) + one.tally + regained  # its hit points may be rounded up
    return 2 * (max(one.hp or 0, one.max_hp or 0) + one.temp_hp) + regained
