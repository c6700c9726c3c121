"""Foundry VTT actors of the dnd5e system, versions 2 to 5."""

import re

from hordekeeper.bestiary.importers.formats.fields import senses_line, skills_line, speed_line
from hordekeeper.bestiary.importers.formats.foundry.actor import Actor, system_of
from hordekeeper.bestiary.importers.formats.foundry.enrichers import written_out
from hordekeeper.bestiary.importers.formats.foundry.item import PROPERTIES, Item
from hordekeeper.bestiary.importers.formats.foundry.spells import add_spells
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader import figures
from hordekeeper.bestiary.reader.actions.attacks import read_attack
from hordekeeper.bestiary.reader.actions.saves import read_rider
from hordekeeper.bestiary.reader.doubts import doubts_about
from hordekeeper.bestiary.reader.draft import PASSAGES, Draft
from hordekeeper.bestiary.reader.markup import plain, quoted
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, MYTHIC, REACTIONS, TRAITS
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.bestiary.wording import attack_text, defences_text, recharge_note, save_action_text
from hordekeeper.errors import MalformedError
from hordekeeper.rules.defences import Defence
from hordekeeper.rules.vocabulary import WEAPON_TYPES

NAME = "Foundry VTT"

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_USUAL_RECHARGE = 6  # what Foundry takes where the item gives none
_DAILY = ("day", "lr", "sr", "dawn")
_UNTYPED = re.compile(r"d[0-9]+(?: [+-] [0-9]+)? damage(?! of| Hit Points)")
_SECTIONS = {
    "action": ACTIONS,
    "attack": ACTIONS,
    "bonus": BONUS_ACTIONS,
    "reaction": REACTIONS,
    "legendary": LEGENDARY,
    "mythic": MYTHIC,
    "lair": LAIR,
}


def recognises(document: Node) -> bool:
    return "abilities" in system_of(document) and "attributes" in system_of(document)


def draft(document: Node) -> Draft:
    if document["type"].text == "character":
        raise MalformedError("It is a player character, and only monsters are imported.")
    actor = Actor(document)
    system, kind = actor.system, actor.system["details.type"]
    made = Draft(
        name=actor.name,
        size=_SIZES.get(size := system["traits.size"].text, size),
        type=kind["custom"].text if kind["value"].text == "custom" else kind["value"].text or kind.text,
        hp=system.first("attributes.hp.max", "attributes.hp.value", "attributes.hp.formula").text,
        cr=system["details.cr"].text,
        scores=actor.scores,
        speed=speed_line(system["attributes.movement"]),
        senses=senses_line(system.first("attributes.senses.ranges", "attributes.senses"), 10 + actor.skill("prc")),
        skills=skills_line(Node(actor.trained_skills())),
        immunities=_defence(system["traits.di"]),
        resistances=_defence(system["traits.dr"]),
        vulnerabilities=_defence(system["traits.dv"]),
        condition_immunities=f"{system['traits.ci.value'].listing}; {system['traits.ci.custom'].text}",
        legendary_actions=system["resources.legact.max"].number or None,
    )
    with doubts_about("Armor Class", made.doubts):
        made.ac = Node(actor.armor_class()).text
    with doubts_about("Initiative", made.doubts):
        made.initiative = actor.initiative()
    with doubts_about("Saving Throws", made.doubts):
        made.saves = {ability: actor.save(ability) for ability in actor.scores}
    made.doubts += _effects_left_out(document)
    features = [each for each in actor.items if each["type"].text in ("weapon", "feat")]
    PASSAGES.check(len(features))
    for feature in features:
        _add(Item(feature, actor), made)
    add_spells(actor, made)
    return made


def _defence(trait: Node) -> str:
    types = [each.text for each in trait["value"]]
    bypasses = [each.text for each in trait["bypasses"]]
    if "physical" in types:  # before bypasses, this stood for nonmagical weapons
        types, bypasses = [*(kind for kind in types if kind != "physical"), *WEAPON_TYPES], ["mgc", *bypasses]
    physical = tuple(kind for kind in WEAPON_TYPES if kind in types)
    unless = tuple(quality for key, quality in PROPERTIES.items() if key in bypasses)
    clauses = [kind for kind in types if kind not in physical]
    return "; ".join([*clauses, defences_text((Defence(physical, unless),)) if physical else "", trait["custom"].text])


def _effects_left_out(document: Node) -> list[str]:
    return [
        f"The active effect {quoted(effect.first('name', 'label').text)} is not applied to the figures."
        for effect in document["effects"]
        if effect["changes"] and not effect["disabled"]
    ]


def _add(item: Item, made: Draft) -> None:
    activations = (each["activation.type"].text for each in item.activities.values())
    section = next((_SECTIONS[each] for each in activations if each in _SECTIONS), TRAITS)
    if item.name.lower().startswith("multiattack") or (item.activity("attack") and section == TRAITS):
        section = ACTIONS
    elif "trait" in item.properties:
        section = TRAITS
    text = plain(written_out(item.system["description.value"].text, item))
    with doubts_about(figures.line(item.name[:60]), made.doubts) as doubts:
        if item.activity("attack"):
            text = _with_attack(text, item.usual_attack, doubts)
        elif section != TRAITS and (save := item.activity("save")) and "DC" not in text and not read_rider(text, []):
            action = item.save_action(save)
            text = f"{save_action_text(action)}\n{text}" if action else text
        if section != TRAITS and _UNTYPED.search(text) and item.deals_untyped_damage():
            doubts.append("Foundry gives its damage no type, so it meets no defence")
    made.add(section, item.name + (_recharge(item) or _uses(item)), text)


def _with_attack(text: str, rolled: Attack, doubts: list[str]) -> str:
    """A description that spells the attack out stands, since only it tells riders from damage."""
    unread: list[str] = []
    printed = read_attack(rolled.name, text, unread)
    if not printed or (unread and not printed.damage.parts):
        return f"{attack_text(rolled)}\n{text}"
    if printed.bonus != rolled.bonus:
        doubts.append(f"its text gives {printed.bonus:+} to hit, which is used, but Foundry rolls {rolled.bonus:+}")
    for own, derived in zip(printed.damage.parts[:1], rolled.damage.parts, strict=False):
        if own.dice.average != derived.dice.average:
            doubts.append(f"its text gives {own.dice} damage, which is used, but Foundry rolls {derived.dice}")
    return text


def _recharge(item: Item) -> str:
    if "recharge" in item.name.lower():
        return ""
    for holder in (item.system, *item.activities.values()):
        for recovery in holder["uses.recovery"]:
            if recovery["period"].text == "recharge":
                return recharge_note(recovery["formula"].number or _USUAL_RECHARGE)
    return recharge_note(item.system["recharge.value"].number)


def _uses(item: Item) -> str:
    """The note on uses a day or on a legendary action's cost, which a printed name would have."""
    if "(" in item.name:
        return ""
    for holder in (item.system, *item.activities.values()):
        uses, activation = holder["uses"], holder["activation"]
        if (most := uses["max"].number) and (uses["recovery"].head["period"].text or uses["per"].text) in _DAILY:
            return f" ({most}/Day)"
        if activation["type"].text == "legendary" and (cost := activation.first("value", "cost").number or 1) > 1:
            return f" (Costs {cost} Actions)"
    return ""
