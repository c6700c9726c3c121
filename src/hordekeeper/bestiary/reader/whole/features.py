"""A feature for each trait and action: its uses, what it does, and when to remind the GM of it."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from hordekeeper.bestiary import reminders
from hordekeeper.bestiary.reader import uses
from hordekeeper.bestiary.reader.phrases import any_of, holds_any, sentences, without_notes
from hordekeeper.bestiary.reader.whole.names import mentioned
from hordekeeper.bestiary.reader.whole.spellcasting import spells_cast_in
from hordekeeper.bestiary.sections import TRAITS
from hordekeeper.bestiary.statblock import Attack, Feature, Moment, Passage, StatBlock

_MOMENTS: dict[str, Moment] = {moment: moment for moment in get_args(Moment)}
_LABEL = "Reminder"
_REMINDER = re.compile(rf" ?\b{_LABEL}(?: \((?P<moment>{any_of(_MOMENTS)})\))?: ?(?P<line>.*)")
_MULTIATTACK = re.compile(r"multi-? ?attacks?\b", re.IGNORECASE)
_OPTION = re.compile(r"(?:[•-] )?(?:[0-9]{1,2}(?:-[0-9]{1,2})?[.:] )?([^.:(]{3,41}?)(?: \([^()]*\))?[.:] (.*)")
_USES = re.compile(r"\b(?:makes?|uses?|attacks?)\b(.{0,60})")
_ENDING = re.compile(r"\b(?:until|can't|cannot)\b")
_LATER_STAGES = ("Second ", "Third ")
_NEEDED_FIRST = (
    "grappled by",
    "it is grappling",
    "charmed by it",
    "creature charmed",
    "charmed or grappled",
    "one frightened",
    "one prone",
    "that has the prone",
    "that has the grappled",
    "that has 0 hit points",
)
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
# Every trigger holds one of these, which are much quicker to look for.
_TRIGGER_WORDS = ("dies", " to 0", "hit", "turn")


def without_reminders(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """What follows "Reminder:" on a line is only for the GM's eyes, and gives no figure."""
    return tuple(
        replace(passage, text=_REMINDER.sub("", passage.text)) if _LABEL in passage.text else passage
        for passage in passages
    )


def read_features(block: StatBlock, passages: Sequence[Passage]) -> tuple[Feature, ...]:
    features: list[Feature] = []
    taken = set()
    for passage in passages:
        name = _name(block, passage)
        if (passage.section, name) in taken:
            name = passage.name  # only its notes tell it from an earlier one
        taken.add((passage.section, name))
        features += _features(block, passage, name)
    return tuple(features)


def texts_by_name(block: StatBlock, passages: Sequence[Passage]) -> dict[str, str]:
    """Where a legendary action shares an action's name, the text is the action's."""
    texts: dict[str, str] = {}
    for passage in passages:
        name = _name(block, passage)
        for each, text in (_options(block, name, passage) or {name: passage.text}).items():
            texts.setdefault(each, text)
    return texts


def _features(block: StatBlock, passage: Passage, name: str) -> Iterator[Feature]:
    feature = Feature(
        name,
        passage.feature_section,
        recharge=uses.recharge(passage.name),
        per_day=uses.per_day(passage.name),
        cost=uses.cost(passage.name) if passage.feature_section == "legendary action" else 1,
        situational=_is_situational(block, name, passage),
        once_a_round="(1/Round)" in passage.name or "this action again until the start of" in passage.text,
    )
    if options := _options(block, name, passage):
        for option, text in options.items():
            is_later_stage = option.startswith(_LATER_STAGES)
            yield _with_text(block, replace(feature, name=option, group=name, situational=is_later_stage), text)
    else:
        yield _with_text(block, feature, passage.text)


def _is_situational(block: StatBlock, name: str, passage: Passage) -> bool:
    if "(Situational)" in passage.name or name.startswith(_LATER_STAGES):
        return True
    if passage.feature_section == "trait" or isinstance(reminders.figures_named(block, name), Attack):
        return False
    aim = passage.text[:250].partition(_LABEL)[0].partition("Failure:")[0].lower()
    return name != reminders.MULTIATTACK and holds_any(aim, _NEEDED_FIRST)


def _name(block: StatBlock, passage: Passage) -> str:
    """The name under which the block holds its figures, if it has any."""
    name = without_notes(passage.name)
    if name != passage.name and reminders.figures_named(block, passage.name):
        return passage.name
    if name in block.traits:
        return name
    if _MULTIATTACK.match(name):
        return reminders.MULTIATTACK
    if passage.section != TRAITS:
        return name
    return next((trait for trait in block.traits if trait.lower() == name.lower()), name)


def _options(block: StatBlock, name: str, passage: Passage) -> dict[str, str]:
    """The save actions that one action offers a choice of, as a metallic dragon's breaths."""
    if "\n" not in passage.text or passage.feature_section == "trait" or reminders.figures_named(block, name):
        return {}
    lines = (_OPTION.match(line) for line in passage.text.split("\n")[1:])
    return {line[1]: line[2] for line in lines if line and reminders.figures_named(block, line[1])}


def _with_text(block: StatBlock, feature: Feature, text: str) -> Feature:
    if _LABEL in text and (found := _REMINDER.search(text)):
        does = _does(block, feature, _REMINDER.sub("", text))
        return replace(feature, does=does, reminder=found["line"], moment=_MOMENTS.get(found["moment"] or ""))
    does, moment = _does(block, feature, text), _moment(block, feature, text)
    return replace(feature, does=does, moment=moment) if does or moment else feature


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
    return next(iter(mentioned(names, used[1])), None)


def _moment(block: StatBlock, feature: Feature, text: str) -> Moment | None:
    if feature.section not in ("trait", "reaction"):
        return None
    opening = text[:200].lower()
    if not holds_any(opening, _TRIGGER_WORDS) or reminders.trait_line(block, feature.name):
        return None
    return next((moment for moment, trigger in _TRIGGERS.items() if trigger.search(opening)), None)
