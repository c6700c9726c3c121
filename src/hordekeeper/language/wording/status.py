"""The state of a fight in words: one line for each combatant, and the rules in force."""

from hordekeeper.fight.combatants import Character, Combatant, Horde
from hordekeeper.fight.state import Fight
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import defence_list
from hordekeeper.rules.settings import CHOICES, Settings

MEANINGS: dict[str, dict[str, str]] = {
    "pool": {
        "on": "All damage goes into one tally, and each monster's worth fells one.",
        "off": "Each monster has its own hit points.",
    },
    "kill": {
        "reach": "Damage equal to a monster's hit points kills it.",
        "exceed": "Damage must pass a monster's hit points to kill it.",
    },
    "leftover": {
        "carry": "Damage left over from a kill carries on to the next monster.",
        "discard": "Damage left over from a killing hit is lost.",
    },
    "hp": {
        "exact": "Hit points are not rounded.",
        "5": "Hit points are rounded to the nearest 5.",
        "10": "Hit points are rounded to the nearest 10.",
    },
    "rolls": {
        "quarter": "A quarter of the horde's attacks and saves succeed, and half with advantage.",
        "twice": "The horde rolls twice, and each success stands for a quarter of it.",
        "odds": "The horde's attacks and saves succeed as often as real dice would on average.",
        "dice": "Every attack and save is rolled.",
        "mob": "The horde hits by the mob table: so many attacks to each hit, going by AC.",
    },
    "disadvantage": {
        "tenth": "With disadvantage, one attack in ten hits.",
        "none": "With disadvantage, every attack misses.",
    },
    "rounding": {
        "nearest": "Shares round to the nearest, and an exact half favours the characters.",
        "down": "The horde's shares round down.",
        "up": "The horde's shares round up.",
    },
    "area": {
        "damage": "An area kills those who take their full hit points; lesser damage is pooled.",
        "close": "An area also kills those who fail and take four fifths of their hit points.",
        "fail": "An area kills all who fail and take any damage.",
    },
}


def in_force(settings: Settings) -> dict[str, tuple[str, str]]:
    """Each setting's value, and what that means."""
    return {name: (value := getattr(settings, name), MEANINGS[name][value]) for name in CHOICES}


def rules_lines(fight: Fight) -> list[Line]:
    settings = tuple(f"{name} {value}: {meaning}" for name, (value, meaning) in in_force(fight.settings).items())
    return [Line(f"The {fight.rule_set} rules, with the {fight.edition} SRD.", settings)]


def strength(fight: Fight, one: Combatant) -> str:
    """The figure that a GM glances at."""
    if isinstance(one, Horde):
        return f"{one.count:,} standing, {fight.to_next_kill(one):,} to the next kill" if one.count else "none standing"
    if isinstance(one, Character) and not one.standing:
        saves = f"dying ({one.death_successes} made, {one.death_failures} failed)"
        return "dead" if one.dead else "stable at 0 hp" if one.stable else saves
    if not isinstance(one, Character) and not one.standing:
        return "out of play" if one.hp else "slain"
    hp = "standing" if one.hp is None else f"{one.hp:,}/{one.max_hp:,} hp"
    return hp + (f" +{one.temp_hp:,} temporary" if one.temp_hp else "")


def _details(fight: Fight, one: Combatant) -> list[str]:
    told = [f"AC {one.ac}"] * (one.ac is not None) + [f"initiative {one.initiative}"] * (one.initiative is not None)
    if isinstance(one, Horde):
        told += [f"{fight.hp_each(one):,} hp each"] + [f"tally {one.tally:,}"] * (one.members is None)
        told += [f"{one.slain:,} slain"] + [f"{one.removed:,} removed"] * bool(one.removed)
        told += [f"#{member.number} at {member.hp:,}" for member in one.members or () if member.hp < one.block.hp][:8]
        told += ["ally"] * one.ally + [f"{name} {value}" for name, value in one.rules]
    told += [effect.label for effect in one.effects] + ["hidden"] * one.hidden + ["front"] * (one.id in fight.front)
    return told + defence_list(one.defences)


def status_lines(fight: Fight) -> list[Line]:
    if not fight.roster:
        return [Line("Nobody is in the fight yet. Start with `add 40 skeletons`.")]
    lines = []
    if fight.round:
        order = [f"[{fight[who].name}]" if who == fight.turns.current else fight[who].name for who in fight.turns.order]
        lines.append(Line(f"Round {fight.round}", (" → ".join(order),) * fight.turns.running))
    for one in fight.combatants:
        details = " · ".join(_details(fight, one))
        lines.append(Line(f"{one.name}: {strength(fight, one)}", (details,) * bool(details)))
    pending = [f"{zone.area.spell.name} on {fight[zone.horde].name}" for zone in fight.zones]
    pending += [f"{wave.count:,} {fight.horde(wave.horde).noun} {wave.schedule}" for wave in fight.waves]
    pending += [f"reach {fight.reach}"] * bool(fight.reach)
    return lines + [Line(f"In force: {listed(pending)}.", tone="aside")] * bool(pending)
