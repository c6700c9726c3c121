"""A monster's stat block, on which each attack, spell and counter can be tapped."""

from functools import lru_cache

from msgspec import Struct

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.layout import AbilityRow, Entry, lay_out
from hordekeeper.bestiary.reminders import SpellList, spell_name
from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import KnownSpell, StatBlock
from hordekeeper.language.text import quoted
from hordekeeper.rules.vocabulary import EDITIONS, Edition
from hordekeeper.web.controls import Chip, Target, Verb
from hordekeeper.web.gm import verbs


class EntryView(Struct, frozen=True):
    name: str
    uses: str
    text: str
    verb: Verb | None
    spell_lists: tuple[tuple[str, tuple[Chip, ...]], ...]


class StatBlockView(Struct, frozen=True, cache_hash=True):
    subtitle: str
    abilities: tuple[AbilityRow, ...]
    details: tuple[tuple[str, str], ...]
    sections: tuple[tuple[str, tuple[EntryView, ...]], ...]
    actions: tuple[Chip, ...]
    """All that can be tapped, for a screen too small to show the whole."""
    note: str


@lru_cache(maxsize=256)
def stat_block(block: StatBlock, user: Target, edition: Edition) -> StatBlockView:
    layout = lay_out(block)
    groups = sorted(layout.sections, key=lambda group: group.title == "Traits")  # what it can do comes first
    sections = tuple((title, tuple(_entry(block, each, user, edition) for each in group)) for title, group in groups)
    entries = [entry for _, group in sections for entry in group]
    actions = [Chip(entry.name, entry.verb) for entry in entries if entry.verb]
    spells = [chip for entry in entries for _, chips in entry.spell_lists for chip in chips if chip.verb]
    # A leader's card has fields for these.
    above = ("HP", "AC") if user.kind == "monster" and user.member is None else ()
    figures = tuple(figure for figure in layout.figures if figure[0] not in above)
    return StatBlockView(
        layout.subtitle, layout.abilities, figures + layout.details, sections, (*actions, *spells), layout.note
    )


def _entry(block: StatBlock, entry: Entry, user: Target, edition: Edition) -> EntryView:
    lists = list(entry.spell_lists)
    if entry.kind in ("spell", "spellcasting") and not lists:
        lists = [SpellList("", tuple(map(KnownSpell, entry.does)))]
    chips = tuple((label, tuple(spell_chip(known, user, edition) for known in spells)) for label, spells in lists)
    return EntryView(entry.name, entry.uses, entry.text, _verb(block, entry, user), chips)


def _verb(block: StatBlock, entry: Entry, user: Target) -> Verb | None:
    match entry.kind:
        case "multiattack":
            return verbs.attack(user, "with multiattack")
        case "attack":
            return verbs.attack(user, f"with {quoted(entry.does[0])}")
        case "save":
            return verbs.save_action(user, entry.does[0])
    return None


def spell_chip(known: KnownSpell, caster: Target, edition: Edition) -> Chip:
    spell = _listed(known.name, edition)
    return Chip(spell_name(known), verbs.cast(spell, caster) if spell else None)


def _listed(name: str, edition: Edition) -> Spell | None:
    lists = (bundled.spells(each) for each in (edition, *EDITIONS))
    return next((spells[name] for spells in lists if name in spells), None)
