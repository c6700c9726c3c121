"""One horde's part of the sheet, ready for the template."""

from typing import NamedTuple

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import armor_class
from hordekeeper.fight.resolving.targeting import routine
from hordekeeper.language.matching import listed
from hordekeeper.language.plurals import singular
from hordekeeper.language.wording.status import rules_that_apply
from hordekeeper.language.wording.words import present, sentences
from hordekeeper.rules.areas import lethal_damage
from hordekeeper.rules.settings import Settings
from hordekeeper.rules.tally import lethal_tally
from hordekeeper.sheet import tables, tracks


class HordeSection(NamedTuple):
    title: str
    figures: list[tuple[str, str]]
    notes: list[str]
    """Its effects, and the settings in which it differs from the fight."""
    boxes: tracks.Boxes
    tally_rule: str
    marks: range
    tally: int
    kills: dict[int, int]
    """Empty unless it is pooled."""
    members: list[tuple[int, int]]
    """The number and hit points of each, where they are few enough to list."""
    attack_rule: str
    attackers: list[int]
    hits: dict[str, list[tables.Hits]]
    area_rule: str
    saves: dict[str, list[tables.Saves]]


def section(fight: Fight, horde: Horde) -> HordeSection:
    settings, boxes = fight.settings_of(horde), tracks.boxes(fight, horde)
    fights = bool(horde.block.attacks) and not horde.bystander
    attackers = tables.attackers(horde, horde.count or boxes.total) if fights else []
    few = horde.members if horde.members and horde.count <= members.FEW else ()
    return HordeSection(
        title=_title(fight, horde),
        figures=_figures(fight, horde),
        notes=_notes(fight, horde),
        boxes=boxes,
        tally_rule=_tally_rule(fight, horde),
        marks=tracks.tally_marks(fight, horde),
        tally=horde.tally,
        kills=tracks.kills(fight, horde) if horde.members is None else {},
        members=[(member.number, member.hp) for member in few],
        attack_rule=_attack_rule(horde, settings) if fights else "",
        attackers=attackers,
        hits=tables.hits(fight, horde, attackers) if fights else {},
        area_rule=_area_rule(fight, horde),
        saves={} if few or horde.ally else tables.saves(horde, settings),
    )


def _title(fight: Fight, horde: Horde) -> str:
    waves = [wave for wave in fight.waves if wave.horde == horde.id]
    first = min((wave.round for wave in waves), default=None)
    count = horde.count or sum(wave.count for wave in waves if wave.round == first)
    title = f"{count:,} {singular(horde.name) if count == 1 else horde.name}"
    return title if horde.count or not waves else f"{title}, from round {first:,}"


def _figures(fight: Fight, horde: Horde) -> list[tuple[str, str]]:
    hp = f"{fight.hp_each(horde):,}"
    if fight.hp_each(horde) != horde.block.hp:
        hp += f" (rounded from {horde.block.hp:,})"
    initiative = f"{horde.block.initiative:+}" if horde.initiative is None else str(horde.initiative)
    ac = armor_class(horde)
    return [("AC", "__" if ac is None else str(ac)), ("Hit points", hp), ("Initiative", initiative)]


def _notes(fight: Fight, horde: Horde) -> list[str]:
    own = set(rules_that_apply(fight.settings_of(horde))) - set(rules_that_apply(fight.settings))
    front = horde.front and f"Attacks {listed(fight[who].name for who in horde.front)} first."
    effects = horde.effects and sentences(", ".join(effect.label for effect in horde.effects))
    return list(present(effects or None, horde.hidden and "Hidden.", front or None, *sorted(own)))


def _tally_rule(fight: Fight, horde: Horde) -> str:
    if horde.members is not None:
        return f"Each falls at {horde.block.hp:,} damage, and the excess is lost."
    settings = fight.settings_of(horde)
    rest = "what is left over goes round again" if settings.leftover == "carry" else "the mark goes back to 0"
    lethal = lethal_tally(fight.hp_each(horde), settings)
    return f"Move your mark along with each hit. At {lethal:,} one falls, and {rest}."


def _attack_rule(horde: Horde, settings: Settings) -> str:
    attacks = listed(f"{attack.name} ×{times}" if times > 1 else attack.name for attack, times in routine(horde))
    reasons = tables.attack_reasons(horde, settings)
    return sentences(
        f"{attacks}: hits, and their damage in all" + (", as the dice average" if settings.rolls == "dice" else ""),
        f"this counts {listed(reasons)}" if reasons else None,
        "they cannot attack while incapacitated" if horde.incapacitated else None,
    )


def _area_rule(fight: Fight, horde: Horde) -> str:
    settings, hp = fight.settings_of(horde), fight.hp_each(horde)
    on_fail = lethal_damage(hp, settings, failed=True)
    deaths = f"those who take {hp:,} or more die"
    if on_fail != hp:
        deaths = f"those who fail and take {on_fail:,} or more die, as do any who take {hp:,}"
    reasons = tables.save_reasons(horde, settings)
    return sentences(
        deaths,
        "add all lesser damage to the tally" if horde.members is None else None,
        f"the saves count {listed(reasons)}" if reasons else None,
    )
