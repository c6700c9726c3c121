"""A feature for each trait and action: its uses, what it does, and when to remind the GM of it."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.reader.phrases import any_of, sentences, without_notes
from hordekeeper.bestiary.reader.whole import uses
from hordekeeper.bestiary.reader.whole.spellcasting import spells_cast_in
from hordekeeper.bestiary.statblock import Feature, Moment, Passage, StatBlock

_MOMENTS: dict[str, Moment] = {moment: moment for moment in get_args(Moment)}
_REMINDER = re.compile(rf" ?\bReminder(?: \((?P<moment>{any_of(_MOMENTS)})\))?: ?(?P<line>.*)")
_MULTIATTACK = re.compile(r"multi-? ?attacks?\b", re.IGNORECASE)
_OPTION = re.compile(r"(?:[0-9]{1,2}[.:] )?([^.:]{3,41})[.:] (.*)")
_USES = re.compile(r"\b(?:makes?|uses?|attacks?)\b(.{0,60})")
_ENDING = re.compile(r"\b(?:until|can't|cannot)\b")
_OWN_TURN = r"(?:each of )?(?:its|his|her|their|the [\w ]{1,30}'s) turns?"
# The wordings that open a trait or reaction whose moment is clear.
_TRIGGERS: dict[Moment, re.Pattern[str]] = {
    "drops": re.compile(r"\b(?:when|if) [\w ]{1,40} (?:dies|drops to 0|is reduced to 0)\b(?! outside)"),
    "is attacked": re.compile(r"\bhits (?:it|the [\w ]{1,30}) with a melee|\bis hit by an?\b|\bthat would hit it\b"),
    "turn start": re.compile(
        rf"(?:^|regains [^.]{{1,30}} )at the start of {_OWN_TURN}|^whenever [^,]* starts its turn"
    ),
    "turn end": re.compile(rf"^at the end of {_OWN_TURN}"),
}


def without_reminders(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """What follows "Reminder:" on a line is only for the GM's eyes, and gives no figure."""
    return tuple(replace(passage, text=_REMINDER.sub("", passage.text)) for passage in passages)


def read_features(block: StatBlock, passages: Sequence[Passage]) -> tuple[Feature, ...]:
    return tuple(feature for passage in passages for feature in _features(block, passage))


def _features(block: StatBlock, passage: Passage) -> Iterator[Feature]:
    feature = Feature(
        _name(block, passage),
        passage.feature_section,
        recharge=uses.recharge(passage.name),
        per_day=uses.per_day(passage.name),
        cost=uses.cost(passage.name),
    )
    if options := _options(block, feature, passage.text):
        for name, text in options.items():
            yield _with_text(block, replace(feature, name=name, group=feature.name), text)
    else:
        yield _with_text(block, feature, passage.text)


def _name(block: StatBlock, passage: Passage) -> str:
    """The name under which the block holds its figures, if it has any."""
    if reminders.figures_named(block, passage.name):
        return passage.name
    name = without_notes(passage.name)
    if _MULTIATTACK.match(name):
        return reminders.MULTIATTACK
    return next((trait for trait in block.traits if trait.lower() == name.lower()), name)


def _options(block: StatBlock, feature: Feature, text: str) -> dict[str, str]:
    """The save actions that one action offers a choice of, as a metallic dragon's breaths."""
    if feature.section == "trait" or reminders.figures_named(block, feature.name):
        return {}
    lines = (_OPTION.match(line) for line in text.split("\n")[1:])
    return {line[1]: line[2] for line in lines if line and reminders.figures_named(block, line[1])}


def _with_text(block: StatBlock, feature: Feature, text: str) -> Feature:
    rules = _REMINDER.sub("", text)
    feature = replace(feature, does=_does(block, feature, rules))
    if found := _REMINDER.search(text):
        return replace(feature, reminder=found["line"], moment=_MOMENTS.get(found["moment"] or ""))
    return replace(feature, moment=_moment(block, feature, rules))


def _does(block: StatBlock, feature: Feature, text: str) -> str | None:
    if feature.section == "trait" or feature.name == reminders.MULTIATTACK or reminders.lists_spells(feature.name):
        return None
    if reminders.figures_named(block, feature.name):
        return None
    if spells := spells_cast_in(text):
        return spells[0].name if len(spells) == 1 and spells[0].name != feature.name else None
    opening = next(iter(sentences(text)), "").lower()
    used = _USES.search(opening)
    if not used or _ENDING.search(opening[: used.start()]):
        return None
    names = [attack.name for attack in block.attacks] + [action.name for action in block.save_actions]
    # "One claw attack" is an attack with Claws. Of two names that start alike, the longer is meant.
    stems = {name.lower().removesuffix("s"): name for name in names}
    found = re.search(rf"\b({any_of(stems)})s?\b", used[1]) if stems else None
    return stems[found[1]] if found else None


def _moment(block: StatBlock, feature: Feature, text: str) -> Moment | None:
    if feature.section not in ("trait", "reaction") or reminders.trait_line(block, feature.name):
        return None
    opening = text[:200].lower()
    return next((moment for moment, trigger in _TRIGGERS.items() if trigger.search(opening)), None)
