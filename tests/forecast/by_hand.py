"""The forecast's tactics played on the real engine, one action at a time.

It takes the simulator's plans, which say whom to attack and what to cast. The engine settles all that follows from
them, and this rolls the dice that the players would.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from forecast.players import Players
from msgspec.structs import replace

from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.counts import Return
from hordekeeper.fight.actions.effects import AddEffects
from hordekeeper.fight.actions.hit_points import DealDamage, Heal
from hordekeeper.fight.hooks import fight_over
from hordekeeper.fight.mechanics import concentration
from hordekeeper.fight.mechanics.dying import DeathSave
from hordekeeper.fight.mechanics.zones import CreateZone
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.monsters import spending
from hordekeeper.fight.resolving.attack_profile import attack_profile
from hordekeeper.fight.resolving.targeting import AttackTarget, is_melee, routine, spread
from hordekeeper.fight.set_pieces.morale import CheckMorale
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.fight.spells.profile import effect_names, is_untouched
from hordekeeper.fight.turns import rounds
from hordekeeper.fight.turns.initiative import Reorder, rollers, take_place
from hordekeeper.forecast.simulator.initiative import among_monsters
from hordekeeper.forecast.tactics.options import ACTION_SURGE, Cost
from hordekeeper.forecast.tactics.sides import headcount, held_by_spells, is_bystander
from hordekeeper.forecast.tactics.targeting import Tactics, as_they_stand
from hordekeeper.forecast.tactics.values import against_singles
from hordekeeper.rules.effects import SHIELDED
from hordekeeper.rules.successes import d20


class Call(NamedTuple):
    """An action that calls one of the engine's own functions."""

    function: object
    arguments: tuple = ()

    def play(self, step):
        self.function(step, *self.arguments)


def take_up_initiative(step):
    step.change(turns=replace(step.fight.turns, running=True))
    rolling = sorted(rollers(step.fight), key=among_monsters)
    for one in rolling:
        take_place(step, one.id)
    for first, second in pairwise(step.fight[one.id] for one in rolling):  # the GM settles the ties
        if first.initiative == second.initiative:
            Reorder(second.id, "after", first.id).play(step)


def start_turn(step, who):
    step.change(turns=replace(step.fight.turns, current=who))
    rounds.start_turn(step, who)


def counted_by_the_engine(one, option):
    """The uses that casting this spell or making this attack spends by itself."""
    if option.area and option.times == 1:
        spell = option.area.spell
        limit = uses.of_spell(one, spell, spell.level) if spell.is_spell or spell.only_types else None
        return [limit.name] if limit else []
    is_own_attack = option.attack and not isinstance(one, Character) and option.attack in one.block.attacks
    return [cost.name for cost in option.costs] if is_own_attack and option.timing != "legendary action" else []


