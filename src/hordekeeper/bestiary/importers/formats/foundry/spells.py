"""An actor's spell items, put into the words of a printed stat block."""

from hordekeeper.bestiary.importers.formats.fields import slots_label
from hordekeeper.bestiary.importers.formats.foundry.actor import Actor, system_of
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.sections import TRAITS


def add_spells(actor: Actor, made: Draft) -> None:
    """List the spells that no description names. A description tells more of how each is cast."""
    described = " ".join(passage.text for passage in made.passages).lower() if actor.spells else ""
    lists: dict[str, list[str]] = {}
    for spell in sorted(actor.spells, key=lambda spell: system_of(spell)["level"].number or 0):
        if spell["name"].text.lower() not in described:
            lists.setdefault(_label(system_of(spell), actor), []).append(spell["name"].text)
    if lists:
        lines = [f"{label}: {', '.join(names)}" for label, names in lists.items()]
        opening = f"It casts these spells (spell save DC {actor.dc('spellcasting')}):"
        has_a_list = any("spellcasting" in passage.name.lower() for passage in made.passages)
        made.add(TRAITS, "Further Spellcasting" if has_a_list else "Spellcasting", "\n".join([opening, *lines]))


def _label(spell: Node, actor: Actor) -> str:
    level = spell["level"].number or 0
    if uses := spell["uses.max"].number:
        return f"{uses}/day each"
    slots = actor.system[f"spells.spell{level}"].first("override", "max", "value").number
    if level and (spell.first("method", "preparation.mode").text in ("atwill", "innate") or not slots):
        return "At will"
    return slots_label(level, slots)
