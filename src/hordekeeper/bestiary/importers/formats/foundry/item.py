"""An actor's weapon or feature, and the attack or save that Foundry would roll for it."""

from functools import cached_property
from typing import Literal

from hordekeeper.bestiary.importers.bounds import PARTS
from hordekeeper.bestiary.importers.formats.foundry.actor import Actor, system_of
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.phrases import ability_named
from hordekeeper.bestiary.statblock import Attack, SaveAction
from hordekeeper.rules.areas import Shape, size_of
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import DAMAGE_TYPES, Quality

PROPERTIES: dict[str, Quality] = {"mgc": "magic", "sil": "silver", "ada": "adamantine"}
SHAPES: dict[str, Shape] = {
    **dict.fromkeys(("radius", "sphere", "cylinder", "circle", "emanation"), "radius"),
    **dict.fromkeys(("cube", "square"), "cube"),
    "cone": "cone",
    "line": "line",
    "wall": "wall",
}
# Foundry's key for a kind of attack, by whether it is ranged and whether it is a spell.
_ATTACK_KEYS = {(False, False): "mwak", (True, False): "rwak", (False, True): "msak", (True, True): "rsak"}


class Item:
    def __init__(self, document: Node, actor: Actor) -> None:
        self.actor = actor
        self.name = document["name"].text
        self.kind = document["type"].text
        self.system = system_of(document)
        self.activities = dict(self.system["activities"].items()) or _activities_before_4(self.system)
        self._first_of_kind: dict[str, Node] = {}
        parts = 0
        for activity in self.activities.values():
            self._first_of_kind.setdefault(activity["type"].text, activity)
            parts += 1 + len(list(activity["damage.parts"]))
        PARTS.check(parts)
        self.properties: set[str] = set()
        if listed := self.system["properties"]:
            self.properties = {each.text for each in listed} | {key for key, held in listed.items() if held}

    def activity(self, kind: str) -> Node:
        """The first activity of this kind."""
        return self._first_of_kind.get(kind, Node())

    @cached_property
    def usual_attack(self) -> Attack:
        return self.attack(self.activity("attack"))

    def attack(self, activity: Node) -> Attack:
        actor, reach, ability = self.actor, self._reach(activity), self._ability(activity)
        bonus = actor.bonus(activity["attack.bonus"], ability)
        if not activity["attack.flat"]:
            trained = self.system["proficient"].value not in (0, "0")
            way = _ATTACK_KEYS[reach == "ranged", _is_spell(activity)]
            bonus += actor.modifier(ability) + (actor.proficiency if trained else 0)
            bonus += self._enchantment() + actor.bonus(actor.system[f"bonuses.{way}.attack"])
        return Attack(self.name, bonus, self.damage(activity), reach, distance=self._distance(activity, reach))

    def save_action(self, activity: Node) -> SaveAction | None:
        ability = ability_named(activity["save.ability"].listing)
        if not ability:
            return None
        damage, template = self.damage(activity), self.template(activity)
        shape = SHAPES.get(template["type"].text)
        return SaveAction(
            self.name,
            ability,
            self.dc(activity),
            damage if damage.parts else None,
            half=bool(damage.parts) and activity["damage.onSave"].text == "half",
            size=size_of(shape, template["size"].number or 0) if shape else None,
        )

    def template(self, activity: Node) -> Node:
        own = activity["target.template"]
        return own if own["type"] else self.system["target.template"]

    def dc(self, activity: Node) -> int:
        dc = activity.first("save.dc", "check.dc")
        if dc["calculation"]:
            return self.actor.dc(dc["calculation"].text)
        return self.actor.bonus(dc["formula"], self._ability(activity))

    def damage(self, activity: Node) -> Damage:
        ability, base = self._ability(activity), self.system["damage.base"]
        parts = [self._part(part, ability) for part in activity["damage.parts"]]
        if activity["type"].text == "attack" and activity["damage.includeBase"] and (formula := _formula(base)):
            weapon = self._part(base, ability)
            # A weapon adds the modifier, unless its damage is flat or names it, or it is a natural spell attack.
            is_natural_spell = self._category() == "natural" and _is_spell(activity)
            adds = "@mod" not in formula and weapon.dice.pools and not is_natural_spell
            extra = Dice(self._enchantment() + (self.actor.modifier(ability) if adds else 0))
            parts.insert(0, Part(weapon.dice + extra, weapon.type))
        held = {*self.properties, *(["mgc"] if _is_spell(activity) else [])}
        qualities = tuple(quality for key, quality in PROPERTIES.items() if key in held)
        return Damage(tuple(part for part in parts if part.dice != Dice()), qualities)

    def deals_untyped_damage(self) -> bool:
        dealt = (self.damage(each) for each in (self.activity("attack"), self.activity("save")))
        return any(part.type is None for damage in dealt for part in damage.parts)

    def _distance(self, activity: Node, reach: str) -> str:
        own = activity["range"] if activity["range.override"] else self.system["range"]
        near, far = own["value"].number, own["long"].number
        reaches = own["reach"].number or (near if reach == "melee" else None) or 5
        distances = [] if reach == "ranged" else [f"reach {reaches} ft."]
        if reach != "melee" and near:
            distances.append(f"range {near}/{far} ft." if far else f"range {near} ft.")
        return " or ".join(distances)

    def _part(self, part: Node, ability: str) -> Part:
        named = [each.text for each in part["types"]][:1]
        kind = next((kind for kind in DAMAGE_TYPES if kind in named), None)
        return Part(self.actor.dice(_formula(part), ability), kind)

    def _enchantment(self) -> int:
        return self.system["magicalBonus"].number or 0

    def _category(self) -> str:
        return self.system.first("type.value", "weaponType").text

    def _reach(self, activity: Node) -> Literal["melee", "ranged", "thrown"]:
        way = activity["attack.type.value"].text
        if "thr" in self.properties and not self._category().endswith("R"):
            return "thrown"
        return "ranged" if way == "ranged" or (not way and self._category().endswith("R")) else "melee"

    def _ability(self, activity: Node) -> str:
        if named := activity["attack.ability"].text or activity["save.dc.calculation"].text:
            return named
        if _is_spell(activity):
            return "spellcasting"
        if "fin" in self.properties or (self._category() == "natural" and self.system["activities"]):
            return max("str", "dex", key=self.actor.modifier)
        return "dex" if self._reach(activity) == "ranged" else "str"


