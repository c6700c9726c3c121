"""The forecast's tactics played on the real engine, one action at a time.

It takes the simulator's plans, which say whom to attack and what to cast. The engine settles all that follows from
them, and this rolls the dice that the players would.
"""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.actions import rounds
from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.effects import AddEffects
from hordekeeper.fight.actions.hit_points import DealDamage, Heal
from hordekeeper.fight.actions.initiative import rollers, take_place
from hordekeeper.fight.engine import apply
from hordekeeper.fight.hooks import fight_over
from hordekeeper.fight.mechanics import concentration
from hordekeeper.fight.mechanics.dying import DeathSave
from hordekeeper.fight.mechanics.repeated_saves import AnswerSave
from hordekeeper.fight.mechanics.zones import AnswerZoneSave, CreateZone
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.records import AreaTarget, RollOptions
from hordekeeper.fight.monsters import spending
from hordekeeper.fight.monsters.legendary_resistance import UseResistance
from hordekeeper.fight.monsters.riders import AnswerRider
from hordekeeper.fight.resolving.attack_profile import attack_profile
from hordekeeper.fight.resolving.save_profile import save_profile
from hordekeeper.fight.resolving.targeting import AttackTarget, is_melee, routine, spread
from hordekeeper.fight.set_pieces.morale import CheckMorale
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.fight.spells.profile import effect_names, is_untouched
from hordekeeper.forecast.tactics.options import ACTION_SURGE, Cost
from hordekeeper.forecast.tactics.plans import Tactics, as_they_stand
from hordekeeper.forecast.tactics.values import against_singles
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.scheduled import scheduled_reader
from hordekeeper.rules.effects import SHIELDED
from hordekeeper.rules.successes import d20

READER = scheduled_reader(Catalogue())


class Call(NamedTuple):
    """An action that calls one of the engine's own functions."""

    function: object
    arguments: tuple = ()

    def play(self, step):
        self.function(step, *self.arguments)


def take_up_initiative(step):
    step.change(turns=replace(step.fight.turns, running=True))
    for one in rollers(step.fight):
        take_place(step, one.id)


def start_turn(step, who):
    step.change(turns=replace(step.fight.turns, current=who))
    rounds.start_turn(step, who)


class Table:
    """The engine, with players who answer each question that it asks."""

    def __init__(self, fight, roller, morale):
        self.fight, self.roller, self.morale = fight, roller, morale
        self.shaken = set()

    def do(self, action):
        self.fight, outcome = apply(self.fight, action, self.roller, read=READER)
        for event in outcome.events:
            if isinstance(event, events.ResistanceOffered):
                self.do(UseResistance(Ref(event.who)))
        for event in outcome.events:
            for toll in event.tolls():
                self.keep_concentrating(toll)
        for event in outcome.events:
            self.answer(event, outcome)

    def keep_concentrating(self, toll):
        one = self.fight[toll.who]
        asked = isinstance(one, Character) and concentration.concentration_of(self.fight, Ref(one.id))
        if asked and not all(self.saves(one, "con", dc) for dc in Counter(toll.concentration).elements()):
            self.do(concentration.StopConcentrating((Ref(one.id),)))

    def answer(self, event, outcome):
        match event:
            case events.RiderDue(who=who):
                volley = next(each for each in outcome.events if isinstance(each, events.Attacked))
                for group in (
                    group for group in volley.groups if (group.target, group.attack.name) == (who, event.attack)
                ):
                    rider = group.attack.rider
                    for _ in range(group.hits):
                        if self.fight[who].standing:
                            saved = self.saves(self.fight[who], rider.ability, rider.dc)
                            self.do(AnswerRider(event.other, event.attack, rider, Ref(who), saved))
            case events.RepeatedSaveDue(who=who, save=save):
                if self.fight[who].has(event.effect) and self.saves(self.fight[who], save.ability, save.dc):
                    self.do(AnswerSave(Ref(who), "saved", effect=event.effect))
            case events.ZoneSaveDue(zone=zone, who=who) if self.fight[who].standing:
                self.do(AnswerZoneSave(zone, (self.caught(zone.area, self.fight[who]),)))
            case events.AtHalfStrength(who=who):
                self.shaken.add(who)
            case events.LeaderFell():
                self.shaken |= {horde.id for horde in self.fight.hordes if not horde.ally and not horde.parent}

    def saves(self, one, ability, dc, against=None):
        profile = save_profile(one, ability, dc, self.fight.settings, against=against)
        paladins = [other for other in self.fight.characters if other.hero and not other.incapacitated]
        near = [other for other in paladins if (other.id in self.fight.front) == (one.id in self.fight.front)]
        aura = max((other.hero.features.aura for other in near), default=0)
        return not profile.fails and d20(profile.mode, self.roller) + profile.bonus + aura >= dc

    def caught(self, area, one):
        if isinstance(one, Character) and area.spell.save:
            return AreaTarget(one.id, saved=self.saves(one, area.spell.save, area.dc, area.spell))
        return AreaTarget(one.id)


