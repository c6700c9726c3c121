"""Damage, healing and dying, as the GM enters them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import IllegalError, MissingFigureError
from hordekeeper.fight.events import Damaged
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import DEATH_SAVES, Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.resolving.damage import deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import defend
from hordekeeper.rules.dice import Dice


def require_standing(one: Combatant) -> None:
    if one.standing:
        return
    if isinstance(one, Horde):
        raise IllegalError(f"No {one.noun} are standing.")
    raise IllegalError(f"{one.name} is {'out of play' if one.hp else 'down'}.")


class DealDamage(Struct, frozen=True):
    target: Combatant
    hits: tuple[Damage, ...]
    member: int | None = None
    by: int | None = None

    def play(self, step: Step) -> None:
        target = self.target
        # A downed character can still be hurt, and so can a monster that a spell has put out of play.
        if isinstance(target, Horde) or (isinstance(target, Monster) and not target.hp):
            require_standing(target)
        if isinstance(target, Monster):
            target = replace(target, removed=False)
        hits = [damage.roll(step.roller) for damage in self.hits]
        toll = deal_damage(step, target, ((defend(hit, target.defences), 1) for hit in hits), member=self.member)
        pairs = zip(self.hits, hits, strict=True)
        step.tell(Damaged(toll, tuple(f"{damage} → {hit.total}" for damage, hit in pairs if damage.has_dice)))
        credit(step, toll, hits[-1], self.by)


class Heal(Struct, frozen=True):
    """Healing raises even the dead: the GM knows whether the spell can."""

    target: Combatant
    amount: Dice
    member: int | None = None

    def play(self, step: Step) -> None:
        target, amount = self.target, self.amount.roll(step.roller)
        if isinstance(target, Horde):
            self._mend(step, target, amount)
        elif target.hp is None or target.max_hp is None:
            raise MissingFigureError(f"What are {target.name}'s hit points? Say `set {target.name} hp 30`.")
        else:
            hp = min(target.max_hp, target.hp + amount)
            step.put(with_hp(target, hp))
            step.note("healed", target.id, numbers=(hp - target.hp, hp, target.max_hp))

    def _mend(self, step: Step, horde: Horde, amount: int) -> None:
        require_standing(horde)
        if horde.members is None:
            amount = min(amount, horde.tally)
            horde = replace(horde, tally=horde.tally - amount)
        else:
            hurt = members.pick(horde, self.member)[0]
            amount = min(amount, horde.block.hp - hurt.hp)
            healed = Member(hurt.number, hurt.hp + amount)
            horde = members.with_members(horde, (healed if one == hurt else one for one in horde.members))
        step.put(horde)
        step.note("mended", horde.id, numbers=(amount, step.fight.to_next_kill(horde)))


def with_hp(one: Monster | Character, hp: int) -> Monster | Character:
    """Any hit points at all clear a character's death saves."""
    if isinstance(one, Character) and hp:
        return replace(one, hp=hp, death_successes=0, death_failures=0)
    return replace(one, hp=hp)


class GiveTempHp(Struct, frozen=True):
    """Temporary hit points do not stack, so the higher figure stands."""

    target: Monster | Character
    amount: Dice

    def play(self, step: Step) -> None:
        amount = self.amount.roll(step.roller)
        temp_hp = max(amount, self.target.temp_hp) if amount else 0
        step.put(replace(self.target, temp_hp=temp_hp))
        step.note("temp_hp", self.target.id, numbers=(temp_hp,))


class DeathSave(Struct, frozen=True):
    character: Character
    result: int | Literal["saved", "failed", "stable"]
    """The player's d20, or what came of it."""

    def play(self, step: Step) -> None:
        one, result = self.character, self.result
        if one.standing or one.dead:
            raise IllegalError(f"{one.name} is {'dead' if one.dead else 'not dying'}.")
        if result == 20:
            step.put(with_hp(one, 1))
            return step.note("rallied", one.id)
        if result == "stable":
            one = replace(one, death_successes=DEATH_SAVES)
        elif result == "saved" or (isinstance(result, int) and result >= 10):
            one = replace(one, death_successes=one.death_successes + 1)
        else:
            one = replace(one, death_failures=min(DEATH_SAVES, one.death_failures + 1 + (result == 1)))
        if one.dead:
            step.note("died", one.id)
        elif one.stable:
            one = replace(one, death_successes=DEATH_SAVES, death_failures=0)
            step.note("stable", one.id)
        else:
            step.note("death_save", one.id, numbers=(one.death_successes, one.death_failures))
        return step.put(one)
