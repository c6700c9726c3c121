"""A stat block as Markdown, which the text importer reads back unchanged."""

from msgspec.structs import astuple

from hordekeeper.bestiary.sections import LAIR, LEGENDARY, SECTIONS
from hordekeeper.bestiary.statblock import Passage, Scores, StatBlock
from hordekeeper.bestiary.wording import defences_text, passages_from_figures
from hordekeeper.rules.vocabulary import ABILITIES


def to_markdown(block: StatBlock) -> str:
    """Each figure stands once, so an edit to any of them takes effect when the text is imported again."""
    kind = " ".join(filter(None, (block.size, block.type))).capitalize()
    paragraphs = [f"## {block.name}", kind and f"*{kind}*", _figures(block)]
    passages = block.passages or passages_from_figures(block)
    for section in SECTIONS:
        entries = [_entry(passage) for passage in passages if passage.section == section]
        if section == LEGENDARY and (entries or block.legendary_actions):
            entries.insert(0, f"Legendary Action Uses: {block.legendary_actions}.")
        if entries or (section == LAIR and block.lair):
            paragraphs += [f"### {section}", *entries]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _figures(block: StatBlock) -> str:
    figures = {
        "Armor Class": "unknown" if block.ac is None else str(block.ac),
        "Hit Points": block.hp,
        "Initiative": f"{block.initiative:+}",
        "Speed": block.speed,
        "Ability Scores": block.scores and _scores(block.scores),
        "Saving Throws": ", ".join(f"{ability.title()} {block.saves[ability]:+}" for ability in ABILITIES),
        "Skills": block.skills,
        "Damage Vulnerabilities": defences_text(block.defences.vulnerable),
        "Damage Resistances": defences_text(block.defences.resistant),
        "Damage Immunities": defences_text(block.defences.immune),
        "Damage Reduction": block.defences.reduce,
        "Condition Immunities": ", ".join(block.condition_immunities),
        "Senses": block.senses,
        "Challenge": block.cr,
    }
    return "\n".join(f"- **{label}** {figure}" for label, figure in figures.items() if figure)


def _scores(scores: Scores) -> str:
    return ", ".join(f"{ability.title()} {score}" for ability, score in zip(ABILITIES, astuple(scores), strict=True))


def _entry(passage: Passage) -> str:
    # A backslash is Markdown's line break within a paragraph, so no line can pass for a new entry.
    return f"***{passage.name}.*** {passage.text}".strip().replace("\n", "\\\n")
