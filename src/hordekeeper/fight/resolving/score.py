"""Credit for damage: the score, and a line of flavour where the GM wants one."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.events import Described, Toll
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import BiggestHit
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Hit

_KILL_SIZES = ((16, "slaughter"), (5, "many"), (2, "few"), (1, "one"))


def credit(step: Step, toll: Toll, hit: Hit | None, by: int | None, means: str | None = None) -> None:
    """Credit damage to an enemy to `by`, or else to the ally whose turn it is."""
    fight = step.fight
    target = fight[toll.who]
    if isinstance(target, Character) or target.ally or not (toll.slain or toll.damage):
        return
    dealer = fight.acting if by is None else fight[by]
    by = dealer.id if dealer and dealer.ally else None
    score, biggest = fight.score, fight.score.biggest
    if by is not None and toll.slain:
        score = score.with_kills(by, toll.slain, unseen=target.hidden)
    if not biggest or (toll.slain, toll.damage) > (biggest.felled, biggest.damage):
        biggest = BiggestHit(toll.slain, toll.damage, target.id, by, means)
    rounds = max(1, fight.score.rounds, fight.round)
    step.change(score=replace(score, rounds=rounds, biggest=biggest))
    if fight.flavour and toll.slain:
        kind = max(hit.amounts, key=lambda amount: amount[0])[1] if hit and hit.amounts else None
        size = next(size for least, size in _KILL_SIZES if toll.slain >= least)
        lists = f"damage.{kind or 'any'}", f"slaughter.{size}", f"creature.{target.block.type or 'any'}"
        step.tell(Described(target.id, _draw(step, *lists)))


class Look(Struct, frozen=True):
    """Give one member something to be known by."""

    who: Horde | Monster

    def play(self, step: Step) -> None:
        draws = _draw(step, f"look.{self.who.block.type or 'any'}", "manner.any")
        step.tell(Described(self.who.id, draws, look=True))


def _draw(step: Step, *lists: str) -> tuple[tuple[str, int], ...]:
    draws = tuple((name, step.fight.told.get(name, 0)) for name in lists)
    step.change(told={**step.fight.told, **{name: told + 1 for name, told in draws}})
    return draws
