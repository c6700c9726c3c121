"""The pad: its tabs, and the pages of verbs and options beside its digits."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.events import AreaResolved, ZoneCreated
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import most_caught
from hordekeeper.language.text import quoted
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.effects import EFFECTS
from hordekeeper.rules.vocabulary import ABILITIES, DAMAGE_TYPES, WEAPON_TYPES
from hordekeeper.table import View
from hordekeeper.web.gm import verbs
from hordekeeper.web.parts.controls import ANYONE, MONSTERS, Chip, Kind, Verb, option, pattern

_USUAL_SPELLS = ("Fireball", "Thunderwave", "Turn Undead", "Hypnotic Pattern", "Spirit Guardians", "Wall of Fire")
_SPELLS_SHOWN = 12
_SPELLS_BESIDE_DAMAGE = 2


class Page(Struct, frozen=True, cache_hash=True):
    name: str
    tab: str
    chips: tuple[Chip, ...]
    links: tuple[tuple[str, str], ...] = ()
    """Labels, and the panels that they open."""
    joins: bool = False
    """Whether it has the key that joins two parts of a hit."""


TABS = {
    "damage": Chip("Damage", verbs.DAMAGE),
    "heal": Chip("Heal", verbs.HEAL),
    "spell": Chip("Spell"),
    "attack": Chip("Attack", verbs.ATTACK),
    "more": Chip("More"),
}

_COMMON_TYPES = dict.fromkeys((*reversed(WEAPON_TYPES), "fire", "radiant", *DAMAGE_TYPES))
_TYPES = tuple(option(name, slot="type") for name in _COMMON_TYPES)
_QUALITIES = (option("magic"), option("half"), option("silver"), option("adamantine"), option("critical", "crit"))
_ROLLS = (
    option("advantage", "adv", "mode", each=True),
    option("disadvantage", "dis", "mode", each=True),
    option("round up", "up", "rounding", each=True),
    option("round down", "down", "rounding", each=True),
    option("roll dice", "dice", each=True),
    option("no traits", "flat", each=True),
)
_ABILITY_AND_DC = (*(option(name, slot="ability") for name in ABILITIES), option("DC…", "dc {}"))
_SAVES = (
    option("saved", slot="save", only_each=True),
    option("failed", slot="save", only_each=True),
    option("catches…", "x{}"),
    option("DC…", "dc {}"),
    option("level…", "level {}"),
    option("all fail", "heroic"),
    option("no save", "nosave", "on a success"),
    option("negates", slot="on a success"),
    option("disable"),
)


def _on_horde(label: str, words: str, page: str = "more") -> Chip:
    return Chip(label, Verb(pattern("{targets}:", words, "{amount}", "{options}"), page, carries=MONSTERS))


_MORE = (
    _on_horde("Kill", "kill", "some"),
    _on_horde("Remove", "remove", "some"),
    _on_horde("Return", "return"),
    _on_horde("Reinforce", "reinforce"),
    _on_horde("Wave", "wave", "wave"),
    _on_horde("Detach", "detach"),
    _on_horde("Saves", "saves", "saves"),
    _on_horde("Morale", "morale", "morale"),
    Chip("Front line", Verb(pattern("front", "{targets}"), "more", many=True, carries=("character",))),
    Chip("Reach", Verb(pattern("reach", "{amount}"), "more")),
    Chip("End round", Verb(pattern("end round"), "more", carries=())),
    Chip("Roll a d20", Verb(pattern("roll 1d20", "+{amount}"), "more", carries=())),
)
_FIXED_PAGES = (
    Page("heal", "heal", (Chip("Temporary", verbs.TEMP_HP), Chip("Several…", verbs.HEAL_SEVERAL))),
    Page(
        "attack", "attack", (*_ROLLS, option("ranged"), option("charge"), option("bonus…", "+{}", "bonus", each=True))
    ),
    Page("strike", "attack", _ROLLS[:2]),
    Page("none", "", ()),
    Page("more", "more", _MORE, links=(("Scene…", "panels/scene"), ("Initiative…", "panels/initiative"))),
    Page("some", "more", (option("all"),)),
    Page("morale", "more", (option("DC…", "dc {}"), *_ROLLS[:2])),
    Page("wave", "more", (option("in round…", "round {}"), option("every…", "every {}"), option("times…", "x{}"))),
    Page("saves", "more", (*_ABILITY_AND_DC, *_ROLLS)),
)


def pages(view: View) -> Iterator[Page]:
    fight = view.fight
    spells = _spells(view)
    likeliest = [_spell_chip(fight, spell) for spell in spells if spell.damage][:_SPELLS_BESIDE_DAMAGE]
    by = tuple(option(f"by {one.name}", f"by {quoted(one.name)}", "by") for one in fight.characters)
    several = Chip("Several…", verbs.DAMAGE_SEVERAL)
    damage = (*likeliest, *_TYPES[:5], *_QUALITIES[:2], several, *_TYPES[5:], *_QUALITIES[2:], *by)
    yield Page("damage", "damage", damage, joins=True)
    yield Page(
        "spell",
        "spell",
        (*(_spell_chip(fight, spell) for spell in spells), *_areas()),
        links=(("All spells…", "panels/spells"),),
    )
    yield Page("cast", "spell", (*_SAVES, *by, *_ROLLS, *_TYPES))
    yield Page("effect", "", _durations(fight))
    yield from _FIXED_PAGES


def _spells(view: View) -> list[Spell]:
    """The latest cast, then the party's own, then the usual ones."""
    events = [event for entry in reversed(view.log) if entry.outcome for event in entry.outcome.events]
    recent = [event.area.spell.name for event in events if isinstance(event, AreaResolved | ZoneCreated)]
    known = [casting.spell.name for one in view.fight.characters for casting in one.casts]
    listed = bundled.spells(view.fight.edition)
    names = [name for name in dict.fromkeys([*recent, *known, *_USUAL_SPELLS]) if name in listed]
    return [listed[name] for name in names[:_SPELLS_SHOWN]]


def _spell_chip(fight: Fight, spell: Spell) -> Chip:
    """An area's says how many it catches."""
    return Chip(spell.name, verbs.cast(spell), note=str(most_caught(fight, spell)) if spell.shape else "")


@cache
def _areas() -> tuple[Chip, ...]:
    return tuple(
        Chip(size if size.endswith("line") else f"{size} area", verbs.area(size), note=str(caught))
        for size, caught in CAUGHT.items()
    )


def _durations(fight: Fight) -> tuple[Chip, ...]:
    chips = [
        option("to its turn's end", "until end", "lasts"),
        option("to its turn's start", "until start", "lasts"),
        option("1 minute", "for 1 minute", "lasts"),
        option("rounds…", "for {}", "lasts"),
        option("end it", "off", "lasts"),
    ]
    if acting := fight.acting:
        chips.append(option(f"to the end of {acting.name}'s", f"until end of {quoted(acting.name)}", "lasts"))
    holders = (option(f"held by {one.name}", f"held by {quoted(one.name)}", "held") for one in fight.characters)
    return (*chips, *holders, option("save ends"), *_ABILITY_AND_DC)


@cache
def effects() -> tuple[tuple[Chip, tuple[Kind, ...]], ...]:
    """What the chosen combatant can be given, and the kinds of combatant that each is offered for."""
    return tuple(
        (Chip(kind.name, verbs.give(kind.verb)), ("character",) if kind.group == "feature" else ANYONE)
        for kind in EFFECTS.values()
        if kind.verb
    )
