"""The forecast's tactics played on the real engine, one action at a time."""

from msgspec.structs import replace

from hordekeeper import Table
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.hit_points import DealDamage
from hordekeeper.fight.actions.turns import NextTurn
from hordekeeper.fight.engine import apply
from hordekeeper.fight.mechanics.zones import CreateZone
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.records import Area, RollOptions
from hordekeeper.fight.resolving.areas import AreaTarget, Cast
from hordekeeper.fight.resolving.targeting import default_targets, situation
from hordekeeper.forecast.areas import disables, hurts
from hordekeeper.rules.successes import d20, needed_to_hit


def set_up(*lines):
    with Table.scratch(seed=0) as table:
        table.run("\n".join(lines))
        return table.fight


def with_bell(*lines):
    """Set up with a fallen character who acts last. Nobody attacks them, and their turn marks the end of a round."""
    return set_up(*lines, "pc Bell hp 1 init -100", "set Bell hp 0")


class Game:
    def __init__(self, fight, roller):
        """The fight must have its bell."""
        self.fight, self.roller = fight, roller
        self.spells = {
            one.id: [cast.spell for cast in one.casts for _ in range(cast.times)] for one in fight.characters
        }
        self.party = [one.id for one in fight.characters if one.standing]

    @property
    def hp(self):
        return sum(self.fight[who].hp for who in self.party)

    @property
    def foes(self):
        return sum(getattr(one, "count", 1) for one in self.fight.foes)

    @property
    def won(self):
        return self.hp > 0 and not self.foes and not self.fight.waves

    def rounds(self, most):
        """Play a round at a time, until a side has won."""
        for number in range(1, most + 1):
            while (one := self.next_turn()).name != "Bell":
                self.take_turn(one)
            yield number
            if self.won or not self.hp:
                return

    def do(self, action):
        self.fight, _ = apply(self.fight, action, self.roller)

    def next_turn(self):
        self.do(NextTurn())
        return self.fight.acting

    def take_turn(self, one):
        if not isinstance(one, Character):
            for who in [part.id for part in self.fight.with_detachments(one.id)]:
                part = self.fight[who]
                if part.standing and not part.incapacitated and default_targets(self.fight, part):
                    self.do(MakeAttack(part))
        elif not one.incapacitated and not self.cast(one):
            for _ in range(one.attacks):
                self.attack(one)

    def hordes(self):
        hostile = [horde for horde in self.fight.hordes if horde.standing and not horde.ally]
        return sorted(hostile, key=lambda horde: horde.id != self.fight.focus)

    def cast(self, caster):
        for spell in self.spells[caster.id]:
            for horde in (horde for horde in self.hordes() if hurts(spell, horde) or disables(spell, horde)):
                self.spells[caster.id].remove(spell)
                area = Area(spell, self.fight.caught_by(spell), caster.dc)
                # Those removed never return in a forecast, so only a zone has a caster to end with.
                zone = CreateZone(replace(area, caster=caster.id), horde)
                self.do(zone if spell.lingers else Cast(area, (AreaTarget(horde.id),)))
                return True
        return False

    def attack(self, one):
        for target in (self.hordes() or self.fight.foes)[:1]:
            how = situation(one, target, RollOptions(), melee=one.attack.reach != "ranged")
            roll, damage = d20(how.mode, self.roller), one.attack.damage.plus(how.damage_bonus)
            if roll >= needed_to_hit(target.ac, one.attack.bonus + how.attack_bonus):
                self.do(DealDamage(target, (damage.critical if roll == 20 or how.all_critical else damage,)))
