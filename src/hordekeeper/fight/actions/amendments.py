"""Reactions and corrections to the last volley. Each changes one target's record and lands it all again."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError
from hordekeeper.fight.actions.attacks import land, require_ac
from hordekeeper.fight.model.records import AttackGroup
from hordekeeper.fight.model.state import LastVolley
from hordekeeper.fight.step import Step
from hordekeeper.rules.successes import SHIELD_AC, SHIELD_HITS, needed_to_hit, roll_d20s, round_share


class Amendment(Struct, frozen=True):
    target: int | None
    """May be left out where there is no doubt."""

    def play(self, step: Step) -> None:
        last = step.before.amendable
        if last is None:
            raise IllegalError("Only the very last volley can be amended. `undo` back to it first.")
        step.rewind(last.before)
        groups, amended = list(last.volley.groups), self.targets(last)
        for who in amended:
            # The hardest hits come first, so that taking hits away favours the target.
            places = [place for place, group in enumerate(groups) if group.target == who]
            places.sort(key=lambda place: -groups[place].attack.average)
            if not places:
                raise IllegalError(f"{step.before[who].name} was not a target of the last volley.")
            changed = self.amend(step, last, [groups[place] for place in places])
            for place, group in zip(places, changed, strict=True):
                groups[place] = group
        land(step, replace(last.volley, groups=tuple(groups)), amended)

    def targets(self, last: LastVolley) -> tuple[int, ...]:
        targets = tuple({group.target: None for group in last.volley.groups})
        if self.target is None and len(targets) > 1:
            raise IllegalError(f"Say which target: {', '.join(last.before[who].name for who in targets)}.")
        return targets if self.target is None else (self.target,)

    def amend(self, step: Step, last: LastVolley, groups: list[AttackGroup]) -> list[AttackGroup]:
        raise NotImplementedError


def _take_away(groups: list[AttackGroup], hits: int) -> list[AttackGroup]:
    lessened = []
    for group in groups:
        lessened.append(replace(group, hits=max(0, group.hits - hits)))
        hits -= group.hits - lessened[-1].hits
    return lessened


class Shield(Amendment, frozen=True):
    def amend(self, step: Step, last: LastVolley, groups: list[AttackGroup]) -> list[AttackGroup]:
        target = step.fight[groups[0].target]
        if groups[0].shielded:
            raise IllegalError(f"{target.name} is already shielded. `landed` sets any number of hits.")
        if groups[0].rolls.method == "quarter":
            return [replace(group, shielded=True) for group in _take_away(groups, SHIELD_HITS)]
        recounted = []
        for group in groups:
            rolls = replace(group.rolls, needed=needed_to_hit(require_ac(target) + SHIELD_AC, group.attack.bonus))
            hits = round_share(rolls.share, group.rounding, ally=step.fight[last.volley.attacker].ally)
            recounted.append(replace(group, rolls=rolls, hits=min(hits, group.hits), shielded=True))
        return recounted


class Landed(Amendment, frozen=True):
    hits: int

    def amend(self, step: Step, last: LastVolley, groups: list[AttackGroup]) -> list[AttackGroup]:
        attacks = sum(group.rolls.count for group in groups)
        if self.hits > attacks:
            raise IllegalError(f"{step.fight[groups[0].target].name} faced only {attacks:,} of the attacks.")
        more = self.hits - sum(group.hits for group in groups)
        if more < 0:
            return _take_away(groups, -more)
        raised = []
        for group in reversed(groups):
            raised.append(replace(group, hits=min(group.rolls.count, group.hits + more)))
            more -= raised[-1].hits - group.hits
        return raised[::-1]


class UncannyDodge(Amendment, frozen=True):
    def amend(self, step: Step, last: LastVolley, groups: list[AttackGroup]) -> list[AttackGroup]:
        name = step.fight[groups[0].target].name
        if groups[0].uncanny:
            raise IllegalError(f"{name} has already halved a hit of this volley.")
        if not any(group.hits for group in groups):
            raise IllegalError(f"Nothing hit {name}, so there is nothing to halve.")
        return [replace(group, uncanny=True) for group in groups]


class RollInstead(Amendment, frozen=True):
    """Roll real dice: for one target, or for all whose share came to no hits."""

    def targets(self, last: LastVolley) -> tuple[int, ...]:
        if self.target is not None:
            return (self.target,)
        groups = last.volley.groups
        settled = {group.target for group in groups if group.hits or group.rolls.method == "dice"}
        if unhit := tuple({group.target: None for group in groups if group.target not in settled}):
            return unhit
        return super().targets(last)

    def amend(self, step: Step, last: LastVolley, groups: list[AttackGroup]) -> list[AttackGroup]:
        ac = require_ac(step.fight[groups[0].target])
        rolled = []
        for group in groups:
            needed = needed_to_hit(ac + SHIELD_AC * group.shielded, group.attack.bonus)
            rolls = roll_d20s("dice", group.rolls.count, group.rolls.mode, needed, step.roller)
            hits = round_share(rolls.share, "down")
            rolled.append(replace(group, rolls=rolls, hits=hits, seed=step.roller.new_seed()))
        return rolled
