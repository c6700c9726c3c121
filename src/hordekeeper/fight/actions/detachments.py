"""Part of a horde set apart and merged back, with no monster or damage lost or made."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.roster import add_combatant, delete_combatant
from hordekeeper.fight.model import members, naming
from hordekeeper.fight.model.checks import require_enough
from hordekeeper.fight.model.combatants import Horde, RemovedGroup
from hordekeeper.fight.model.effects import Effect
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.step import Step


class Detach(Struct, frozen=True):
    horde: Horde
    count: int
    noun: str | None = None
    effects: tuple[Effect, ...] = ()
    weapon: tuple[str, int] | None = None
    by_spell: bool = False

    def play(self, step: Step, joining: Sequence[int] = ()) -> None:
        """With `joining`, they join that detachment, as those whom a zone catches join those that it caught before."""
        horde = self.horde
        rest, leaving = members.shrink(horde, require_enough(horde, self.count))
        step.put(rest)
        if joining:
            part = members.grow(step.fight.horde(joining[0]), self.count, leaving)
            step.put(part if part.members else replace(part, tally=part.tally + horde.tally - rest.tally))
            step.tell(events.Detached(horde.id, part.id, self.count, rest.count))
            return
        noun = self.noun or f"{self.effects[0].name if self.effects else 'detached'} {horde.noun}"
        if self.noun:
            naming.require_unused(step.fight, noun)
        noun += naming.horde_suffix(step.fight, noun)
        named = {effect.name: effect for effect in horde.effects + self.effects}
        detachment = replace(
            horde,
            id=step.fight.next_id,
            name=noun[0].upper() + noun[1:],
            noun=noun,
            count=self.count,
            peak=self.count,
            tally=horde.tally - rest.tally,
            slain=0,
            removed_groups=(),
            downed=(),
            members=None if horde.members is None else leaving,
            parent=step.fight.turn_of(horde.id),
            detached_by_spell=self.by_spell,
            initiative=None,
            effects=tuple(named.values()),
            weapon=self.weapon or horde.weapon,
        )
        add_combatant(step, detachment)
        step.tell(events.Detached(horde.id, detachment.id, self.count, rest.count))


class Merge(Struct, frozen=True):
    """Two tallies that add up to a kill wait for the next hit: merging kills nothing."""

    detachments: tuple[int, ...]

    def play(self, step: Step) -> None:
        for who in self.detachments:
            part = step.fight[who]
            if not isinstance(part, Horde) or part.parent is None:
                raise IllegalError(f"Only a detachment can merge, and {part.name} is not one.")
            horde = step.fight.horde(part.parent)
            if horde.starts_few and horde.count + part.count > members.FEW:
                horde = members.pool_the_few(horde)
            part = members.conform(replace(part, block=horde.block, starts_few=False), step.fight.settings_of(horde))
            horde = replace(
                horde,
                tally=horde.tally + part.tally,
                slain=horde.slain + part.slain,
                removed_groups=_together(horde.removed_groups + part.removed_groups),
            )
            step.put(members.grow(horde, part.count, part.members or ()))
            _hand_over(step, part.id, horde.id)
            delete_combatant(step, part.id, heir=horde.id)
            step.tell(events.Merged(part.id, horde.id, horde.count + part.count))


def fits_back(fight: Fight, detachment: Horde) -> bool:
    """Whether its horde has room for it, which may have been reinforced meanwhile."""
    horde = fight.horde(fight.turn_of(detachment.id))
    return horde.count + horde.removed + detachment.count + detachment.removed <= members.largest(horde)


def _together(groups: tuple[RemovedGroup, ...]) -> tuple[RemovedGroup, ...]:
    merged: dict[int | None, RemovedGroup] = {}
    for group in groups:
        earlier = merged.get(group.caster, RemovedGroup(0))
        merged[group.caster] = RemovedGroup(earlier.count + group.count, group.caster, earlier.hurt + group.hurt)
    return tuple(merged.values())


def _hand_over(step: Step, part: int, whole: int) -> None:
    fight, score = step.fight, step.fight.score

    def heir(who: int | None) -> int | None:
        return whole if who == part else who

    def handed_over(kills: Mapping[int, int]) -> dict[int, int]:
        others = {who: slain for who, slain in kills.items() if who != part}
        return others | {whole: kills.get(whole, 0) + kills[part]} if part in kills else others

    kills, unseen = handed_over(score.kills), handed_over(score.unseen_kills)
    biggest = score.biggest and replace(score.biggest, target=heir(score.biggest.target), by=heir(score.biggest.by))
    step.change(
        focus=heir(fight.focus),
        score=replace(score, kills=kills, unseen_kills=unseen, biggest=biggest),
    )
