"""Reactions and corrections to the last volley. Each changes one target's attacks and lands it all again."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.actions.effects import put_effect
from hordekeeper.fight.mechanics import incapacity
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import THE_PARTY, Combatant, Monster
from hordekeeper.fight.model.effects import Effect, Ref, Timer
from hordekeeper.fight.model.state import Fight, LastVolley
from hordekeeper.fight.model.volleys import AttackGroup, change_groups, without_hits
from hordekeeper.fight.monsters.spending import spend_known_spell
from hordekeeper.fight.resolving.attack_profile import require_ac
from hordekeeper.fight.resolving.volleys import land
from hordekeeper.fight.spells.amendments import hit_by_missiles, raise_shield, shield_from_missiles
from hordekeeper.fight.step import Step
from hordekeeper.rules.effects import SHIELDED
from hordekeeper.rules.successes import needed_to_hit, roll_d20s, round_share


class Amendment(Struct, frozen=True):
    target: int | None
    """May be left out where there is no doubt."""

    def play(self, step: Step) -> None:
        last = step.before.amendable
        if last is None:
            raise IllegalError("Only the very last volley can be amended. `undo` back to it first.")
        groups, amended = list(last.volley.groups), self.targets(last)
        step.rewind(last)
        for who in amended:
            if not _was_attacked(last, who):
                raise IllegalError(f"{step.before[who].name} was not a target of the last volley.")
            groups = change_groups(groups, who, partial(self.amend, step, step.fight[who]))
        land(step, replace(last.volley, groups=tuple(groups)), amended)

    def targets(self, last: LastVolley) -> tuple[int, ...]:
        if self.target is not None:
            return (self.target,)
        targets = tuple(dict.fromkeys(group.target for group in last.volley.groups))
        if len(targets) > 1:
            raise IllegalError(f"Say which target: {', '.join(last.before[who].name for who in targets)}.")
        return targets

    def amend(self, step: Step, target: Combatant, groups: list[AttackGroup]) -> list[AttackGroup]:
        raise NotImplementedError


def _was_attacked(last: LastVolley | None, who: int) -> bool:
    return last is not None and any(group.target == who for group in last.volley.groups)


class Shield(Amendment, frozen=True):
    """It also counts against later volleys, until the caster's next turn."""

    member: int | None = None

    def play(self, step: Step) -> None:
        who, last = self.target, step.before.last_cast
        struck = [ref for ref in hit_by_missiles(last) if who in (None, ref.id) and self.member in (None, ref.member)]
        if last and struck:
            _require_one_unshielded(last.before, struck)
            shield_from_missiles(step, last, struck[0])
        elif who and self._is_one_monster(step.fight[who]) and not _was_attacked(step.before.amendable, who):
            raise_shield(step, Ref(who, self.member))  # against a player's attack, which is no volley
        else:
            super().play(step)

    def _is_one_monster(self, one: Combatant) -> bool:
        return isinstance(one, Monster) or self.member is not None

    def amend(self, step: Step, target: Combatant, groups: list[AttackGroup]) -> list[AttackGroup]:
        if groups[0].shielded:
            raise IllegalError(f"{target.name} is already shielded. `landed` sets any number of hits.")
        shield = Effect(SHIELDED, Timer(step.fight.turn_of(target.id)))
        if target.id == THE_PARTY.id:
            target = replace(target, effects=(shield,))
        else:
            caster = Ref(target.id, groups[0].member)
            incapacity.point_out(step, caster, "Shield")
            put_effect(step, caster, shield)
            spend_known_spell(step, caster, "Shield")
            target = bearers.creature(step.fight, caster)
        groups = [replace(group, shielded=True) for group in groups]
        if groups[0].rolls.method == "quarter":
            return without_hits(groups, shield.modifier.hits_blocked)
        recounted = []
        for group in groups:
            rolls = replace(group.rolls, needed=needed_to_hit(require_ac(target), group.attack.bonus))
            hits = round_share(rolls.share, group.rounding, ally=not target.ally)
            recounted.append(replace(group, rolls=rolls, hits=min(hits, group.hits)))
        return recounted


def _require_one_unshielded(fight: Fight, struck: list[Ref]) -> None:
    names = ", ".join(bearers.name(fight, ref) for ref in struck)
    if len(struck) > 1:
        raise IllegalError(f"Say which target: {names}.")
    if bearers.creature(fight, struck[0]).has(SHIELDED):
        raise IllegalError(f"{names} is already shielded.")


class Landed(Amendment, frozen=True):
    hits: int

    def amend(self, step: Step, target: Combatant, groups: list[AttackGroup]) -> list[AttackGroup]:
        attacks = sum(group.rolls.count for group in groups)
        if self.hits > attacks:
            raise IllegalError(f"{target.name} faced only {attacks:,} of the attacks.")
        more = self.hits - sum(group.hits for group in groups)
        if more < 0:
            return without_hits(groups, -more)
        raised: list[AttackGroup] = []
        for group in reversed(groups):
            added = min(more, group.rolls.count - group.hits)
            raised.insert(0, replace(group, hits=group.hits + added))
            more -= added
        return raised


class UncannyDodge(Amendment, frozen=True):
    def amend(self, step: Step, target: Combatant, groups: list[AttackGroup]) -> list[AttackGroup]:
        if groups[0].uncanny:
            raise IllegalError(f"{target.name} has already halved a hit of this volley.")
        if not any(group.hits for group in groups):
            raise IllegalError(f"Nothing hit {target.name}, so there is nothing to halve.")
        incapacity.point_out(step, Ref(target.id, groups[0].member), "Uncanny Dodge")
        return [replace(group, uncanny=True) for group in groups]


class RollInstead(Amendment, frozen=True):
    """Roll real dice: for one target, or for all whose share came to no hits."""

    def targets(self, last: LastVolley) -> tuple[int, ...]:
        groups = last.volley.groups
        settled = {group.target for group in groups if group.hits or group.rolls.method == "dice"}
        unhit = tuple(dict.fromkeys(group.target for group in groups if group.target not in settled))
        if self.target is None and unhit:
            return unhit
        return super().targets(last)

    def amend(self, step: Step, target: Combatant, groups: list[AttackGroup]) -> list[AttackGroup]:
        rolled = []
        for group in groups:
            needed = needed_to_hit(require_ac(target), group.attack.bonus)
            rolls = roll_d20s("dice", group.rolls.count, group.rolls.mode, needed, step.roller)
            hits = round_share(rolls.share, "down")
            rolled.append(replace(group, rolls=rolls, hits=hits, seed=step.roller.new_seed()))
        return rolled