def _is_spell(activity: Node) -> bool:
    return activity["attack.type.classification"].text == "spell"


def _formula(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    dice = f"{part['number'].text or 1}d{part['denomination'].text}" if part["denomination"].number else ""
    return "+".join(filter(None, (dice, part["bonus"].text)))


def _activities_before_4(system: Node) -> dict[str, Node]:
    """Up to system version 3 an item had one action, which is put here in the form of an activity."""
    action, scaling = system["actionType"].text, system["save.scaling"].text
    if not action and not system["damage.parts"]:
        return {"": Node({"activation": system["activation"].value, "target": _target_before_4(system)})}
    pairs = [[*pair, Node(), Node()] for pair in system["damage.parts"]]
    parts = [{"custom": {"enabled": True, "formula": pair[0].text}, "types": [pair[1].text]} for pair in pairs]
    activity = {
        "type": "attack" if action in _ATTACK_KEYS.values() else action,
        "activation": system["activation"].value,
        "damage": {"parts": parts, "onSave": "half" if "half" in system["description.value"].text else ""},
        "target": _target_before_4(system),
        "attack": {
            "ability": system["ability"].text,
            "bonus": system.first("attack.bonus", "attackBonus").text,
            "flat": system["attack.flat"].value,
            "type": {
                "value": "ranged" if action.startswith("r") else "melee",
                "classification": "spell" if action.endswith("sak") else "weapon",
            },
        },
    }
    if action == "save":
        calculation = {"flat": "", "spell": "spellcasting"}.get(scaling, scaling)
        dc = {"calculation": calculation, "formula": system["save.dc"].text}
        activity["save"] = {"ability": system["save.ability"].text, "dc": dc}
    return {"": Node(activity)}


def _target_before_4(system: Node) -> dict[str, object]:
    target = system["target"]
    return {"template": {"type": target["type"].text, "size": target["value"].text}} if target else {}
