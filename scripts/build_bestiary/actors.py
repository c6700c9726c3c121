"""The 2024 wheel is Foundry's data under other keys. Put back, it suits the Foundry importer."""

import re
from typing import Any

from wheels import Record

from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.phrases import modifier

_ACTIVATIONS = {"bonus_action": "bonus", "special": ""}


def actor_of(monster: Record) -> Node:
    scores = monster["ability_scores"]
    athletics = monster["skills"]["athletics"]
    trained = 0 if athletics is None else (athletics - modifier(scores["str"])) // monster["proficiency_bonus"]
    system = {
        "abilities": {ability: {"value": score} for ability, score in scores.items()},
        "attributes": {
            "ac": {"calc": "flat", "flat": monster["ac"]},
            "hp": {"max": monster["hp"]},
            "spellcasting": monster["spellcasting_ability"],
        },
        "details": {"cr": monster["cr"], "type": {"value": monster["creature_type"]}},
        "skills": {"ath": {"value": trained}},
        "resources": {"legact": {"max": monster["legendary_action_uses"]}},
        "traits": {
            "size": monster["creature_size"],
            "di": {"value": monster["damage_immunities"]},
            "dr": {"value": monster["damage_resistances"]},
            "dv": {"value": monster["damage_vulnerabilities"]},
            "ci": {"value": monster["condition_immunities"]},
        },
    }
    features = [*monster["special_abilities"], *monster["actions"], *monster["legendary_actions"]]
    return Node({"name": monster["name"], "system": system, "items": [_item(each) for each in features]})


def _item(feature: Record) -> Record:
    activation = {"type": _ACTIVATIONS.get(feature["kind"], feature["kind"])}
    activities = [
        _camel_case(activity) | {"type": activity["kind"], "activation": activation}
        for activity in feature["activities"]
    ]
    system: Record = {
        "description": {"value": feature["description"]},
        "activities": {each["id"]: each for each in activities} or {"": {"activation": activation}},
        "recharge": {"value": feature["recharge"]},
        # The wheel drops a weapon's properties. A natural one takes the better of Strength and Dexterity.
        "type": {"value": "natural"},
    }
    attacks = [each for each in activities if each["type"] == "attack"]
    for attack in attacks:
        if attack["damage"]["includeBase"] and attack["damage"]["parts"]:
            system.setdefault("damage", {"base": attack["damage"]["parts"].pop(0)})
    if attacks and attacks[0]["attack"]["type"] == {"classification": "weapon", "value": ""}:
        system["properties"] = ["thr"]
    elif attacks and attacks[0]["attack"]["type"]["value"] == "ranged":
        system["type"] = {"value": "martialR"}
    return {"name": feature["name"], "type": "feat", "system": system}


def _camel_case(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {re.sub(r"_(.)", lambda found: found[1].upper(), key): _camel_case(each) for key, each in value.items()}
