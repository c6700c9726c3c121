"""A monster's options as its turn starts, and each trait that the engine does not apply, when it counts."""

import re

from hordekeeper.bestiary import layout
from hordekeeper.bestiary.reminders import MULTIATTACK, features_of, figures_named, spells_cast_by
from hordekeeper.bestiary.statblock import Feature, Moment
from hordekeeper.fight import events
from hordekeeper.fight.events import Toll
from hordekeeper.fight.hooks import Rule
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.members import FEW
from hordekeeper.fight.model.volleys import attackers_in
from hordekeeper.fight.monsters.features import passage_of
from hordekeeper.fight.monsters.options import options, spell_options, spent_options
from hordekeeper.fight.step import Step
from hordekeeper.rules.vocabulary import DAMAGE_TYPES

_TYPES = re.compile(rf"\b({'|'.join(DAMAGE_TYPES)})\b")
_PLAIN_HIT = re.compile(r"Hit:[^.,]*damage\.?\s*$")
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
    spells = tuple(known.name for known in spells_cast_by(one.block, feature))
    step.tell(events.FeatureReminder(one.id, feature.name, text, usable=usable, spells=spells))


def _remind_in_turn(step: Step, who: int, moment: Moment) -> None:
    """A hidden monster's aura touches nobody yet."""
    one = step.fight[who]
    if not isinstance(one, Character) and one.standing and not one.hidden:
        for feature, text in _due(one, moment):
            _tell(step, one, feature, text)


def _turn_starts(step: Step, who: int) -> None:
    _remind_in_turn(step, who, "turn start")
    one = step.fight[who]
    if step.fight.turns.current != who or isinstance(one, Character) or not one.can_act or not _is_individual(one):
        return
    if choices := (*options(one, "action", "bonus action"), *spell_options(one), *spent_options(one)):
        step.tell(events.TurnOptions(who, choices))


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
        if _is_individual(one) and not _from_a_save(step, toll):
            due += _due(one, "is attacked")
    for feature, text in due:
        _tell(step, one, feature, text)


def _from_a_save(step: Step, toll: Toll) -> bool:
    """Whether the damage came with a saving throw, and so from no attack."""
    for event in step.events:
        if isinstance(event, events.ResistanceUsed) or (
            isinstance(event, events.AreaResolved) and toll in event.tolls()
        ):
            return True
    return False


def _after_volley(step: Step, volley: events.Attacked) -> None:
    one = step.fight.roster.get(volley.attacker)
    if volley.amended or not one or isinstance(one, Character):
        return
    for feature, text in _due(one, "attacks"):
        _tell(step, one, feature, text)
    told = {event.feature for event in step.events if isinstance(event, events.FeatureUsed)}
    landed = {group.attack.name for group in volley.groups if group.hits}
    made_several = sum(group.rolls.count for group in volley.groups) > attackers_in(volley.groups)
    for feature in features_of(one.block):
        passage = passage_of(one.block, feature)
        is_doubtful_routine = made_several and feature.name == MULTIATTACK and passage and passage.unused
        has_landed = feature.name in landed - told and feature.section != "legendary action"
        text = passage.text if passage else feature.reminder
        adds_nothing = passage and not passage.unused and _PLAIN_HIT.search(text)
        if text and not adds_nothing and (has_landed or is_doubtful_routine):
            step.tell(events.FeatureReminder(one.id, feature.name, text, passage.unused if passage else ()))


RULE = Rule(
    "Reminders of traits",
    lambda fight: False,
    turn_starts=_turn_starts,
    turn_ends=lambda step, who: _remind_in_turn(step, who, "turn end"),
    after_damage=_after_damage,
    after_volley=_after_volley,
)
