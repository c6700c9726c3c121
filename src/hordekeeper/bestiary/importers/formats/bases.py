"""A stat block put into a format's own shape, so that a copy in that format can be laid over it."""

from msgspec.structs import astuple

from hordekeeper.bestiary.reader.phrases import modifier
from hordekeeper.bestiary.sections import LEGENDARY
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.bestiary.wording import defences_text, passages_from_figures
from hordekeeper.rules.vocabulary import ABILITIES, Ability

REDUCTION = "damage_reduction"
"""No format has a key for it, so it passes from a base to its copy under this one."""


def scores_of(block: StatBlock) -> dict[Ability, int]:
    return dict(zip(ABILITIES, astuple(block.scores), strict=True)) if block.scores else {}


def as_record(block: StatBlock, keys: dict[str, str], text_key: str) -> dict[str, object]:
    """All but the scores. `keys` gives the format's key for each of the figures and sections that has its own."""
    # What only follows from a score is left out, so that it follows the copy's score too.
    modifiers = {ability: modifier(score) for ability, score in scores_of(block).items()}
    figures: dict[str, object] = {
        **{key: getattr(block, key) for key in ("name", "size", "type", "ac", "hp", "cr", "speed", "senses", "skills")},
        "initiative": None if block.initiative == modifiers.get("dex") else block.initiative,
        "saves": {each: block.saves[each] for each in ABILITIES if block.saves[each] != modifiers.get(each)},
        "immunities": defences_text(block.defences.immune),
        "resistances": defences_text(block.defences.resistant),
        "vulnerabilities": defences_text(block.defences.vulnerable),
        REDUCTION: block.defences.reduce,
        "condition_immunities": list(block.condition_immunities),
    }
    sections: dict[str, list[dict[str, str]]] = {}
    if block.legendary_actions:
        sections[LEGENDARY] = [{"name": "", text_key: f"Legendary Action Uses: {block.legendary_actions}."}]
    for passage in block.passages or passages_from_figures(block):
        sections.setdefault(passage.section, []).append({"name": passage.name, text_key: passage.text})
    return {keys.get(figure, figure): value for figure, value in (figures | sections).items()}
