"""Both editions' monsters, through the importers, the table of corrections and the reminders."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace
from reminders import with_reminders
from sources import Record

from hordekeeper.bestiary.importers.formats import fivebits, text
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import without_notes
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS
from hordekeeper.bestiary.statblock import StatBlock

HERE = Path(__file__).parent
CORRECTIONS = tomllib.loads((HERE / "monsters.toml").read_text("utf-8"))


def of_2014(records: list[Record]) -> Iterator[StatBlock]:
    return _blocks((fivebits.draft(Node(record)) for record in records), "2014")


def of_2024(markdown: str) -> Iterator[StatBlock]:
    creatures = text.creatures(markdown + (HERE / "extra-2024.md").read_text("utf-8"))
    return _blocks((creature.draft() for creature in creatures), "2024")


def _blocks(drafts: Iterable[Draft], edition: str) -> Iterator[StatBlock]:
    """Nothing is bundled in doubt: each doubt stops the build until a correction settles it."""
    corrections = dict(CORRECTIONS[edition]["monsters"])
    faults: list[str] = []
    for draft in drafts:
        if draft.name in CORRECTIONS[edition]["left_out"]:
            continue
        _correct(draft, corrections.pop(draft.name, {}))
        monster = draft.finish()
        doubts = [doubt for doubt in monster.doubts if not _is_accepted(doubt)]
        yield with_reminders(monster.block, edition, doubts)
        faults += [f"{edition} {draft.name}: {doubt}" for doubt in doubts]
    faults += [f"{name}: it is corrected, but is not in the source." for name in corrections]
    if faults:
        raise SystemExit("\n".join(faults))


def _is_accepted(doubt: str) -> bool:
    return any(words in doubt for words in CORRECTIONS["accepted"])


def _correct(draft: Draft, correction: Record) -> None:
    for key, value in correction.items():
        if key in ("saves", "scores"):
            getattr(draft, key).update(value)
            draft.doubts.clear()
        elif key == "actions":
            for name, wording in value.items():
                draft.add(ACTIONS, name, wording)
        elif key == "bonus_action":
            draft.passages = [
                replace(each, section=BONUS_ACTIONS) if each.name.startswith(value) else each for each in draft.passages
            ]
        elif key.islower():
            setattr(draft, key, value)
        else:
            _reword(draft, key, value)


def _reword(draft: Draft, name: str, change: str | list[str] | bool) -> None:
    place = [without_notes(passage.name) for passage in draft.passages].index(without_notes(name))
    passage = draft.passages[place]
    if change is False:
        del draft.passages[place]
        return
    if name != without_notes(name):
        passage = replace(passage, name=name)
    if isinstance(change, str):
        passage = replace(passage, text=change)
    elif isinstance(change, list):
        old, new = change
        if old not in passage.text:
            raise SystemExit(f"{draft.name}: {name} does not say “{old}”.")
        passage = replace(passage, text=passage.text.replace(old, new, 1))
    draft.passages[place] = passage
