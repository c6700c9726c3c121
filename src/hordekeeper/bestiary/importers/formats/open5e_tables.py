"""The data files of Open5e's version 2, which keep a book's creatures, actions and traits in a file each."""

from functools import partial

from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.formats import open5e
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft

_CREATURE = "api_v2.creature"
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}
_GROUPS = {"ability_score_": "ability_scores", "saving_throw_": "saving_throws", "skill_bonus_": "skill_bonuses"}


def creatures(document: Node, batch: Batch) -> list[FoundCreature] | None:
    """None unless the document is such a file."""
    if not document.head["model"].text.startswith("api_v2."):
        return None
    found = []
    for row in document:
        model, fields = row["model"].text, row["fields"]
        if model == _CREATURE:
            found.append(FoundCreature(open5e.NAME, fields["name"].text, partial(_draft, row, batch)))
        elif model in _PARTS:
            batch.add_record((model, fields["parent"].text), fields)
    return found


def _draft(row: Node, batch: Batch) -> Draft:
    """The rows are joined into the shape that Open5e serves."""
    fields = row["fields"].fields()
    creature = fields | {"speed": fields}
    for prefix, group in _GROUPS.items():
        creature[group] = {key.removeprefix(prefix): value for key, value in fields.items() if key.startswith(prefix)}
    for model, key in _PARTS.items():
        creature[key] = [_with_limits(part) for part in batch.records(model, row["pk"].text)]
    return open5e.draft(Node(creature))


def _with_limits(part: Node) -> dict[str, object]:
    return part.fields() | {"usage_limits": {"type": part["uses_type"].value, "param": part["uses_param"].value}}
