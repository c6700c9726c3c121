"""The state of a fight in words: one line for each combatant, and the rules in force."""

from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Member
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.set_pieces import set_piece_lines
from hordekeeper.language.wording.words import defence_list, present
from hordekeeper.language.wording.zones import zone_line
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
        "damage": "An area kills those who take their full hit points. The others keep their wounds.",
        "close": "An area also kills those who fail and take four fifths of their hit points.",
        "fail": "An area kills all who fail and take any damage.",
    },
}


def in_force(settings: Settings) -> dict[str, tuple[str, str]]:
    """Each setting's value, and what that means."""
    return {name: (value := getattr(settings, name), MEANINGS[name][value]) for name in CHOICES}


def rules_that_apply(settings: Settings) -> list[str]:
    """The meanings of the settings that make a difference, given the others."""
    idle = set()
    if settings.pool == "off":
        idle |= {"kill", "leftover", "hp"}
    if settings.rolls != "quarter":
        idle.add("disadvantage")
    if settings.rolls == "dice":
        idle.add("rounding")
    return [meaning for name, (_, meaning) in in_force(settings).items() if name not in idle]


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
        if one.id in awaited(fight):
            return "arrives later"
        if one.may_rise:
            return "down, but regenerating"
        return "out of play" if one.hp else "slain"
    hp = "standing" if one.hp is None else f"{one.hp:,}/{one.max_hp:,} hp"
    return hp + (f" +{one.temp_hp:,} temporary" if one.temp_hp else "")


def _details(fight: Fight, one: Combatant) -> tuple[str, ...]:
    own_front = "" if isinstance(one, Character) else listed(fight[who].name for who in one.front)
    return present(
        one.ac is not None and f"AC {one.ac}",
        one.initiative is not None and f"initiative {one.initiative}",
        *(_horde_details(fight, one) if isinstance(one, Horde) else ()),
        *(effect.label for effect in one.effects),
        one.hidden and "hidden",
        not isinstance(one, Character) and one.bystander and "bystander",
        own_front and f"attacks {own_front} first",
        one.id in fight.front and "front",
        *defence_list(one.defences),
    )


def _horde_details(fight: Fight, horde: Horde) -> tuple[str, ...]:
    wounded = [member for member in horde.members or () if member.hp < horde.block.hp or member.effects]
    return present(
        f"{fight.hp_each(horde):,} hp each",
        horde.members is None and f"tally {horde.tally:,}",
        f"{horde.slain:,} slain",
        horde.removed and f"{horde.removed:,} removed",
        listed(map(_member, wounded), most=8),
        horde.ally and "ally",
        *(f"{name} {value}" for name, value in horde.rules),
    )


def _member(member: Member) -> str:
    effects = f" ({', '.join(effect.label for effect in member.effects)})" if member.effects else ""
    return f"#{member.number} at {member.hp:,}{effects}"


def status_lines(fight: Fight) -> list[Line]:
    if not fight.roster:
        return [Line("Nobody is in the fight yet. Start with `add 40 skeletons`.")]
    lines = []
    if fight.round:
        order = [f"[{fight[who].name}]" if who == fight.turns.current else fight[who].name for who in fight.turns.order]
        lines.append(Line(f"Round {fight.round}", present(fight.turns.running and " → ".join(order))))
    for one in fight.combatants:
        lines.append(Line(f"{one.name}: {strength(fight, one)}", present(" · ".join(_details(fight, one)))))
    if pending := in_force_lines(fight):
        lines.append(Line("In force, and to come:", tuple(pending), tone="aside"))
    return lines


def in_force_lines(fight: Fight) -> list[str]:
    lines = [zone_line(fight, zone) for zone in fight.zones]
    lines += [line.text for line in set_piece_lines(fight)]
    if fight.front:
        lines.append(f"The front line is {listed(fight[who].name for who in fight.front)}.")
    if fight.reach:
        lines.append(f"At most {fight.reach:,} can reach each target in melee, shared between the hordes.")
    return lines
