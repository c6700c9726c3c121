"""Single changes to a fight, each with its command. A series runs from the mildest to the most drastic."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.set_pieces import Entrance
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import is_melee, routine
from hordekeeper.forecast.balancing.counts import ROUND_COUNTS, count_command, possible_counts, with_count
from hordekeeper.forecast.tactics.sides import takes_part
from hordekeeper.forecast.tactics.values import threat
from hordekeeper.language.matching import listed
from hordekeeper.language.plurals import singular
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.words import capital, counted

_MOST_FOES = 3
_MOST_TIMES = 30
"""A horde or a leader is made no more than so many times as large."""
_REACHES = (1, 2, 3, 4, 6, 8)
_DELAYS = (1, 2, 3, 5)
_FINER = 6


class Edit(NamedTuple):
    label: str
    command: str
    make: Callable[[], Fight]
    """The fight afterwards. Whoever is deleted stays on the roster, fallen, so that all can be played side by side."""
    figure: int = 0
    """The count or the hit points that it sets."""
    with_figure: "Callable[[int], Edit] | None" = None


Series = list[Edit]


def easier(fight: Fight) -> Iterator[Series]:
    hordes, leaders = _main_foes(fight)
    alone = len(_foes(fight)) == 1
    for horde in hordes:
        least = 1 if alone or horde.members is not None else members.FEW + 1
        counts = [count for count in possible_counts(fight, horde) if least <= count < fight.strength(horde.id)]
        series = [_recount(fight, horde, count) for count in reversed(counts)]
        yield [*series, without(fight, [horde])] if _can_go(fight, horde) else series
    for leader in leaders:
        series = [_rebuild(fight, leader, hp) for hp in reversed(ROUND_COUNTS) if leader.hp / 4 <= hp < leader.hp]
        yield [*series, without(fight, [leader])] if _can_go(fight, leader) else series
    for horde in hordes:
        if any(wave.horde == horde.id for wave in fight.waves):
            yield [*(_delay(fight, horde, rounds) for rounds in _DELAYS), _call_off(fight, horde)]
    for leader in leaders:
        if (leader.hidden or not leader.standing) and not alone and not _is_in_an_event(fight, leader):
            yield [_hold_back(fight, leader, rounds) for rounds in _DELAYS]
    if _reach_matters(hordes):
        yield [_set_reach(fight, reach) for reach in reversed(_REACHES) if not fight.reach or reach < fight.reach]


def harder(fight: Fight) -> Iterator[Series]:
    hordes, leaders = _main_foes(fight)
    for horde in hordes:
        now = fight.strength(horde.id)
        most = max(now, members.FEW) * _MOST_TIMES
        yield [_recount(fight, horde, count) for count in possible_counts(fight, horde) if now < count <= most]
    for leader in leaders:
        yield [_rebuild(fight, leader, hp) for hp in ROUND_COUNTS if leader.hp < hp <= leader.hp * 4]
    if fight.reach and _reach_matters(hordes):
        yield [*(_set_reach(fight, reach) for reach in _REACHES if reach > fight.reach), _set_reach(fight, None)]


def between(first: Edit, second: Edit) -> Series:
    """A few figures that are not round, for where hard lies between two neighbours."""
    if not first.with_figure or not second.with_figure:
        return []
    steps = (first.figure + (second.figure - first.figure) * step // _FINER for step in range(1, _FINER))
    return [first.with_figure(each) for each in dict.fromkeys(steps) if each not in (first.figure, second.figure)]


def several_deletions(fight: Fight) -> Series:
    """For a fight that no single change can mend: the most dangerous foes go, one more each time."""
    foes = [foe for foe in _foes(fight)[:-1] if _can_go(fight, foe)][: 2 * _MOST_FOES]
    return [without(fight, foes[:number]) for number in range(2, len(foes) + 1)]


def without(fight: Fight, foes: list[Horde | Monster]) -> Edit:
    gone = [part for foe in foes for part in reversed(fight.with_detachments(foe.id))]

    def make() -> Fight:
        ids = {one.id for one in gone}
        waves = tuple(wave for wave in fight.waves if wave.horde not in ids)
        entrances = tuple(entrance for entrance in fight.set_piece.entrances if entrance.who not in ids)
        changed = replace(fight, waves=waves, set_piece=replace(fight.set_piece, entrances=entrances))
        for one in gone:
            changed = changed.put(members.shrink(one, one.count)[0] if isinstance(one, Horde) else one.with_hp(0))
        return changed

    label = f"Without {listed(f'the {foe.noun}' if isinstance(foe, Horde) else foe.name for foe in foes)}"
    return Edit(label, "; ".join(f"delete {quoted(one.name)}" for one in gone), make)


def _can_go(fight: Fight, foe: Horde | Monster) -> bool:
    """Not the last foe, nor one whom a goal or an event names."""
    is_in_a_goal = any(foe.id in goal.who for goal in fight.set_piece.goals)
    return len(_foes(fight)) > 1 and not is_in_a_goal and not _is_in_an_event(fight, foe)


def _is_in_an_event(fight: Fight, foe: Horde | Monster) -> bool:
    return any(foe.id in event.names for event in fight.set_piece.events)


def _foes(fight: Fight) -> list[Horde | Monster]:
    """The most dangerous first."""
    foes = [one for one in fight.npcs if not one.ally and not one.bystander and takes_part(fight, one)]
    foes = [one for one in foes if fight.turn_of(one.id) == one.id]
    return sorted(foes, key=lambda one: -threat(fight, one))


def _main_foes(fight: Fight) -> tuple[list[Horde], list[Monster]]:
    foes = _foes(fight)
    hordes = [one for one in foes if isinstance(one, Horde)]
    leaders = {one.block: one for one in reversed(foes) if isinstance(one, Monster)}
    return hordes[:_MOST_FOES], list(reversed(leaders.values()))[:_MOST_FOES]


def _reach_matters(hordes: list[Horde]) -> bool:
    return any(horde.count > members.FEW and horde.block.attacks and is_melee(routine(horde)) for horde in hordes)


def _recount(fight: Fight, horde: Horde, count: int) -> Edit:
    label = f"{counted(count, singular(horde.noun), horde.noun)}, not {fight.strength(horde.id):,}"
    make = partial(with_count, fight, horde, count)
    return Edit(label, count_command(fight, horde, count), make, count, partial(_recount, fight, horde))


def _rebuild(fight: Fight, leader: Monster, hp: int) -> Edit:
    command = f"set {quoted(leader.name)} max {hp} hp {hp}"
    label = f"{leader.name} with {hp:,} hit points"
    return Edit(label, command, lambda: fight.put(leader.with_hp(hp)), hp, partial(_rebuild, fight, leader))


def _set_reach(fight: Fight, reach: int | None) -> Edit:
    label = f"At most {reach} in melee with each target" if reach else "No limit on attackers in melee"
    return Edit(label, f"reach {reach or 'off'}", lambda: replace(fight, reach=reach))


def _delay(fight: Fight, horde: Horde, rounds: int) -> Edit:
    waves = [replace(wave, round=wave.round + rounds) if wave.horde == horde.id else wave for wave in fight.waves]
    commands = [_call_off(fight, horde).command]
    for wave in (wave for wave in waves if wave.horde == horde.id):
        every, times = f" every {wave.every}" if wave.every else "", f" x{wave.times}" if wave.times else ""
        commands.append(f"{quoted(horde.name)}: wave {wave.count} round {wave.round}{every}{times}")
    label = f"{capital(horde.noun)}’ waves {counted(rounds, 'round')} later"
    return Edit(label, "; ".join(commands), lambda: replace(fight, waves=tuple(waves)))


def _hold_back(fight: Fight, leader: Monster, rounds: int) -> Edit:
    """A leader whom the players have not seen can still come later."""
    planned = {entrance.who: entrance for entrance in fight.set_piece.entrances}
    due = rounds + (planned[leader.id].round if leader.id in planned else max(1, fight.round))
    entrances = tuple((planned | {leader.id: Entrance(leader.id, due)}).values())
    later = replace(fight, set_piece=replace(fight.set_piece, entrances=entrances)).put(replace(leader, removed=True))
    return Edit(f"{leader.name} comes in round {due}", f"wave {quoted(leader.name)} round {due}", lambda: later)


def _call_off(fight: Fight, horde: Horde) -> Edit:
    waves = tuple(wave for wave in fight.waves if wave.horde != horde.id)
    return Edit(f"No wave of {horde.noun}", f"{quoted(horde.name)}: wave off", lambda: replace(fight, waves=waves))
