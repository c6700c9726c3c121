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
from hordekeeper.web.gm import verbs
from hordekeeper.web.parts.controls import Chip, Target, Verb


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
    sections = tuple((title, tuple(_entry(each, user, edition) for each in group)) for title, group in groups)
    entries = [entry for _, group in sections for entry in group]
    actions = [Chip(entry.name, entry.verb) for entry in entries if entry.verb]
    spells = [chip for entry in entries for _, chips in entry.spell_lists for chip in chips]
    # A leader's card has fields for these.
    above = ("HP", "AC") if user.kind == "monster" and user.member is None else ()
    figures = tuple(figure for figure in layout.figures if figure[0] not in above)
    return StatBlockView(
        layout.subtitle, layout.abilities, figures + layout.details, sections, (*actions, *spells), layout.note
    )


def _entry(entry: Entry, user: Target, edition: Edition) -> EntryView:
    lists = list(entry.spell_lists)
    if _offers_spells(entry) and not lists:
        lists = [SpellList("", tuple(map(KnownSpell, entry.does)))]
    chips = tuple((label, tuple(spell_chip(known, user, edition) for known in spells)) for label, spells in lists)
    return EntryView(entry.name, entry.uses, entry.text, _verb(entry, user), chips)


def _offers_spells(entry: Entry) -> bool:
    return entry.kind == "spellcasting" or (entry.kind == "spell" and len(entry.does) > 1)


def _verb(entry: Entry, user: Target) -> Verb | None:
    feature = entry.feature
    if entry.kind == "multiattack":
        return verbs.attack(user, "with multiattack")
    if entry.kind == "attack" and user.kind == "horde" and feature.section == "action":
        return verbs.attack(user, f"with {quoted(entry.does[0])}")
    is_passive = entry.kind == "reminder" and feature.section == "trait" and not entry.uses
    return None if is_passive or _offers_spells(entry) else verbs.use(user, feature, entry.kind)


def spell_chip(known: KnownSpell, caster: Target, edition: Edition) -> Chip:
    return Chip(spell_name(known), verbs.cast(_listed(known.name, edition), caster))


def _listed(name: str, edition: Edition) -> Spell:
    """One that is in neither edition can still be cast, and is only counted."""
    lists = (bundled.spells(each) for each in (edition, *EDITIONS))
    return next((spells[name] for spells in lists if name in spells), Spell(name))
