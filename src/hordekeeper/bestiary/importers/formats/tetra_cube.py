"""Tetra-cube's `.monster` files, which store the form's settings and leave the figures to be computed."""

import re

from hordekeeper.bestiary.importers.formats.fields import by_ability, senses_line, skills_line, speed_line
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.challenge import proficiency
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import ability_named, modifier
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LAIR, LEGENDARY, MYTHIC, REACTIONS, TRAITS
from hordekeeper.rules.vocabulary import ABILITIES, Ability

_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
_LIGHT = {"none": 10, "mage armor": 10, "padded armor": 11, "leather armor": 11, "studded leather": 12}
_MEDIUM = {"hide armor": 12, "chain shirt": 13, "scale mail": 14, "breastplate": 14, "half plate": 15}
_HEAVY = {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18}
_LISTS = {"abilities": TRAITS, "actions": ACTIONS, "bonusActions": BONUS_ACTIONS, "reactions": REACTIONS}
# The form keeps these lists even while their boxes are unticked.
_SWITCHED = {"isLegendary": ("legendaries", LEGENDARY), "isMythic": ("mythics", MYTHIC), "isLair": ("lairs", LAIR)}
_SHORTHAND = re.compile(
    r"\[(?:(?P<name>MONS?)|(?P<ability>STR|DEX|CON|INT|WIS|CHA)? ?(?P<kind>ATK|SAVE|[0-9]{0,3}D[0-9]{1,3})?"
    r" ?(?P<extra>[+-] ?[0-9]{1,3})?)\]",
    re.IGNORECASE | re.ASCII,
)


def recognises(creature: Node) -> bool:
    return "strPoints" in creature or "armorName" in creature


def draft(creature: Node) -> Draft:
    scores = by_ability(Node({ability: creature[f"{ability}Points"].value for ability in ABILITIES}))
    custom = creature["cr"].text == "*"
    own_bonus = creature["customProf"].number if custom else None
    bonus = own_bonus or proficiency(creature["cr"].text)
    trained = {ability_named(save.label) for save in creature["sthrows"]}
    skills = {skill.label.lower(): _skill(skill, scores, bonus) for skill in creature["skills"]}
    made = Draft(
        name=creature["name"].text,
        size=creature["size"].text,
        type=creature["type"].text,
        ac=_armor_class(creature, modifier(scores.get("dex", 10))),
        hp=_hit_points(creature, modifier(scores.get("con", 10))),
        cr=creature["customCr" if custom else "cr"].text,
        scores=scores,
        saves={ability: modifier(score) + bonus for ability, score in scores.items() if ability in trained},
        speed=_speed(creature),
        senses=senses_line(creature, 10 + skills.get("perception", modifier(scores.get("wis", 10)))),
        skills=skills_line(Node(skills)),
        immunities=_defence(creature, "i"),
        resistances=_defence(creature, "r"),
        vulnerabilities=_defence(creature, "v"),
        condition_immunities=creature["conditions"].listing,
    )
    if creature["isLegendary"]:
        made.add(LEGENDARY, "", creature["legendariesDescription"].text)
    for key, section in [*_LISTS.items(), *(pair for switch, pair in _SWITCHED.items() if creature[switch])]:
        for entry in creature[key]:
            text = _SHORTHAND.sub(lambda found: _spelled_out(found, made, bonus), entry["desc"].text)
            made.add(section, entry["name"].text, text)
    return made


def _skill(skill: Node, scores: dict[Ability, int], proficiency_bonus: int) -> int:
    ability = ability_named(skill["stat"].text)
    is_expert = bool(skill["note"])
    trained = 2 * proficiency_bonus if is_expert else proficiency_bonus
    return trained + (modifier(scores.get(ability, 10)) if ability else 0)


def _speed(creature: Node) -> str:
    if creature["customSpeed"]:
        return creature["speedDesc"].text
    others = {mode: creature[f"{mode}Speed"].value for mode in ("burrow", "climb", "fly", "swim")}
    return speed_line(Node({"walk": creature["speed"].value, "hover": creature["hover"].value, **others}))


def _armor_class(creature: Node, dexterity: int) -> str:
    armor = creature["armorName"].text
    known = {
        **{name: base + dexterity for name, base in _LIGHT.items()},
        **{name: base + min(2, dexterity) for name, base in _MEDIUM.items()},
        **_HEAVY,
        "natural armor": 10 + dexterity + (creature["natArmorBonus"].number or 0),
    }
    if armor == "other":
        return creature["otherArmorDesc"].text
    ac = next((ac for name, ac in known.items() if name.split(" armor")[0] == armor.split(" armor")[0]), None)
    return armor if ac is None else str(ac + (creature["shieldBonus"].number or 0))


def _hit_points(creature: Node, constitution: int) -> str:
    dice, sides = creature["hitDice"].number, _HIT_DIE.get(creature["size"].text.lower())
    if creature["customHP"]:
        return creature["hpText"].text
    return f"{dice}d{sides}{dice * constitution:+}" if dice and sides else ""


def _defence(creature: Node, kind: str) -> str:
    entries = [*creature["damagetypes"], *creature["specialdamage"]]
    return "; ".join(entry.label for entry in entries if entry["type"].text == kind)


def _spelled_out(found: re.Match[str], made: Draft, proficiency_bonus: int) -> str:
    """The generator's shorthand: `[MON]`, `[STR ATK]`, `[DEX 2D6]`, `[WIS SAVE]`."""
    if found["name"]:
        return made.name[:100].lower() + found["name"][3:].lower()
    ability, kind = ability_named(found["ability"] or ""), (found["kind"] or "").lower()
    bonus = (modifier(made.scores.get(ability, 10)) if ability else 0) + (Node(found["extra"]).number or 0)
    if "d" in kind:
        return f"{kind}{bonus:+}" if bonus else kind
    if not ability:
        return found[0]
    if kind == "save":
        return str(8 + proficiency_bonus + bonus)
    return f"{bonus + (proficiency_bonus if kind else 0):+}"
