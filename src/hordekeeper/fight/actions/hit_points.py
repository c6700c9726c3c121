"""Damage, healing and dying, as the GM enters them."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.errors import MissingFigureError
from hordekeeper.fight import events
from hordekeeper.fight.events import Damaged
from hordekeeper.fight.model import members
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Member, Monster
from hordekeeper.fight.resolving.damage import deal_damage
from hordekeeper.fight.resolving.score import credit
from hordekeeper.fight.step import Step
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.defences import defend
from hordekeeper.rules.dice import Dice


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
            step.put(target.with_hp(hp))
            step.tell(events.Healed(target.id, hp - target.hp, hp, target.max_hp))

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
        step.tell(events.HordeHealed(horde.id, amount, step.fight.to_next_kill(horde)))


class GiveTempHp(Struct, frozen=True):
    """Temporary hit points do not stack, so the higher figure stands."""

    target: Monster | Character
    amount: Dice

    def play(self, step: Step) -> None:
        amount = self.amount.roll(step.roller)
        temp_hp = max(amount, self.target.temp_hp) if amount else 0
        step.put(replace(self.target, temp_hp=temp_hp))
        step.tell(events.TempHpGiven(self.target.id, temp_hp))
