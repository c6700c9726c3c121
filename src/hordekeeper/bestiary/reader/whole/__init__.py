"""What makes a stat block whole: its features and their uses, its spells, and what its traits add."""

from collections.abc import Sequence

from msgspec.structs import replace

from hordekeeper.bestiary.reader.whole.features import read_features, texts_by_name, without_reminders
from hordekeeper.bestiary.reader.whole.saves import triggered_saves, with_limits
from hordekeeper.bestiary.reader.whole.spellcasting import read_spellcasting
from hordekeeper.bestiary.reader.whole.traits import legendary_resistances, read_regeneration, with_additions
from hordekeeper.bestiary.sections import TRAITS
from hordekeeper.bestiary.statblock import Passage, StatBlock

__all__ = ["complete", "without_reminders"]

# Figures come at the head of a passage. Searching only so far keeps the cost of a huge one down.
_HEAD = 3_000


def complete(block: StatBlock, passages: Sequence[Passage]) -> StatBlock:
    """The block already has its scores, attacks and save actions, read from the same passages."""
    passages = [replace(each, text=each.text[:_HEAD]) if len(each.text) > _HEAD else each for each in passages]
    rules = without_reminders(passages)
    traits = [passage for passage in rules if passage.section == TRAITS]
    block = replace(
        block,
        attacks=with_additions(block.attacks, traits),
        spellcasting=read_spellcasting(block, rules),
        legendary_resistances=legendary_resistances(traits),
        regeneration=read_regeneration(traits),
    )
    block = replace(block, save_actions=block.save_actions + triggered_saves(block, rules))
    if block.save_actions or any(attack.condition or attack.rider for attack in block.attacks):
        block = with_limits(block, texts_by_name(block, rules))
    return replace(block, features=read_features(block, passages))
