"""The engine, with players who roll each save that it asks for."""

from collections import Counter

from hordekeeper.fight import events
from hordekeeper.fight.engine import apply
from hordekeeper.fight.mechanics import concentration
from hordekeeper.fight.mechanics.repeated_saves import AnswerSave
from hordekeeper.fight.mechanics.zones import AnswerZoneSave
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import AreaTarget
from hordekeeper.fight.monsters.legendary_resistance import UseResistance
from hordekeeper.fight.monsters.riders import AnswerRider
from hordekeeper.fight.resolving.save_profile import save_profile
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.scheduled import scheduled_reader
from hordekeeper.rules.successes import d20

READER = scheduled_reader(Catalogue())


class Players:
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
