"""The effect that a monster's spell attack leaves when it hits. Its condition comes as any attack's does."""

from msgspec.structs import replace

from hordekeeper.bestiary import bundled
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import inflict
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.records import Area
from hordekeeper.fight.spells.profile import effects_of, spell_dc
from hordekeeper.fight.step import Step


def _after_volley(step: Step, volley: events.Attacked) -> None:
    caster = step.fight.roster.get(volley.attacker)
    if not caster or not uses.spellcasting(caster):
        return
    for group in volley.groups:
        spell, target = bundled.spells(step.fight.edition).get(group.attack.name), Ref(group.target, group.member)
        if not (group.hits and spell and spell.attack and spell.effect and bearers.find(step.fight, target)):
            continue
        if target.member or not isinstance(step.fight[target.id], Horde):
            area = Area(
                replace(spell, condition=None), 1, spell_dc(caster), caster=caster.id, caster_member=volley.member
            )
            inflict(step, [target], effects_of(step.fight, area, target.id), caster.id)


RULE = Rule("Effects of spell attacks", lambda fight: False, after_volley=_after_volley)
