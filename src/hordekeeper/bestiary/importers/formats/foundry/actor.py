"""The numbers that Foundry derives from an actor whenever it loads one, and so does not store."""

import re
from functools import lru_cache

from hordekeeper.bestiary.decoding import tidy
from hordekeeper.bestiary.importers.bounds import ITEMS
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.challenge import proficiency
from hordekeeper.bestiary.reader.damage import parse_dice
from hordekeeper.bestiary.reader.phrases import modifier
from hordekeeper.errors import MalformedError
from hordekeeper.rules import limits
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import ABILITIES, Ability

_REFERENCE = re.compile(r"@([\w.]+)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]|\s")
_PRODUCT = re.compile(r"\(?\b([0-9]{1,9})\*(-?[0-9]{1,9})\b\)?")
_SKILLS = {
    "acr": ("Acrobatics", "dex"),
    "ani": ("Animal Handling", "wis"),
    "arc": ("Arcana", "int"),
    "ath": ("Athletics", "str"),
    "dec": ("Deception", "cha"),
    "his": ("History", "int"),
    "ins": ("Insight", "wis"),
    "itm": ("Intimidation", "cha"),
    "inv": ("Investigation", "int"),
    "med": ("Medicine", "wis"),
    "nat": ("Nature", "int"),
    "prc": ("Perception", "wis"),
    "prf": ("Performance", "cha"),
    "per": ("Persuasion", "cha"),
    "rel": ("Religion", "int"),
    "slt": ("Sleight of Hand", "dex"),
    "ste": ("Stealth", "dex"),
    "sur": ("Survival", "wis"),
}
_DEXTERITY_CAPS = {"light": None, "medium": 2, "heavy": 0}
_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def system_of(document: Node) -> Node:
    """Before Foundry 10, a document's own fields were under `data`."""
    return document.first("system", "data")


class Actor:
    def __init__(self, document: Node) -> None:
        self.name = document["name"].text
        self.system = system_of(document)
        self.items = list(document["items"])
        ITEMS.check(len(self.items))
        self.item_names = {
            key.text: item["name"].text
            for item in self.items
            for key in (item["_id"], system_of(item)["identifier"])
            if key
        }
        self.spells = [item for item in self.items if item["type"].text == "spell"]
        self.spells_by_activity = {
            spell["flags.dnd5e.cachedFor"].text.rpartition(".")[2]: spell["name"].text for spell in self.spells
        }
        self.proficiency = proficiency(self.system["details.cr"].text)
        scores = {ability: self.system[f"abilities.{ability}.value"].number for ability in ABILITIES}
        self.scores: dict[Ability, int] = {key: score for key, score in scores.items() if score is not None}
        self._modifiers: dict[str, int] = {key: modifier(score) for key, score in self.scores.items()}
        self._modifiers["spellcasting"] = self.modifier(self.system["attributes.spellcasting"].text)

    def modifier(self, ability: str) -> int:
        return self._modifiers.get(ability, 0)

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def figure(self, path: str, ability: str = "") -> int | None:
        """The value of a reference such as `@abilities.str.mod`. `@mod` is that of `ability`."""
        match path.split("."):
            case ["mod"]:
                return self.modifier(ability)
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", name, "mod"]:
                return self.modifier(name)
            case ["abilities", name, "dc"]:
                return self.dc(name)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
                return self.dc("spellcasting")
            case ["attributes", "spellmod"] | ["attributes", "spell", "mod"]:
                return self.modifier("spellcasting")
            case ["attributes", "spell", "attack"]:
                return self.proficiency + self.modifier("spellcasting")
            case ["skills", skill, "passive"] if skill in _SKILLS:
                return 10 + self.skill(skill)
        return self.system[path].number

    def dice(self, formula: str, ability: str = "") -> Dice:
        """A sum of dice, numbers, references and simple products. Any other formula is refused."""

        def value(reference: re.Match[str]) -> str:
            if (figure := self.figure(reference[1], ability)) is None:
                raise MalformedError(f"Its formula needs {reference[0]}, which only Foundry knows.")
            return str(figure)

        limits.COMMAND.check(len(formula))
        return _summed(_REFERENCE.sub(value, _FLAVOUR.sub("", tidy(formula))))

    def bonus(self, formula: Node, ability: str = "") -> int:
        if not formula:
            return 0
        dice = self.dice(formula.text, ability)
        return dice.bonus + Dice(0, dice.pools).average

    def save(self, ability: Ability) -> int:
        own = self.system[f"abilities.{ability}"]
        bonuses = self.bonus(own["bonuses.save"]) + self.bonus(self.system["bonuses.abilities.save"])
        return self.modifier(ability) + (own["proficient"].number or 0) * self.proficiency + bonuses

    def skill(self, key: str) -> int:
        own = self.system[f"skills.{key}"]
        return self.modifier(own["ability"].text or _SKILLS[key][1]) + (own["value"].number or 0) * self.proficiency

    def trained_skills(self) -> dict[str, int]:
        skills = self.system["skills"]
        trained = (key for key in _SKILLS if key in skills and skills[key]["value"].number)
        return {_SKILLS[key][0]: self.skill(key) for key in trained}

    def initiative(self) -> int:
        initiative = self.system["attributes.init"]
        return self.modifier(initiative["ability"].text or "dex") + self.bonus(initiative["bonus"])

    def armor_class(self) -> int | None:
        ac = self.system["attributes.ac"]
        method, flat = ac["calc"].text, ac.first("flat", "value").number
        if method in ("flat", ""):
            return flat
        worn = {
            own.first("type.value", "armor.type").text: own["armor"]
            for item in self.items
            if item["type"].text == "equipment" and (own := system_of(item))["equipped"]
        }
        shield = _armor_value(worn.get("shield", Node()))
        if method == "natural":
            return None if flat is None else flat + shield
        armor, dexterity = 10, self.modifier("dex")
        for kind, usual_cap in _DEXTERITY_CAPS.items():
            if kind in worn:
                cap = worn[kind]["dex"].number or usual_cap
                armor = _armor_value(worn[kind])
                if kind == "heavy":
                    dexterity = 0
                elif cap is not None:
                    dexterity = min(cap, dexterity)
        formula = ac["formula"].text if method == "custom" else _UNARMORED.get(method, "")
        for part, value in (("armor", armor), ("base", armor), ("dex", dexterity)):
            formula = formula.replace(f"@attributes.ac.{part}", str(value))
        return (self.bonus(Node(formula)) if formula else armor + dexterity) + shield


@lru_cache(maxsize=4096)
def _summed(terms: str) -> Dice:
    terms = _PRODUCT.sub(lambda product: str(int(product[1]) * int(product[2])), f"0+{terms}")
    terms = re.sub(r"[+-]+", lambda signs: "-" if signs[0].count("-") % 2 else "+", terms)
    return parse_dice(terms.rstrip("+"))


def _armor_value(armor: Node) -> int:
    return (armor["value"].number or 0) + (armor["magicalBonus"].number or 0)
