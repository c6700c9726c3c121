"""The sheet as one HTML page. Every list on it has a greatest length, so that it never needs a second."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from hordekeeper.errors import MissingFigureError
from hordekeeper.fight.model.combatants import THE_PARTY, Character, Combatant, Horde
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import routine, situation
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.status import in_force
from hordekeeper.language.wording.words import defence_list
from hordekeeper.rules.areas import CAUGHT, lethal_damage
from hordekeeper.rules.effects import MODIFIERS
from hordekeeper.rules.vocabulary import ABILITIES
from hordekeeper.sheet import tables, tracks

_LINES = 22
"""Shared by the boxes, the table of hits and the other combatants, who get what is left."""


def render(fight: Fight) -> str:
    """The sheet for the horde in focus, with the other combatants in brief."""
    if fight.focus is None:
        raise MissingFigureError("A sheet needs a horde. Add one, as in `add 40 skeletons`.")
    horde = fight.horde(fight.focus)
    settings, hp, block = fight.settings_of(horde), fight.hp_each(horde), horde.block
    boxes = tracks.boxes(fight, horde)
    kinds = routine(horde) if block.attacks else []
    attackers = tables.attackers(horde.count or boxes.total, kinds)
    hits = tables.hits(horde, kinds, settings, attackers) if kinds else {}
    how = situation(horde, THE_PARTY, RollOptions(), melee=any(attack.reach != "ranged" for attack, _ in kinds))
    room = _LINES - len(boxes.rows) - 2 * bool(boxes.smaller) - 2 * len(hits)
    others = [one for one in fight.combatants if one.id != horde.id and (one.standing or isinstance(one, Character))]
    others.sort(key=lambda one: (one.ally, isinstance(one, Character)))
    return _template().render(
        fight=fight,
        horde=horde,
        block=block,
        hp=hp,
        settings=settings,
        saves={ability.capitalize(): block.saves[ability] for ability in ABILITIES},
        attacks=_attacks(horde),
        features=_features(horde),
        plans=_plans(fight, horde),
        boxes=boxes,
        marks=tracks.tally_marks(fight, horde),
        kills=tracks.kills(fight, horde),
        attackers=attackers,
        hits=hits,
        mode=f"{how.mode} from {listed(how.reasons)}" if how.mode != "flat" else None,
        areas=[(size, caught, tables.AREA_EXAMPLES[size]) for size, caught in CAUGHT.items()],
        area_saves=tables.saves(horde, settings),
        lethal=[lethal_damage(hp, settings, failed=failed) for failed in (True, False)],
        others=[(one, _strength(fight, one), _attacks(one)) for one in others[:room]],
        unlisted=len(others[room:]),
        rules=in_force(settings),
    )


@cache
def _template() -> Template:
    pages = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["number"] = "{:,}".format
    pages.filters["signed"] = "{:+}".format
    return pages.get_template("sheet.html")


def _attacks(one: Combatant) -> str:
    if isinstance(one, Character) or not one.block.attacks:
        return ""
    told = []
    for attack, times in routine(one):
        rider = attack.rider and f", DC {attack.rider.dc} {ABILITIES[attack.rider.ability]} save"
        often = f" ×{times}" * (times > 1)
        told.append(f"{attack.name}{often} {attack.bonus:+}, {attack.average:,} ({attack.damage}){rider or ''}")
    return "; ".join(told)


def _features(horde: Horde) -> list[str]:
    """What changes the arithmetic comes first, as a long list is cut short."""
    block = horde.block
    traits = sorted(block.traits, key=lambda trait: trait not in MODIFIERS)
    unaffected = [f"immune to conditions: {', '.join(block.condition_immunities)}"] * bool(block.condition_immunities)
    return [*defence_list(block.defences), *traits, *unaffected]


def _plans(fight: Fight, horde: Horde) -> list[str]:
    plans = [f"{wave.count:,} more {wave.schedule}" for wave in fight.waves if wave.horde == horde.id]
    plans += [f"at most {fight.reach:,} on each target in melee"] if fight.reach else []
    plans += [f"front line: {listed(fight[who].name for who in fight.front)}"] * bool(fight.front)
    return plans + [zone.area.spell.name for zone in fight.zones if zone.horde == horde.id]


def _strength(fight: Fight, one: Combatant) -> str:
    if isinstance(one, Horde):
        return f"{one.count:,} × {fight.hp_each(one):,}"
    return "" if one.hp is None else f"{one.hp:,}"
