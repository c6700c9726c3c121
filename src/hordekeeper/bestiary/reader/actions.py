"""What a monster can do, read from the text of its traits and actions and from nothing else."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from hordekeeper.bestiary.reader.attacks import count_attacks, opens_as_attack, read_attack
from hordekeeper.bestiary.reader.damage import with_quality
from hordekeeper.bestiary.reader.multiattack import read_alternatives, read_multiattack
from hordekeeper.bestiary.reader.phrases import without_notes
from hordekeeper.bestiary.reader.saves import read_save_action
from hordekeeper.bestiary.sections import ACTIONS, BONUS_ACTIONS, LEGENDARY, TRAITS
from hordekeeper.bestiary.statblock import Attack, Passage, SaveAction, StatBlock
from hordekeeper.errors import HordeError
from hordekeeper.rules.effects import MODIFIERS

_MULTIATTACK = re.compile(r"multi-? ?attacks?\b", re.IGNORECASE)
_MAGIC_WEAPONS = re.compile(r"attacks (?:are|count as|are considered) magical")
_OPTION = re.compile(r"\n(?:[0-9]{1,2}[.:] )?([A-Z][\w' -]{2,40})[.:] (?=[A-Z])")
_NOT_AN_OPTION = re.compile(r"Failure|Success|Saving Throw|Trigger|Response|Hit")
# The fight finds these by their exact names, however the source cases them.
_KNOWN_TRAITS = {name.lower(): name for name in MODIFIERS if name.istitle()}
# Figures come at the head of a passage. Searching only so far keeps the cost of a huge one down.
_HEAD = 2_000


def with_actions(block: StatBlock, passages: Sequence[Passage], doubts: list[str]) -> StatBlock:
    attacks: dict[str, Attack] = {}
    save_actions: list[SaveAction] = []
    traits: dict[str, None] = {}
    routines: list[Passage] = []
    for passage in passages:
        name, text = without_notes(passage.name), passage.text[:_HEAD]
        with doubts_about(name, doubts) as own:
            if passage.section in (TRAITS, ACTIONS) and count_attacks(text) > (
                passage.section == ACTIONS or opens_as_attack(text)
            ):
                own.append("its text holds an attack without a line of its own, which is not read")
            if _MULTIATTACK.match(name) and passage.section in (TRAITS, ACTIONS):
                routines.append(passage)
            elif passage.section == TRAITS and not opens_as_attack(text):
                traits[_KNOWN_TRAITS.get(name.lower(), name)] = None
            elif passage.section in (TRAITS, ACTIONS, BONUS_ACTIONS) and (
                attack := read_attack(passage.name if name in attacks else name, text, own)
            ):
                attacks.setdefault(attack.name, attack)
            elif passage.section in (ACTIONS, BONUS_ACTIONS, LEGENDARY) and not opens_as_attack(text):
                save_actions += _save_actions(passage.name, text, own)
    armed = list(attacks.values())
    if any(passage.section == TRAITS and _MAGIC_WEAPONS.search(passage.text) for passage in passages):
        armed = [replace(attack, damage=with_quality(attack.damage, "magic")) for attack in armed]
    for passage in routines[:1]:
        with doubts_about("Multiattack", doubts) as own:
            routine = read_multiattack(passage.text[:_HEAD], armed, own)
            others = read_alternatives(passage.text[:_HEAD], armed, dict(routine)) if routine else ()
            block = replace(block, multiattack=routine, alternatives=others)
    return replace(block, attacks=tuple(armed), save_actions=tuple(save_actions), traits=tuple(traits))


@contextmanager
def doubts_about(subject: str, doubts: list[str]) -> Iterator[list[str]]:
    """Gather the doubts about one part of a stat block as sentences. A refusal costs only that part."""
    own: list[str] = []
    try:
        yield own
    except HordeError as error:
        doubts.append(f"{subject} could not be read. {error}")
    else:
        doubts += [f"{subject}: {doubt}." for doubt in own]


def _save_actions(name: str, text: str, doubts: list[str]) -> list[SaveAction]:
    """One action, or one for each option that it lists, as a metallic dragon's breaths are."""
    options = [found for found in _OPTION.finditer(text) if not _NOT_AN_OPTION.search(found[1])]
    ends = [*(found.start() for found in options), len(text)]
    if whole := read_save_action(name, text[: ends[0]], doubts):
        return [whole]
    notes = name.removeprefix(without_notes(name))
    read = (
        read_save_action(found[1] + notes, text[found.end() : end], doubts)
        for found, end in zip(options, ends[1:], strict=True)
    )
    return [action for action in read if action]
