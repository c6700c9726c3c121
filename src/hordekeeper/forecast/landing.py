"""Attacks landing on one target, in every fight at once."""

from collections.abc import Iterator

import numpy as np

from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.damage import fortitude_bonus
from hordekeeper.forecast import limits
from hordekeeper.forecast.blows import Swing
from hordekeeper.forecast.bodies import Mask
from hordekeeper.forecast.distribution import Wholes
from hordekeeper.forecast.field import Field
from hordekeeper.forecast.loaded_dice import FACES
from hordekeeper.forecast.luck import SINGLY
from hordekeeper.rules.damage import Damage
from hordekeeper.rules.effects import fortitude_dc


def fortitude(fight: Fight, target: Combatant, damage: Damage) -> int | None:
    """The target's bonus to Undead Fortitude, if it gets that save against this damage."""
    if isinstance(target, Character) or fight.settings_of(target).pool == "on":
        return None
    return fortitude_bonus(target, damage.average)


class Landing:
    """One kind of attack on one target."""

    def __init__(self, fight: Fight, target: Combatant, swing: Swing) -> None:
        self.swing, self._who = swing, target.id
        self._fortitude = fortitude(fight, target, swing.damage)
        # Hits can land as one sum unless a kill wastes damage, or each killing blow calls for a save.
        self.sums = self._fortitude is None
        if isinstance(target, Horde):
            settings = fight.settings_of(target)
            self.sums = (settings.pool, settings.leftover) == ("on", "carry")

    def roll_one(self, field: Field, among: Mask) -> None:
        """Roll one attack in those fights, in all of which the target must stand."""
        field.spend(1)
        die, throws = field.luck.bag.attack(self.swing, field.spend), field.luck.throw(field.size)
        damage = die.faces.take(throws) * among
        endures = self._endures(field, damage)
        if endures is not None:
            endures &= throws < round(FACES * (1 - die.critical_chance))
        field.bodies[self._who].strike(damage, endures)

    def roll(self, field: Field, attacks: Wholes) -> None:
        if self.sums:
            field.spend(2 + min(SINGLY, int(attacks.max())))
            die = field.luck.bag.attack(self.swing, field.spend)
            field.bodies[self._who].strike(field.luck.damage(die, attacks))
            return
        for among in self._one_at_a_time(field, attacks):
            self.roll_one(field, among)

    def land_average(self, field: Field, hits: Wholes) -> None:
        body, each = field.bodies[self._who], hits.dtype.type(self.swing.average)
        for landing in [hits] if self.sums else self._one_at_a_time(field, hits):
            field.spend(1)
            damage = np.multiply(landing, each)
            body.strike(damage, self._endures(field, damage))

    def _one_at_a_time(self, field: Field, attacks: Wholes) -> Iterator[Mask]:
        body, most = field.bodies[self._who], int(attacks.max())
        limits.ROUND_STEPS.check(min(most, int(body.count.max())))  # refuse now what is sure to pass the limit
        for made in range(most):
            among = (attacks > made) & body.standing
            if not among.any():
                return
            yield among

    def _endures(self, field: Field, damage: Wholes) -> Mask | None:
        if self._fortitude is None:
            return None
        return field.luck.d20(field.size) + self._fortitude >= fortitude_dc(damage)
