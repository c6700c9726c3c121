"""What happens in each combatant's turn, and as each round begins."""

from collections.abc import Iterator
from itertools import accumulate, count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import waves
from hordekeeper.fight.step import Step
from hordekeeper.forecast.areas import Bite, Casts
from hordekeeper.forecast.attacks import Lines, Strikes, Volleys, lines_against
from hordekeeper.forecast.bodies import Mask
from hordekeeper.forecast.field import Field
from hordekeeper.rules.chance import Roller

Phase = Literal["start", "action", "end"]
WHOLE_TURN: tuple[Phase, ...] = ("start", "action", "end")


def takes_part(fight: Fight, one: Combatant) -> bool:
    """Whether it stands, or a wave will bring it."""
    return one.standing or any(wave.horde == one.id for wave in fight.waves)


class _Actor(NamedTuple):
    who: int
    spells: list[Casts]
    attacks: Strikes | Volleys


class TurnPlayer:
    """Everyone's tactics, worked out once for all the fights."""

    def __init__(self, fight: Fight) -> None:
        self._actors: dict[int, list[_Actor]] = {who: [] for who in fight.turns.order}
        bites = [Bite(fight, zone, raised=True) for zone in fight.zones]
        lines: dict[bool, Lines] = {}
        spells: dict[tuple[int, int], Casts] = {}
        for one in fight.combatants:
            if one.incapacitated or not takes_part(fight, one):
                continue
            if isinstance(one, Character):
                actor = _Actor(one.id, [Casts(fight, one, casting) for casting in one.casts], Strikes(fight, one))
                rounds = accumulate((casting.times for casting in one.casts), initial=0)
                seat = fight.turns.order.index(one.id)
                spells |= {(when, seat): spell for when, spell in zip(rounds, actor.spells, strict=False)}
            else:
                lines[one.ally] = lines.get(one.ally) or lines_against(fight, one)
                actor = _Actor(one.id, [], Volleys(fight, one, lines[one.ally]))
            self._actors[fight.turn_of(one.id)].append(actor)
        # Zones bite in the order in which they are raised.
        bites += [bite for when in sorted(spells) for bite in spells[when].zones.values()]
        self._bites: dict[tuple[int, Phase], list[Bite]] = {}
        for bite in bites:
            self._bites.setdefault((bite.turn, bite.when), []).append(bite)

    def play(self, field: Field, turn: int, among: Mask, phases: tuple[Phase, ...]) -> None:
        for phase in phases:
            for bite in self._bites.get((turn, phase), ()):
                bite.play(field, among)
            for actor in self._actors[turn] if phase == "action" else ():
                acting = among & field.bodies[actor.who].standing
                for spell in actor.spells:
                    acting = spell.play(field, acting)
                actor.attacks.play(field, acting)


def still_to_come(fight: Fight, turn: int) -> tuple[Phase, ...]:
    """What is left of a turn in the round that is under way."""
    if not fight.turns.running or turn in fight.turns.waiting:
        return WHOLE_TURN
    if turn != fight.turns.current:
        return ()
    return ("end",) if has_attacked(fight) else ("action", "end")


def has_attacked(fight: Fight) -> bool:
    """Whether the last command was a volley by the combatant whose turn it is."""
    return fight.amendable is not None and fight.turn_of(fight.amendable.volley.attacker) == fight.turns.current


def arrivals(fight: Fight) -> Iterator[tuple[dict[int, int], bool]]:
    """For each round from this one: how many join each horde, and whether more foes are yet to come."""
    joined = {wave.horde: fight.horde(wave.horde) for wave in fight.waves}
    emptied, pending = {who: members.shrink(horde, horde.count)[0] for who, horde in joined.items()}, fight.waves
    for number in count(max(1, fight.round)):
        step = Step(replace(fight, roster=emptied, round=number, waves=pending), _NO_DICE)
        waves.arrive(step)
        pending = step.fight.waves
        coming = {horde.id: horde.count for horde in step.fight.hordes if horde.count}
        yield coming, any(not joined[wave.horde].ally for wave in pending)


_NO_DICE = Roller(0)
