"""Foundry's enrichers, such as `[[/attack]]` and `[[lookup @name]]`, written out as Foundry shows them."""

import re

from msgspec.structs import replace

from hordekeeper.bestiary.importers.bounds import PARTS
from hordekeeper.bestiary.importers.formats.foundry.item import Item
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.phrases import ability_named
from hordekeeper.bestiary.wording import attack_heading, damage_text
from hordekeeper.errors import HordeError
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.vocabulary import ABILITIES, DAMAGE_TYPES

_ENRICHER = re.compile(
    r"(?:\[\[(?P<command>(?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300}+)\]\]"
    r"|(?P<sign>@|&(?:amp;)?)[A-Za-z]{1,20}\[(?P<target>[^\[\]{}]{0,300})[\]}])"
    r"(?:\{(?P<label>[^{}]{0,200})\})?"
)
_SWITCHES = {"average", "extended", "lowercase", "uppercase", "capitalize", "long", "short", "temp"}
_FEET_FOR_FOOT = re.compile(r"-feet\.? ")
_DOUBLED = re.compile(r"damage(?:\s+damage)+\b")


def written_out(text: str, item: Item) -> str:
    def write(found: re.Match[str]) -> str:
        label = found["label"] or ""
        if found["command"] is None:
            reference = found["target"].partition(" ")[0].rpartition("=")[2]
            return label or ("" if found["sign"] == "@" else reference)
        try:
            return _command(found["command"], label, item) or label
        except HordeError:
            # The bare formula is left in view, where the reader will name it as unread.
            return label or found["command"]

    PARTS.check(text.count("[["))
    written = _ENRICHER.sub(write, text) if "[" in text else text
    return _DOUBLED.sub("damage", _FEET_FOR_FOOT.sub("-foot ", written))


def _command(command: str, label: str, item: Item) -> str:
    verb, *words = command.partition("#")[0].split() or [""]
    options = dict(word.split("=", 1) for word in words if "=" in word)
    rest = [word for word in words if "=" not in word and word not in _SWITCHES]
    chosen = item.activities.get(options.get("activity", "?"), Node())
    match verb:
        case "lookup":
            return _look_up("".join(rest).removeprefix("@"), chosen, item)
        case _ if label:
            return label
        case "/attack":
            attack = item.attack(chosen) if chosen else item.usual_attack
            attack = replace(attack, bonus=item.actor.bonus(Node("".join(rest)))) if rest else attack
            if "extended" not in command:
                return f"{attack.bonus:+}"
            return ", ".join(filter(None, (attack_heading(attack), attack.distance.removesuffix("."))))
        case "/damage":
            damage = _damage(rest, options, chosen, item)
            return ("Hit: " if "extended" in command else "") + damage_text(damage)
        case "/save" | "/check":
            return _test(verb, rest, options, chosen or item.activity(verb[1:]), item)
        case "/item":
            return _item_name(" ".join(rest), item)
    return " ".join(rest) if verb.startswith("/") else command


def _look_up(path: str, activity: Node, item: Item) -> str:
    if path == "name":
        return item.actor.name.lower()
    if path in ("save.dc.value", "check.dc.value"):
        return str(item.dc(activity or item.activity("save")))
    if path.endswith("labels.statblock"):
        return "each creature" if item.template(activity)["type"] else "one creature"
    if path.startswith("target.template."):
        value = item.template(activity)[path.rpartition(".")[2]].text
    else:
        value = activity[path].text or item.system[path.removeprefix("item.")].text
    figure = None if value else item.actor.figure(path)
    return {"ft": "feet", "radius": "Emanation"}.get(value, value) if figure is None else str(figure)


def _damage(words: list[str], options: dict[str, str], chosen: Node, item: Item) -> Damage:
    formula = options.get("formula") or "".join(word for word in words if word.lower() not in DAMAGE_TYPES)
    if not formula:
        if not chosen and item.activity("attack") and item.usual_attack.damage.parts:
            return item.usual_attack.damage
        dealt = map(item.damage, [chosen] if chosen else item.activities.values())
        return next((damage for damage in dealt if damage.parts), Damage())
    named = [word.lower() for word in (*words, options.get("type", ""))]
    kind = next((kind for kind in DAMAGE_TYPES if kind in named), None)
    return Damage((Part(item.actor.dice(formula), kind),))


def _test(verb: str, words: list[str], options: dict[str, str], activity: Node, item: Item) -> str:
    given = options.get("dc") or next(filter(str.isdigit, words), "")
    dc = item.actor.bonus(Node(given)) if given else item.dc(activity)
    named = options.get("ability") or next(filter(str.isalpha, words), activity["save.ability"].listing)
    ability = ability_named(named)
    long = options.get("format") == "long"
    noun = ("saving throw" if verb == "/save" else "check") if long else ""
    return " ".join(filter(None, (f"DC {dc}" if dc else "", ability and ABILITIES[ability], noun)))


def _item_name(target: str, item: Item) -> str:
    """An item is named outright, or by an id."""
    if ".Activity." in target:
        return item.actor.spells_by_activity.get(target.rpartition(".")[2], "a spell")
    return item.actor.item_names.get(target.rpartition(".")[2], target)
