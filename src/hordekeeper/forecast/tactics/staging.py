"""The roster that the simulator plays, which is fixed from the first round to the last."""

from collections.abc import Iterator

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Combatant, Horde, Member, Monster
from hordekeeper.fight.model.records import AreaTarget
from hordekeeper.fight.model.set_pieces import Entrance
from hordekeeper.fight.model.state import Fight, Wave
from hordekeeper.forecast.tactics.events import Rehearsed, rehearse


class Staging:
    """Whoever an event brings waits on the roster, as a wave. A member with effects or spent uses of its own is
    detached, as a horde has one set of them."""

    def __init__(self, fight: Fight) -> None:
        self.events, self.unplayed_events = rehearse(fight) if fight.set_piece.events else ([], [])
        self._newcomers = [one for event in self.events for one in _newcomers(event)]
        self._arrivals = [arrival for event in self.events for arrival in _arrivals(event)]
        next_id = max([fight.next_id, *(event.after.next_id for event in self.events)])
        apart = [(horde, member) for horde in fight.hordes for member in horde.members or () if _stands_out(member)]
        self._apart = dict(enumerate(apart, next_id))

    def staged(self, fight: Fight) -> Fight:
        """The fight, or a version of it."""
        if self.events:
            fight = self._with_newcomers(fight)
        for who, (horde, member) in self._apart.items():
            fight = _detached(fight, fight.horde(horde.id), horde.alone(member), who)
        for horde in fight.hordes:
            if outgrows_few(fight, horde):
                fight = fight.put(members.pool_the_few(horde))
        return fight

    def _with_newcomers(self, fight: Fight) -> Fight:
        own_turns = (one.id for one in self._newcomers if not (isinstance(one, Horde) and one.parent))
        order = (*fight.turns.order, *own_turns)
        waves = tuple(arrival for arrival in self._arrivals if isinstance(arrival, Wave))
        entrances = tuple(arrival for arrival in self._arrivals if isinstance(arrival, Entrance))
        return replace(
            fight,
            roster={**fight.roster, **{one.id: one for one in self._newcomers}},
            turns=replace(fight.turns, order=order),
            waves=fight.waves + waves,
            set_piece=replace(fight.set_piece, entrances=fight.set_piece.entrances + entrances),
        )


def outgrows_few(fight: Fight, horde: Horde) -> bool:
    """Whether a wave would make a horde of these individuals even with half of them slain.

    They are then played as one from the start. In doubt they stay individuals, which is the harder fight.
    """
    sizes = (horde.count // 2 + wave.count for wave in fight.waves if wave.horde == horde.id)
    return horde.starts_few and any(size > members.FEW for size in sizes)


def stay_individuals(fight: Fight, horde: Horde) -> bool:
    """Whether these are played with real dice only for being few."""
    return horde.starts_few and not outgrows_few(fight, horde)


def _stands_out(member: Member) -> bool:
    return bool(member.effects or member.spent)


def _newcomers(event: Rehearsed) -> Iterator[Combatant]:
    """They roll initiative in each fight, unless the event gives them a number."""
    for one in event.after.npcs:
        if one.id not in event.before.roster:
            absent = members.shrink(one, one.count)[0] if isinstance(one, Horde) else replace(one, removed=True)
            yield replace(absent, effects=(), initiative=None if event.before.turns.running else one.initiative)


def _arrivals(event: Rehearsed) -> Iterator[Wave | Entrance]:
    before, after = event.before, event.after
    for one in after.npcs:
        was = before.roster.get(one.id)
        if isinstance(one, Horde) and (more := one.count - (was.count if isinstance(was, Horde) else 0)) > 0:
            yield Wave(one.id, more, event.round)
        elif isinstance(one, Monster) and one.standing and (not isinstance(was, Monster) or was.removed):
            yield Entrance(one.id, event.round)
    yield from (wave for wave in after.waves if wave not in before.waves)
    yield from (entrance for entrance in after.set_piece.entrances if entrance not in before.set_piece.entrances)


def _detached(fight: Fight, horde: Horde, alone: Horde, who: int) -> Fight:
    """A version of the fight may have lost that very member, and then gives up another."""
    (member,) = alone.members or ()
    others = sorted(horde.members or (), key=lambda other: other.number != member.number)[1:]
    alone = replace(alone, id=who, parent=fight.turn_of(horde.id), slain=0, removed_groups=(), starts_few=False)
    alone = members.with_members(alone, [replace(member, effects=(), spent=())] if horde.standing else [])
    rest = members.with_members(horde, others) if horde.members is not None else replace(horde, count=horde.count - 1)

    def moved(target: AreaTarget) -> AreaTarget:
        return AreaTarget(who) if (target.who, target.member) == (horde.id, member.number) else target

    fight = fight.put(rest).put(alone)
    zones = tuple(replace(zone, covers=tuple(map(moved, zone.covers))) for zone in fight.zones)
    return replace(fight, zones=zones, front=(*fight.front, who) if horde.id in fight.front else fight.front)
