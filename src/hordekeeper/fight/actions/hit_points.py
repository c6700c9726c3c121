"""Damage, healing and dying, as the GM enters them."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight import events
from hordekeeper.fight.events import Damaged
from hordekeeper.fight.mechanics import spell_prompts
from hordekeeper.fight.model import bearers, members
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.resolving.damage import deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import defend
from hordekeeper.rules.dice import Dice


class DealDamage(Struct, frozen=True):
    """Dice are rolled once for all the targets."""

    targets: tuple[Ref, ...]
    hits: tuple[Damage, ...]
    by: int | None = None
    half: bool = False

    def play(self, step: Step) -> None:
        hits = [damage.roll(step.roller) for damage in self.hits]
        rolled = tuple(
            f"{damage} → {hit.total}" for damage, hit in zip(self.hits, hits, strict=True) if damage.has_dice
        )
        for who, member in self.targets:
            target = _hurtable(step.fight[who], member)
            defences = bearers.creature(step.fight, Ref(who, member)).defences if member else target.defences
            taken = ((defend(hit, defences, halved=self.half), 1) for hit in hits)
            toll = deal_damage(step, target, taken, member=member)
            step.tell(Damaged(toll, rolled, self.half))
            credit(step, toll, hits[-1], self.by)


def _hurtable(one: Combatant, member: int | None) -> Combatant:
    """The dying and the regenerating can still be hurt. So can a monster out of play, which brings it back."""
    if isinstance(one, Horde) and member in one.downed:
        name = f"{one.name}#{member}"
        raise IllegalError(
            f"That one is at 0 hit points. To finish it, say `kill {name}`.", readings=[f'kill "{name}"']
        )
    if isinstance(one, Monster):
        one = replace(one, removed=False)
    if not isinstance(one, Character) and not (isinstance(one, Monster) and one.may_rise):
        require_standing(one)
    return one


class Heal(Struct, frozen=True):
    """Healing raises even the dead: the GM knows whether the spell can."""

    targets: tuple[Ref, ...]
    amount: Dice

    def play(self, step: Step) -> None:
        amount = self.amount.roll(step.roller)
        for who, member in self.targets:
            if isinstance(target := step.fight[who], Horde):
                _heal_horde(step, target, member, amount)
            else:
                _heal_one(step, target, amount)
            spell_prompts.remind(step, Ref(who, member), "is healed")


def _heal_one(step: Step, one: Character | Monster, amount: int) -> None:
    if one.hp is None or one.max_hp is None:
        raise MissingFigureError(f"What are {one.name}'s hit points? Say `set {one.name} hp 30`.")
    hp = min(one.max_hp, one.hp + amount)
    step.put(one.with_hp(hp))
    step.tell(events.Healed(one.id, hp - one.hp, hp, one.max_hp))


def _heal_horde(step: Step, horde: Horde, member: int | None, amount: int) -> None:
    require_standing(horde)
    if horde.members is None:
        amount = min(amount, horde.tally)
        step.put(horde := replace(horde, tally=horde.tally - amount))
        step.tell(events.HordeHealed(horde.id, amount, step.fight.to_next_kill(horde)))
        return
    hurt = members.pick(horde, member)[0]
    hp = min(horde.block.hp, hurt.hp + amount)
    step.put(members.with_member(horde, replace(hurt, hp=hp)))
    step.tell(events.MemberHealed(horde.id, hurt.number, hp - hurt.hp, hp))


class GiveTempHp(Struct, frozen=True):
    """Temporary hit points do not stack, so the higher figure stands."""

    targets: tuple[Ref, ...]
    amount: Dice

    def play(self, step: Step) -> None:
        amount = self.amount.roll(step.roller)
        for who, _ in self.targets:
            if isinstance(one := step.fight[who], Horde):
                raise IllegalError(f"A horde has no temporary hit points. Raise them all with `set {one.name} hp`.")
            temp_hp = max(amount, one.temp_hp) if amount else 0
            step.put(replace(one, temp_hp=temp_hp))
            step.tell(events.TempHpGiven(who, temp_hp))
