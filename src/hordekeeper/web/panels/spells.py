"""The panel from which any spell that has figures can be chosen."""

from functools import cache

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.rules.vocabulary import Edition
from hordekeeper.web.gm import verbs
from hordekeeper.web.parts.controls import Chip


@cache
def by_level(edition: Edition) -> dict[str, list[Chip]]:
    levels: dict[str, list[Chip]] = {}
    spells = filter(_has_figures, bundled.spells(edition).values())
    for spell in sorted(spells, key=lambda spell: (spell.level is None, spell.level or 0, spell.name)):
        title = {None: "Features", 0: "Cantrips"}.get(spell.level, f"Level {spell.level}")
        levels.setdefault(title, []).append(Chip(spell.name, verbs.cast(spell)))
    return levels


def _has_figures(spell: Spell) -> bool:
    return any((spell.damage, spell.healing, spell.temp_hp, spell.condition, spell.effect, spell.removes))
