"""The bundled monster that stands in when a creature is based on one that its file does not hold."""

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.markup import quoted
from hordekeeper.bestiary.statblock import Passage, StatBlock
from hordekeeper.bestiary.wording import defences_text, passages_from_figures
from hordekeeper.errors import MalformedError
from hordekeeper.rules.vocabulary import ABILITIES, Edition


def bundled_base(name: str, edition: Edition, doubts: list[str]) -> StatBlock:
    """Look in that edition first."""
    other: Edition = "2014" if edition == "2024" else "2024"
    for source in (edition, other):
        monsters = bundled.monsters(source)
        if found := next((each for each in monsters if each.lower() == name.lower()), None):
            doubts.append(f"Its base is not in the file, so the figures of the bundled {source} {found} are used.")
            return monsters[found]
    raise MalformedError(f"It is based on {quoted(name)}, which is neither in the file nor in the SRD.")


def as_record(block: StatBlock, keys: dict[str, str], text_key: str) -> dict[str, object]:
    """A stat block in a format's own shape. `keys` gives its key for each of the figures and sections."""
    figures: dict[str, object] = {
        "saves": {ability: block.saves[ability] for ability in ABILITIES},
        "immunities": defences_text(block.defences.immune),
        "resistances": defences_text(block.defences.resistant),
        "vulnerabilities": defences_text(block.defences.vulnerable),
        "condition_immunities": list(block.condition_immunities),
    }
    sections: dict[str, list[Passage]] = {}
    for passage in passages_from_figures(block):
        sections.setdefault(passage.section, []).append(passage)
    for section, passages in sections.items():
        figures[section] = [{"name": each.name, text_key: each.text} for each in passages]
    shared = {key: getattr(block, key) for key in ("name", "size", "type", "ac", "hp", "cr")}
    return shared | {keys[figure]: value for figure, value in figures.items() if Node(value)}
