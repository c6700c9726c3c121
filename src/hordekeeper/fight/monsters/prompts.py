"""A monster's options as its turn starts, and each trait that the engine does not apply, when it counts."""

import re

from hordekeeper.bestiary import layout
from hordekeeper.bestiary.reminders import features_of, figures_named
from hordekeeper.bestiary.statblock import Feature, Moment
from hordekeeper.fight import events
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.monsters.features import passage_of
from hordekeeper.fight.monsters.options import options, spell_options, spent_options
from hordekeeper.fight.step import Step
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_TYPES = re.compile(rf"\b({'|'.join(DAMAGE_TYPES)})\b")
_WHILE_BLOODIED = re.compile(r"\b(if|while) (it is )?bloodied\b")


def _is_individual(one: Horde | Monster) -> bool:
    return isinstance(one, Monster) or (one.members is not None and one.count <= FEW)


def _is_bloodied(one: Horde | Monster) -> bool:
    if isinstance(one, Monster):
        return one.hp * 2 <= one.block.hp
    return one.members is None or any(member.hp * 2 <= one.block.hp for member in one.members)


def _due(one: Horde | Monster, moment: Moment) -> list[tuple[Feature, str]]:
    """Each feature with its text."""
    due = []
    for feature in one.block.features:
        if feature.moment != moment or not uses.is_ready(one, feature):
            continue
        text = layout.describe(one.block, feature)
        unable = feature.section != "trait" and not one.can_act
        if not unable and (_is_bloodied(one) or not _WHILE_BLOODIED.search(text.lower())):
            due.append((feature, text))
    return due


def _tell(step: Step, one: Horde | Monster, feature: Feature, text: str) -> None:
    usable = bool(figures_named(one.block, feature.name) or uses.of_feature(one, feature))
    step.tell(events.FeatureReminder(one.id, feature.name, text, usable=usable))


def _in_the_fight(one: Combatant | None) -> Horde | Monster | None:
    return None if not one or isinstance(one, Character) or one.hidden or not one.standing else one


def _turn_starts(step: Step, who: int) -> None:
    if not (one := _in_the_fight(step.fight[who])):
        return
    for feature, text in _due(one, "turn start"):
        _tell(step, one, feature, text)
    if step.fight.turns.current == who and one.can_act and _is_individual(one):
        choices = (*options(one, "action", "bonus action"), *spell_options(one), *spent_options(one))
        if choices:
            step.tell(events.TurnOptions(who, choices))


def _turn_ends(step: Step, who: int) -> None:
    if one := _in_the_fight(step.fight[who]):
        for feature, text in _due(one, "turn end"):
            _tell(step, one, feature, text)


def _after_damage(step: Step, toll: Toll) -> None:
    one = step.fight.roster.get(toll.who)
    if not one or isinstance(one, Character):
        return
    due = _due(one, "drops") if toll.slain else []
    if one.standing:
        types = {*toll.types, *(kind for taken, _ in toll.taken for _, kind in taken.hit.amounts)}
        for feature, text in _due(one, "takes damage"):
            named = set(_TYPES.findall(text.lower()))
            if not named or named & types or None in types:
                due.append((feature, text))
        if _is_individual(one) and not _from_an_area(step, toll):
            due += _due(one, "is attacked")
    for feature, text in due:
        _tell(step, one, feature, text)


def _from_an_area(step: Step, toll: Toll) -> bool:
    areas = (event for event in step.events if isinstance(event, events.AreaResolved | events.ResistanceUsed))
    return any(isinstance(event, events.ResistanceUsed) or toll in event.tolls() for event in areas)


def _after_volley(step: Step, volley: events.Attacked) -> None:
    one = step.fight.roster.get(volley.attacker)
    if volley.amended or not one or isinstance(one, Character):
        return
    for feature, text in _due(one, "attacks"):
        _tell(step, one, feature, text)
    told = {event.feature for event in step.events if isinstance(event, events.FeatureUsed)}
    landed = {group.attack.name for group in volley.groups if group.hits}
    for feature in features_of(one.block):
        if feature.name in landed - told and feature.section != "legendary action":
            passage = passage_of(one.block, feature)
            if text := (passage.text if passage else feature.reminder):
                step.tell(events.FeatureReminder(one.id, feature.name, text, passage.unused if passage else ()))


RULE = Rule(
    "Reminders of traits",
    lambda fight: False,
    turn_starts=_turn_starts,
    turn_ends=_turn_ends,
    after_damage=_after_damage,
    after_volley=_after_volley,
)