class Game(Table):
    def __init__(self, fight, roller, morale=False):
        """The fight is as the forecast prepared it."""
        super().__init__(fight, roller, morale)
        self.tactics = Tactics.of(fight, morale=morale)
        self.spent = Counter()
        """The class features that the engine does not count."""

    @property
    def hp(self):
        return sum(one.hp for one in self.fight.characters)

    @property
    def foes(self):
        return sum(getattr(one, "count", 1) for one in self.fight.foes)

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
            self.do(Call(rounds.end_round))
            yield number
            if fight_over(self.fight):
                return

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
            is_due = legend.ally != one.ally and self.fight[who].standing and not getattr(one, "bystander", False)
            if is_due and self.can_act(legend.id):
                self.choose(legend.id, "legendary action")
        for horde in sorted(self.shaken) if self.morale else ():
            if self.fight.strength(horde):
                self.do(CheckMorale((horde,)))
        self.shaken.clear()

    def can_act(self, who):
        one = self.fight[who]
        return one.standing and not one.incapacitated and not getattr(one, "bystander", False)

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
            targets = dying[:1] if not way.on_self else [healer] * (healer.hp <= healer.max_hp // 2)
            if targets and (way.on_self or not used) and self.pay(who, way.costs):
                self.do(Heal((Ref(targets[0].id),), way.dice))
                used = used or way
        return used

    def choose(self, who, timing):
        for option, targets, at_least, _ in self.tactics.choices(self.tactics.fight[who], timing):
            if sum(getattr(one, "count", 1) for one in self.open_to(option, targets)) < at_least:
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
        # The engine spends what a spell or a limited attack takes, and is told of the rest.
        by_engine = (option.area and (option.area.spell.is_spell or option.area.spell.only_types)) or (
            option.attack
            and option.attack in getattr(getattr(self.fight[who], "block", None), "attacks", ())
            and option.timing != "legendary action"
        )
        spell_limits = {
            limit.name
            for limit in [option.area and uses.of_spell(self.fight[who], option.area.spell, option.area.spell.level)]
            if limit
        }
        self.pay(
            who, [cost for cost in option.costs if not by_engine or (option.area and cost.name not in spell_limits)]
        )
        if option.attack:
            self.has_hit = True
            self.attack(who, [(option.attack, option.times)], targets if self.fight[who].ally else self.foes_of(who))
            return
        area = option.area_by(who)
        if isinstance(self.tactics.fight[targets[0]], Horde):
            caught = self.standing(targets)
        else:
            area = against_singles(area)
            if area.spell.shape and not self.fight[who].ally:
                targets = as_they_stand(targets, self.fight.round + who)
            others = [one.id for group in self.tactics.enemies(self.fight[who]) for one in group.members]
            singles = [
                one for one in self.open_to(option, dict.fromkeys((*targets, *others))) if not isinstance(one, Horde)
            ]
            caught = [one for one in singles if not is_untouched(area.spell, one)][: area.caught]
        if area.spell.lingers:
            self.do(CreateZone(area, tuple(self.caught(area, one) for one in caught)))
        elif option.times > 1:
            self.pay(who, [cost for cost in option.costs if cost.name in spell_limits])
            for _ in range(option.times):
                for target in self.standing(
                    [*targets, *(self.foes_of(who) if len(caught) and not isinstance(caught[0], Horde) else ())]
                )[:1]:
                    self.do(DealDamage((Ref(target.id),), (area.spell.damage,)))
        else:
            self.do(Cast(area, tuple(self.caught(area, one) for one in caught)))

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