class Game(Players):
    def __init__(self, fight, roller, morale=False):
        """The fight is as the forecast prepared it."""
        super().__init__(fight, roller, morale)
        self.tactics = Tactics.of(fight, morale=morale)
        self.spent = Counter()
        """The class features that the engine does not count."""
        self.turned = Counter()
        """Of each horde, those whom the engine has removed with nobody concentrating."""

    @property
    def hp(self):
        return sum(one.hp for one in self.fight.characters)

    @property
    def foes(self):
        return sum(headcount(one) for one in self.fight.foes)

    @property
    def won(self):
        return fight_over(self.fight) == "won"

    def rounds(self, most):
        """Play a round at a time, until the fight is over."""
        self.do(Call(take_up_initiative))
        for number in range(1, most + 1):
            self.do(Call(rounds.start_round))
            for event in self.tactics.staging.events:
                self.tactics = self.tactics.after(event) if event.round == number else self.tactics
            self.shaken.clear()
            for who in self.fight.turns.order:
                if not self.fight.set_piece.decided_by:
                    self.take_turn(who)
            if not self.foes and not self.fight.set_piece.decided_by and fight_over(self.fight) != "lost":
                self.face_those_set_aside()
            self.do(Call(rounds.end_round))
            yield number
            if fight_over(self.fight):
                return

    def face_those_set_aside(self):
        for horde in (horde for horde in self.fight.hordes if not horde.ally):
            for caster in held_by_spells(self.fight[horde.id]):
                self.do(concentration.StopConcentrating((Ref(caster),)))
            if turned := self.turned.pop(horde.id, 0):
                self.do(Return(self.fight[horde.id], turned))

    def take_turn(self, who):
        self.do(Call(start_turn, (who,)))
        one = self.fight[who]
        if isinstance(one, Character) and self.tactics.has_healer and not (one.standing or one.stable or one.dead):
            roll = d20("flat", self.roller)
            if roll < 20 or fight_over(self.fight) != "lost":
                self.do(DeathSave(one, roll))
        self.let_go_of_an_idle_spell(who)
        for part in self.fight.with_detachments(who):
            if self.can_act(part.id):
                self.act(part.id)
        self.do(Call(rounds.end_turn, (who,)))
        for legend in self.fight.npcs:
            is_due = legend.ally != one.ally and self.fight[who].standing and not is_bystander(one)
            if is_due and self.can_act(legend.id):
                self.choose(legend.id, "legendary action")
        for horde in sorted(self.shaken) if self.morale else ():
            if self.fight.strength(horde):
                self.do(CheckMorale((horde,)))
        self.shaken.clear()

    def can_act(self, who):
        one = self.fight[who]
        return one.standing and not one.incapacitated and not is_bystander(one)

    def let_go_of_an_idle_spell(self, who):
        held = concentration.held_by(self.fight, Ref(who))
        bearers = [target.who for zone in held.zones for target in zone.covers] + [ref.id for ref, _ in held.effects]
        is_idle = not held.removed and not any(self.fight[each].standing for each in bearers)
        if is_idle and concentration.concentration_of(self.fight, Ref(who)):
            self.do(concentration.StopConcentrating((Ref(who),)))

    def act(self, who):
        healed = self.heal(who)
        if healed and healed.takes_action:
            return
        if not (healed and healed.is_spell):
            self.choose(who, "bonus action")
            if self.choose(who, "action"):
                return
        one, self.has_hit = self.fight[who], False
        if isinstance(one, Horde):
            self.volley(one)
            return
        usual = [(one.attack, one.attacks)] if isinstance(one, Character) else routine(one)
        self.attack(who, usual, self.foes_of(who))
        if ACTION_SURGE in self.tactics.repertoires[who].uses and self.pay(who, [Cost(ACTION_SURGE)]):
            self.attack(who, usual, self.foes_of(who))

    def foes_of(self, who):
        return [each for line in self.tactics.lines(self.tactics.fight[who]) for each in line]

    def standing(self, ids):
        return [self.fight[who] for who in ids if who in self.fight.roster and self.fight[who].standing]

    def can_pay(self, who, costs):
        one, limits = self.fight[who], uses.limits(self.fight[who])
        own = self.tactics.repertoires[who].uses
        return all(
            (uses.left(one, limits[name]) if name in limits else own[name].left - self.spent[who, name]) >= amount
            for name, amount in costs
        )

    def pay(self, who, costs):
        if not self.can_pay(who, costs):
            return False
        for name, amount in costs:
            if limit := uses.limits(self.fight[who]).get(name):
                self.do(Call(spending.take, (Ref(who), limit, amount)))
            self.spent[who, name] += amount
        return True

    def heal(self, who):
        ways, used = self.tactics.repertoires[who].healing, None
        dying = [one for one in self.fight.characters if not one.standing and not one.dead]
        for way in ways:
            healer = self.fight[who]
            targets = dying[:1]
            if way.on_self:
                targets = [healer] if healer.hp <= healer.max_hp // 2 else []
            if targets and (way.on_self or not used) and self.pay(who, way.costs):
                self.do(Heal((Ref(targets[0].id),), way.dice))
                used = used or way
        return used

    def choose(self, who, timing):
        for option, targets, at_least, _ in self.tactics.choices(self.tactics.fight[who], timing):
            if sum(headcount(one) for one in self.open_to(option, targets)) < at_least:
                continue
            if option is None:
                return False
            is_busy = option.area and option.area.spell.concentration and self.fight[who].has("concentrating")
            if not is_busy and self.can_pay(who, option.costs):
                self.use(who, option, targets)
                return True
        return False

    def open_to(self, option, targets):
        spell = option and option.area and option.area.spell
        standing = self.standing(targets)
        if not spell or spell.damage or not effect_names(spell):
            return standing
        return [
            one
            for one in standing
            if isinstance(one, Horde) or not (one.incapacitated or one.has(effect_names(spell)[0]))
        ]

    def use(self, who, option, targets):
        one = self.fight[who]
        self.pay(who, [cost for cost in option.costs if cost.name not in counted_by_the_engine(one, option)])
        if option.attack:
            self.has_hit = True
            self.attack(who, [(option.attack, option.times)], targets if one.ally else self.foes_of(who))
            return
        area = option.area_by(who)
        if not isinstance(self.tactics.fight[targets[0]], Horde):
            area = against_singles(area)
            if area.spell.shape and not one.ally:
                targets, starts = as_they_stand(targets, self.fight.round + self.tactics.priorities.index(who))
                start = self.roller.d(starts) - 1
                targets = targets[start:] + targets[:start]
            others = (other for group in self.tactics.enemies(one) for other in group.members)
            targets = dict.fromkeys((*targets, *(other.id for other in others if not isinstance(other, Horde))))
        for _ in range(option.times):
            caught = [each for each in self.open_to(option, targets) if not is_untouched(area.spell, each)]
            named = tuple(self.caught(area, each) for each in caught[: area.caught])
            if option.times > 1:
                self.do(DealDamage(tuple(target.ref for target in named), (area.spell.damage,)))
            else:
                self.do(CreateZone(area, named) if area.spell.lingers else Cast(area, named))
            if area.spell.removes and not area.spell.concentration:
                self.turned.update({each.id: self.fight[each.id].removed - each.removed for each in caught})

    def volley(self, horde):
        line = next(
            (line for ids in self.tactics.lines(self.tactics.fight[horde.id]) if (line := self.standing(ids))), None
        )
        if line:
            targets = tuple(AttackTarget(one.id) for one in line) if horde.ally else ()
            for target, _ in spread(self.fight, horde, horde.count, targets, melee=is_melee(routine(horde))):
                self.raise_shield(target.target)
            self.do(MakeAttack(horde, targets=targets))

    def attack(self, who, attacks, foes):
        for attack, times in attacks:
            for _ in range(times):
                for target in self.standing(foes)[:1]:
                    self.raise_shield(target.id)
                    if isinstance(self.fight[who], Character):
                        self.roll_attack(self.fight[who], attack, self.fight[target.id])
                    else:
                        aim = (AttackTarget(target.id),)
                        self.do(MakeAttack(self.fight[who], targets=aim, routine=((attack, 1),), own_turn=False))

    def roll_attack(self, one, attack, target):
        profile = attack_profile(one, target, attack, self.fight.settings, RollOptions(applies=("ally",)))
        roll, damage = d20(profile.mode, self.roller), profile.attack.damage
        if roll < profile.needed:
            return
        if not self.has_hit:
            smite = next(
                (each for each in self.tactics.repertoires[one.id].smites if self.pay(one.id, each.costs)), None
            )
            for extra in filter(None, (profile.once_a_turn, smite and smite.damage)):
                damage = damage.with_extra(extra)
        self.has_hit = True
        self.do(DealDamage((Ref(target.id),), (damage.critical if roll == 20 or profile.all_critical else damage,)))

    def raise_shield(self, who):
        one = self.fight[who]
        is_open = not isinstance(one, Horde) and not one.incapacitated and not one.has(SHIELDED)
        if is_open and any(self.pay(who, costs) for costs in self.tactics.repertoires[who].shields):
            self.do(AddEffects(((Ref(who), Effect(SHIELDED)),)))
