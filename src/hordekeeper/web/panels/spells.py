"""The panel from which any spell that has figures can be chosen."""

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.rules.vocabulary import Edition
from hordekeeper.web.gm import verbs
from hordekeeper.web.parts.controls import Chip


def by_level(edition: Edition, words: str = "") -> dict[str, list[Chip]]:
    levels: dict[str, list[Chip]] = {}
    wanted = words.strip().lower()
    spells = [one for one in bundled.spells(edition).values() if _has_figures(one) and wanted in one.name.lower()]
    for spell in sorted(spells, key=lambda spell: (spell.level is None, spell.level or 0, spell.name)):
        title = {None: "Features", 0: "Cantrips"}.get(spell.level, f"Level {spell.level}")
        levels.setdefault(title, []).append(Chip(spell.name, verbs.cast(spell)))
    return levels


def _has_figures(spell: Spell) -> bool:
    return any((spell.damage, spell.healing, spell.temp_hp, spell.condition, spell.effect, spell.removes))
