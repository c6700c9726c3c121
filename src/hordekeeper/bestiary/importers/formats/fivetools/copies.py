"""`_copy`: a creature given as another one and the changes to make to it."""

import re

from hordekeeper.bestiary.importers.batch import Batch
from hordekeeper.bestiary.importers.bounds import COPIES
from hordekeeper.bestiary.importers.formats.bases import as_record, scores_of
from hordekeeper.bestiary.importers.formats.fivetools.keys import KEYS, LISTS
from hordekeeper.bestiary.importers.formats.fivetools.tags import flattened
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import PASSAGES, TEXT
from hordekeeper.bestiary.reader.markup import quoted
from hordekeeper.bestiary.reader.phrases import without_notes
from hordekeeper.rules.limits import Limit
from hordekeeper.rules.vocabulary import Edition

_CHANGES = Limit(50, "changes in a copy")
_LISTS = list(LISTS.values())
# These change nothing that a fight uses.
_IDLE = re.compile(r".*(?:Senses|Skills|Xp)")
_PATTERN = re.compile(r"[\\^$*+?()\[\]{}|]")


def identity(creature: Node) -> tuple[str, str, str]:
    """The key of a creature's record in its batch."""
    return "5etools", creature["name"].text.lower(), creature["source"].text.lower()


def resolved(creature: Node, batch: Batch, doubts: list[str], depth: int = 0) -> Node:
    """The creature with its base's fields under its own, and its changes made."""
    copy = creature["_copy"]
    if not copy:
        return creature
    COPIES.check(depth)
    if bases := batch.records(*identity(copy)):
        batch.count_copied(bases[0].value)
        fields = resolved(bases[0], batch, doubts, depth + 1).fields()
    else:
        edition: Edition = "2024" if copy["source"].text == "XMM" else "2014"
        block = batch.base(copy["name"].text, creature["name"].text, edition, doubts)
        fields = as_record(block, KEYS, "entries")
        fields.update(scores_of(block).items())
    fields |= {key: value for key, value in creature.fields().items() if key != "_copy"}
    for template in copy.first("_templates", "_trait"):
        doubts.append(f"The template {quoted(template.label)} is not applied.")
    changes = [(key, change) for key, listed in copy["_mod"].items() for change in listed]
    _CHANGES.check(len(changes))
    for key, change in sorted(changes, key=lambda pair: pair[0] == "*"):
        understood = [_apply(change, fields, each) for each in (_LISTS if key == "*" else [key])]
        if not all(understood):
            doubts.append(f"The copy's change {quoted(change['mode'].text)} is not applied.")
    return Node(fields)


def _apply(change: Node, fields: dict[str, object], key: str) -> bool:
    """Make one change to one field, and say whether it was understood."""
    mode, old, items = change.text or change["mode"].text, list(Node(fields.get(key))), list(change["items"])
    PASSAGES.check(len(old) + len(items))
    new: list[Node] | None
    match mode:
        case "remove":
            new = []
        case "appendArr" | "appendIfNotExistsArr":
            new = old + items
        case "prependArr":
            new = items + old
        case "insertArr":
            at = change["index"].number or 0
            new = old[:at] + items + old[at:]
        case "removeArr":
            names = {_key(each) for each in change.first("names", "items")}
            new = [each for each in old if _key(each) not in names]
        case "replaceArr" | "replaceOrAppendArr":
            places = (at for at, each in enumerate(old) if _key(each) == _key(change["replace"]))
            at = next(places, len(old) if (index := change["replace.index"].number) is None else index)
            new = old[:at] + items + old[at + 1 :]
        case "replaceTxt" | "scalarAddHit" | "scalarAddDc":
            new = _reworded(old, change) if key in _LISTS else old
        case "setProp" if "." not in (field := change["prop"].text or key):
            fields[field] = change["value"].value
            return True
        case _:
            return bool(_IDLE.fullmatch(mode[:50]))
    if new is not None and new is not old:
        fields[key] = [each.value for each in new]
    return new is not None


def _key(entry: Node) -> str:
    return without_notes(entry.label.partition(" {@")[0]).lower()


def _reworded(entries: list[Node], change: Node) -> list[Node] | None:
    texts = [flattened(entry["entries"]) for entry in entries]
    TEXT.check(sum(map(len, texts)))
    if change["mode"].text == "replaceTxt":
        # A pattern from a file could take for ever to match, so only plain words are replaced.
        words, others = change["replace"].text.replace("\\b", ""), change["with"].text
        if not words or _PATTERN.search(words) or max(len(words), len(others)) > 200:
            return None
        pattern = re.compile(re.escape(words), re.IGNORECASE if "i" in change["flags"].text else 0)
        texts = [pattern.sub(lambda _: others, text) for text in texts]
    else:
        tag, added = change["mode"].text.removeprefix("scalarAdd").lower(), change["scalar"].number or 0
        pattern = re.compile(rf"(?<=\{{@{tag} )[+-]?[0-9]{{1,3}}")
        if texts and not any("{@" in text for text in texts):
            return None
        texts = [pattern.sub(lambda found: str(int(found[0]) + added), text) for text in texts]
    return [Node({"name": entry["name"].text, "entries": text}) for entry, text in zip(entries, texts, strict=True)]
