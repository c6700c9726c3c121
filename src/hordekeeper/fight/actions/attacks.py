"""A volley: attacks counted for each target, then landed one hit at a time."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.actions.hit_points import require_standing
from hordekeeper.fight.actions.turns import close_round, open_horde_turn
from hordekeeper.fight.events import Attacked
from hordekeeper.fight.model.combatants import Combatant, Horde, Monster
from hordekeeper.fight.model.records import AttackGroup, RollOptions, Volley, grouped
from hordekeeper.fight.model.state import Fight, LastVolley
from hordekeeper.fight.resolving import targeting
from hordekeeper.fight.resolving.damage import Run, deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.resolving.targeting import AttackTarget
from hordekeeper.fight.step import Step
from hordekeeper.rules.chance import SINGLY, Roller
from hordekeeper.rules.damage import Hit
from hordekeeper.rules.defences import defend
from hordekeeper.rules.successes import needed_to_hit, quarter_rate, roll_d20s, round_share
from hordekeeper.rules.targets import share_hits


class MakeAttack(Struct, frozen=True):
    attacker: Horde | Monster
    """With the weapon that the GM chose, which holds until changed again."""
    attackers: int | None = None
    aims: tuple[AttackTarget, ...] = ()
    options: RollOptions = RollOptions()
    ranged: bool = False

    def play(self, step: Step) -> None:
        who, turn = self.attacker.id, step.fight.turn_of(self.attacker.id)
        step.put(self.attacker)
        if not self._stands_for_turn(step.fight):
            self._attack(step, self.attacker, closes_round=False)
            return
        open_horde_turn(step, turn)
        horde = step.fight.horde(who)
        # A round must be able to pass while the horde cannot act, or its next wave would never come.
        if (horde.incapacitated or not horde.standing) and (self.attacker.standing or step.before.waves):
            step.note("idle", who)
            close_round(step, turn)
        else:
            self._attack(step, horde, closes_round=True)

    def _attack(self, step: Step, attacker: Horde | Monster, *, closes_round: bool) -> None:
        require_standing(attacker)
        if attacker.incapacitated:
            raise IllegalError(f"{attacker.name} cannot attack while incapacitated.")
        routine = targeting.routine(attacker, ranged=self.ranged)
        melee = any(attack.reach != "ranged" for attack, _ in routine)
        aims = targeting.spread(step.fight, attacker, self.attackers, self.aims, melee=melee)
        aims = [replace(aim, options=aim.options.within(self.options)) for aim in aims if aim.attackers]
        if not aims:
            raise IllegalError("Nobody attacks: every target has a count of 0.")
        groups = chain.from_iterable(self._salvos(step, attacker, kind, aims) for kind in routine)
        land(step, Volley(attacker.id, tuple(groups), step.roller.new_seed(), closes_round))

    def _stands_for_turn(self, fight: Fight) -> bool:
        horde = self.attacker
        if fight.turns.running or self.attackers is not None or self.aims or horde.ally:
            return False
        return isinstance(horde, Horde) and not (horde.parent and fight[horde.parent].standing)

    def _salvos(
        self, step: Step, attacker: Horde | Monster, kind: tuple[Attack, int], aims: list[AttackTarget]
    ) -> list[AttackGroup]:
        """One kind of attack. Its hits are rounded once, but for targets whose rounding the GM called."""
        rounding = self.options.rounding or step.fight.settings_of(attacker).rounding
        groups = [_salvo(step, attacker, *kind, aim) for aim in aims]
        together = [group.rolls.share for group, aim in zip(groups, aims, strict=True) if not aim.options.rounding]
        dealt = iter(share_hits(together, rounding, ally=attacker.ally))
        return [
            replace(
                group,
                rounding=aim.options.rounding or rounding,
                hits=round_share(group.rolls.share, aim.options.rounding) if aim.options.rounding else next(dealt),
            )
            for group, aim in zip(groups, aims, strict=True)
        ]


def require_ac(target: Combatant) -> int:
    if target.ac is not None:
        return target.ac
    if not target.id:
        raise MissingFigureError("What AC are they attacking? Add a character, as in `pc Ana ac 16`.")
    raise MissingFigureError(f"What is the AC of {target.name}? Say `set {target.name} ac 16`.")


def _salvo(step: Step, attacker: Horde | Monster, attack: Attack, times: int, aim: AttackTarget) -> AttackGroup:
    target, settings, options = step.fight[aim.target], step.fight.settings_of(attacker), aim.options
    how = targeting.situation(attacker, target, options, melee=attack.reach != "ranged")
    attack = replace(attack, bonus=attack.bonus + how.attack_bonus, damage=attack.damage.plus(how.damage_bonus))
    method, attackers = options.method or settings.rolls, aim.attackers or 0
    ac = target.ac if method == "quarter" else require_ac(target)
    rolls = roll_d20s(
        method,
        attackers * times,
        how.mode,
        None if ac is None else needed_to_hit(ac, attack.bonus),
        step.roller,
        rate=quarter_rate(how.mode, settings, attack=True, bonus=how.attack_bonus),
        pair=options.pair,
    )
    return AttackGroup(
        target.id,
        attack,
        attackers,
        rolls,
        hits=0,
        reasons=how.reasons,
        seed=step.roller.new_seed() if method == "dice" else 0,
        all_critical=how.all_critical,
    )


def land(step: Step, volley: Volley, amended: tuple[int, ...] = ()) -> None:
    """Land a volley's hits. On the same fight it always has the same result, which amendments rely on."""
    before, roller = step.fight, step.roller
    by_target = grouped(volley.groups, lambda group: group.target)
    tolls = []
    for who, groups in sorted(by_target.items()):
        target = step.fight[who]
        step.roller = roller.replay(volley.seed + who)
        tolls.append(deal_damage(step, target, _runs(groups, target, roller)))
    step.tell(Attacked(volley.attacker, volley.groups, tuple(tolls), amended))
    for toll in tolls:
        credit(step, toll, by_target[toll.who][0].attack.damage.average, volley.attacker)
    if volley.closes_round:
        step.roller = roller.replay(volley.seed)
        close_round(step, before.turn_of(volley.attacker))
    step.change(amendable=LastVolley(volley, before))


def _runs(groups: list[AttackGroup], target: Combatant, roller: Roller) -> Iterator[Run]:
    # Where the target can fall, which hit fells it matters, so the first are rolled singly.
    mortal = target.members is not None if isinstance(target, Horde) else target.hp is not None
    hits = (run for group in groups for run in _hits(group, roller, mortal) if run[1])
    defences = target.defences
    if groups[0].uncanny and (ranked := sorted(hits, key=lambda run: -defend(run[0], defences).dealt)):
        (worst, times), *rest = ranked
        yield defend(worst, defences, halved=True), 1
        hits = (run for run in [(worst, times - 1), *rest])
    for hit, times in hits:
        yield defend(hit, defences), times


def _hits(group: AttackGroup, roller: Roller, mortal: bool) -> Iterator[tuple[Hit, int]]:
    damage = group.attack.damage
    if group.rolls.method != "dice":
        yield damage.average, group.hits
        return
    # Critical hits have dice of their own, so that taking a hit away leaves the other rolls as they were.
    groups = (damage, group.hits - group.criticals), (damage.critical, group.criticals)
    for offset, (dice, hits) in enumerate(groups):
        own = roller.replay(group.seed + offset)
        singly = min(hits, SINGLY) if mortal or hits <= SINGLY else 0
        for _ in range(singly):
            yield dice.roll(own), 1
        if hits > singly:
            yield from dice.roll_many(hits - singly, own)
