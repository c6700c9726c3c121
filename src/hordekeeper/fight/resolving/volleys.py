"""A volley's hits landing on their targets."""

from collections.abc import Iterable, Iterator

from hordekeeper.fight.events import Attacked
from hordekeeper.fight.hooks import rules
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Combatant, Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import LastVolley
from hordekeeper.fight.model.volleys import AttackGroup, Volley, grouped
from hordekeeper.fight.resolving.damage import RepeatedHit, deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns import no_initiative
from hordekeeper.rules.chance import SINGLY, Roller
from hordekeeper.rules.damage import Damage, Hit
from hordekeeper.rules.defences import defend


def land(step: Step, volley: Volley, amended: tuple[int, ...] = ()) -> None:
    """On the same fight a volley always has the same result, which amendments rely on."""
    last = LastVolley(volley=volley, before=step.fight, events=len(step.events))
    roller = step.roller
    by_target = grouped(volley.groups, lambda group: group.target)
    tolls = []
    for who, groups in sorted(by_target.items()):
        target = step.fight[who]
        step.roller = roller.replay(volley.seed + who)
        member = groups[0].member
        hits = _after_defences(groups, bearers.creature(step.fight, Ref(who, member)) if member else target, roller)
        tolls.append(deal_damage(step, target, hits, member=member))
    attacked = Attacked(
        volley.attacker, volley.groups, tuple(tolls), amended, volley.joined, volley.member, volley.out_of_reach
    )
    step.tell(attacked)
    for toll in tolls:
        credit(step, toll, by_target[toll.who][0].attack.damage.average, volley.attacker)
    for rule in rules():
        rule.after_volley(step, attacked)
    if volley.ends_turn:
        no_initiative.end_turn(step)
    step.change(amendable=last)


def _after_defences(groups: list[AttackGroup], target: Combatant, roller: Roller) -> Iterator[RepeatedHit]:
    defences = target.defences
    hits: Iterable[tuple[Hit, int]] = _hits(groups, roller, can_fall=_can_fall(target))
    if groups[0].uncanny and (ranked := sorted(hits, key=lambda repeated: -defend(repeated[0], defences).dealt)):
        (worst, times), *rest = ranked
        yield defend(worst, defences, halved=True), 1
        hits = [(worst, times - 1), *rest]
    for hit, times in hits:
        yield defend(hit, defences), times


def _can_fall(target: Combatant) -> bool:
    """Whether it matters which hit fells the target."""
    if isinstance(target, Horde):
        return target.members is not None
    return target.hp is not None


def _hits(groups: list[AttackGroup], roller: Roller, *, can_fall: bool) -> Iterator[tuple[Hit, int]]:
    first_hits_left = {group.squad: group.attackers for group in groups}
    for group in groups:
        damage = group.attack.damage
        kinds = [(damage, group.hits - group.criticals), (damage.critical, group.criticals)]
        # Each kind has dice of its own, so that taking a hit away leaves the other rolls as they were.
        for offset, (dice, hits) in enumerate(kinds):
            own = roller.replay(group.seed + offset) if hits and group.rolls.method == "dice" else None
            if group.once_a_turn:
                first = min(hits, first_hits_left[group.squad])
                first_hits_left[group.squad] -= first
                hits -= first
                extra = group.once_a_turn.critical if offset else group.once_a_turn
                yield from _rolled(dice.with_extra(extra), first, own, can_fall=can_fall)
            yield from _rolled(dice, hits, own, can_fall=can_fall)


def _rolled(damage: Damage, hits: int, roller: Roller | None, *, can_fall: bool) -> Iterator[tuple[Hit, int]]:
    """With no roller, each hit deals its average."""
    if not hits:
        return
    if roller is None:
        yield damage.average, hits
        return
    singly = min(hits, SINGLY) if can_fall or hits <= SINGLY else 0
    for _ in range(singly):
        yield damage.roll(roller), 1
    if hits > singly:
        yield from damage.roll_many(hits - singly, roller)
