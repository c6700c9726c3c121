"""The JSON documents of `--json` and the HTTP API. Their keys are a promise to users' programs."""

from typing import Any

from msgspec import to_builtins

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.hooks import fight_over
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.table.replies import Reply, View

Document = dict[str, Any]


def fight_document(view: View, reply: Reply | None = None) -> Document:
    fight = view.fight
    last = (view.log[-1].outcome if view.log else None) or Outcome()
    return {
        "fight": view.saved and view.saved.id,
        "name": view.saved and view.saved.title,
        "edition": fight.edition,
        "settings": to_builtins(fight.settings),
        "round": fight.round,
        "turn": fight.acting and fight.acting.name,
        "outcome": fight_over(fight),
        "combatants": [_combatant(fight, one, last) for one in fight.combatants],
        "log": [_reply(entry) for entry in view.log],
        "reply": reply and _reply(reply),
    }


def _reply(reply: Reply) -> Document:
    return {"command": reply.command, "text": reply.text, "working": reply.working}


def _combatant(fight: Fight, one: Combatant, last: Outcome) -> Document:
    shared = {
        "kind": type(one).__name__.lower(),
        "name": one.name,
        "ac": one.ac,
        "initiative": one.initiative,
        "ally": one.ally,
        "hidden": one.hidden,
        "effects": [effect.label for effect in one.effects],
    }
    if isinstance(one, Horde):
        return shared | {
            "count": one.count,
            "hp_each": fight.hp_each(one),
            "tally": one.tally,
            "slain": one.slain,
            "removed": one.removed,
            "members": None if one.members is None else [member.hp for member in one.members],
        }
    own = {"dead": one.dead} if isinstance(one, Character) else {"removed": one.removed}
    saves = last.concentration_saves(one.id)
    return shared | {"hp": one.hp, "max_hp": one.max_hp, "temp_hp": one.temp_hp, "concentration_saves": saves} | own


def monster_document(block: StatBlock) -> Document:
    return {
        "name": block.name,
        "ac": block.ac,
        "hp": block.hp,
        "cr": block.cr,
        "type": block.type,
        "size": block.size,
        "saves": to_builtins(block.saves),
        "attacks": [
            {
                "name": attack.name,
                "bonus": attack.bonus,
                "average": attack.average,
                "damage": str(attack.damage),
            }
            for attack in block.attacks
        ],
        "traits": list(block.traits),
    }
