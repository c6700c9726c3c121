"""Both editions' monsters, through the importers and the table of corrections."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from actors import actor_of
from msgspec.structs import replace
from wheels import Record

from hordekeeper.bestiary.importers import fivebits, foundry, text
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import without_notes
from hordekeeper.bestiary.sections import ACTIONS, TRAITS
from hordekeeper.bestiary.statblock import StatBlock

HERE = Path(__file__).parent
CORRECTIONS = tomllib.loads((HERE / "monsters.toml").read_text("utf-8"))


def of_2014(records: list[Record]) -> Iterator[StatBlock]:
    return _blocks((fivebits.draft(Node(record)) for record in records), CORRECTIONS["2014"])


def of_2024(records: list[Record]) -> Iterator[StatBlock]:
    missing = [creature.draft() for creature in text.creatures((HERE / "missing-2024.md").read_text("utf-8"))]
    return _blocks([*map(_draft_2024, records), *missing], CORRECTIONS["2024"])


def _draft_2024(record: Record) -> Draft:
    draft = foundry.draft(actor_of(record))
    draft.saves |= {ability: save for ability, save in record["saving_throws"].items() if save is not None}
    return draft


def _blocks(drafts: Iterable[Draft], table: Record) -> Iterator[StatBlock]:
    """Nothing is bundled in doubt: each doubt stops the build until a correction settles it."""
    corrections, faults = dict(table["monsters"]), []
    initiatives = {name: int(bonus) for bonus, names in table.get("initiative", {}).items() for name in names}
    for draft in drafts:
        if draft.name in table["left_out"]:
            continue
        draft.initiative = initiatives.pop(draft.name, draft.initiative)
        _correct(draft, corrections.pop(draft.name, {}))
        monster = draft.finish()
        faults += [f"{draft.name}: {doubt}" for doubt in monster.doubts]
        yield replace(monster.block, passages=())
    faults += [f"{name}: it is corrected, but is not in the wheel." for name in (*corrections, *initiatives)]
    if faults:
        raise SystemExit("\n".join(faults))


def _correct(draft: Draft, correction: Record) -> None:
    """A key in lower case is a field of the draft. Any other names a passage, and gives its new text."""
    for key, value in correction.items():
        if key == "saves":
            draft.saves |= value
        elif key == "traits":
            for trait in value:
                draft.add(TRAITS, trait, "")
        elif key.islower():
            setattr(draft, key, value)
        else:
            _reword(draft, key, value)


def _reword(draft: Draft, name: str, wording: str | bool) -> None:
    draft.doubts = [doubt for doubt in draft.doubts if not doubt.startswith(without_notes(name))]
    for place, passage in enumerate(draft.passages):
        if without_notes(passage.name) == without_notes(name):
            reworded = replace(passage, name=name if "(" in name else passage.name, text=wording)
            draft.passages[place : place + 1] = [reworded] if wording else []
            return
    draft.add(ACTIONS, name, str(wording))
