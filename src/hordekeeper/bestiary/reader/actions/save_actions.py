"""An action that calls for a save, such as a breath."""

import re

from hordekeeper.bestiary.reader import uses
from hordekeeper.bestiary.reader.actions.saves import effect_after, effect_before, find_call, read_save
from hordekeeper.bestiary.reader.actions.targets import read_aim
from hordekeeper.bestiary.reader.clauses import clauses
from hordekeeper.bestiary.reader.damage import certain_damage
from hordekeeper.bestiary.reader.phrases import sentences, without_notes
from hordekeeper.bestiary.statblock import SaveAction

_OPTION = re.compile(
    r"\n(?:[•-] )?(?:[0-9]{1,2}(?:-[0-9]{1,2})?[.:] )?([A-Z][\w' -]{2,40}(?: \([^()]{1,30}\))?)[.:] (?=[A-Z])"
)
_NOT_AN_OPTION = re.compile(r"Failure|Success|Saving Throw|Trigger|Response|Hit")
_CALLS_FOR_A_SAVE = re.compile(r"\bDC ?[0-9]+ (?:\w+ )?sav|\bmust (?:make|succeed on) an? (?:\w+ ){1,3}sav|Throw: ")


def read_save_actions(name: str, text: str, doubts: list[str]) -> list[SaveAction]:
    """One action, or one for each option that it lists, as a metallic dragon's breaths are."""
    if "dc" not in (lower := text.lower()) and "sav" not in lower:
        return []
    options = [found for found in _OPTION.finditer(text) if not _NOT_AN_OPTION.search(found[1])]
    ends = [*(found.start() for found in options), len(text)]
    preamble = text[: ends[0]]
    if whole := read_save_action(name, preamble, doubts):
        return [whole]
    notes = name.removeprefix(without_notes(name))
    read = (
        read_save_action(found[1] + notes, text[found.end() : end], doubts, preamble)
        for found, end in zip(options, ends[1:], strict=True)
    )
    return [action for action in read if action]


def read_save_action(name: str, text: str, doubts: list[str], preamble: str = "") -> SaveAction | None:
    call = find_call([sentence.lower() for sentence in sentences(text)])
    if not call and _CALLS_FOR_A_SAVE.search(text):
        doubts.append("its saving throw could not be read, as it needs both a DC and an ability")
    if not call or call.is_the_monsters_own:
        return None
    effect = effect_after(call)
    if call.effect_came_first:
        effect.insert(0, effect_before(call))
    save = read_save(call, effect, doubts)
    if not call.effect_came_first and (regardless := certain_damage(clauses(call.before), [])):
        doubts.append(f"it deals {regardless} whatever the save, which is left to you")
    aim = read_aim(call, preamble.lower(), doubts)
    return SaveAction(
        without_notes(name),
        save.ability,
        save.dc,
        save.damage,
        save.half,
        save.condition,
        aim.size,
        recharge=uses.recharge(name),
        targets=aim.targets,
        save_ends=save.save_ends,
        distance=aim.distance,
    )
