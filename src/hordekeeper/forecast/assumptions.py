"""What a forecast takes for granted, in words: the tactics that it plays, and what it leaves out."""

from collections import Counter
from collections.abc import Iterable, Iterator

from hordekeeper.fight.actions.initiative import rollers
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import routine
from hordekeeper.forecast.turns import has_attacked, takes_part
from hordekeeper.language.matching import listed
from hordekeeper.rules.effects import MODIFIERS

_MOST_NAMED = 6


def tactics(fight: Fight, ready: Fight) -> Iterator[str]:
    """`ready` is the fight as `preparation` left it."""
    yield _initiative(fight)
    if any(one.casts for one in ready.characters):
        yield "Casters spend their area spells first, one a turn in the order given, on the horde alone."
    if fight.characters:
        yield "Characters roll their attacks, at the horde's most wounded member and then at the leaders."
    line = f"the front line ({_some(fight[who].name for who in fight.front)})" if fight.front else "the party"
    reach = f", at most {fight.reach:,} on each in melee" if fight.reach else ""
    yield f"The horde spreads its attacks evenly over those standing in {line}{reach}."
    if any(not monster.ally for monster in fight.monsters):
        yield "A leader attacks the lowest AC among them."
    if any(one.ally for one in (*fight.hordes, *fight.monsters)):
        yield "Allies attack the horde in focus, then the other foes."
    if any(one.effects for one in ready.combatants):
        yield "Effects with no timer last the whole fight."
    yield "The fallen stay down, and nobody flees."
    for level, names in _by_level(fight).items():
        yield f"Typical figures for level {level} fill the gaps for {_some(names)}."


def left_out(fight: Fight, ready: Fight) -> Iterator[str]:
    yield "Healing, reactions, movement, and class features beyond the attack and the spells given."
    statted = [one for one in ready.combatants if not isinstance(one, Character) and takes_part(ready, one)]
    if unplayed := [f"{one.block.name} ({_some(names)})" for one in statted if (names := _unplayed(one))]:
        yield f"From the stat blocks: {_some(unplayed)}."
    if uncast := list(_uncast(fight, ready)):
        yield f"Spells that would fell nobody, or would end the caster's concentration: {_some(uncast)}."
    if timed := [f"{held.label} on {one.name}" for one in fight.combatants for held in one.effects if held.timer]:
        yield f"Effects on a timer: {_some(timed)}."
    spells = [zone.area.spell for zone in ready.zones] + [cast.spell for one in ready.characters for cast in one.casts]
    if conditions := [f"{one.condition} ({one.name})" for one in spells if one.condition and not one.removes]:
        yield f"Conditions from spells: {_some(conditions)}."
    if any(spell.concentration for spell in spells):
        yield "Concentration saves: a zone lasts until its caster drops."
    removed = any(one.removed for one in fight.combatants if not isinstance(one, Character))
    if removed or any(spell.removes for spell in spells):
        yield "The return of monsters that are removed from play."
    if no_dc := [zone.area.spell.name for zone in ready.zones if zone.area.spell.save and zone.area.dc is None]:
        yield f"Rolled saves against {_some(no_dc)}, for want of a DC: a quarter save."


def _some(names: Iterable[str]) -> str:
    return listed(dict.fromkeys(names), most=_MOST_NAMED)


def _initiative(fight: Fight) -> str:
    if fight.acting:
        moment = "after the attack by" if has_attacked(fight) else "with the action of"
        return f"Play goes on in the order set, from round {fight.round:,}, {moment} {fight.acting.name}."
    clauses = ["characters without a number act first"] * any(one.initiative is None for one in fight.characters)
    clauses += ["monsters without a number roll in each fight"] * bool(rollers(fight))
    return f"In initiative, {', and '.join(clauses)}." if clauses else "Initiative is as set."


def _by_level(fight: Fight) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for one in fight.characters:
        if one.level and one.standing and _has_gaps(one):
            names.setdefault(one.level, []).append(one.name)
    return names


def _has_gaps(one: Character) -> bool:
    return None in (one.hp, one.ac, one.attack) or (bool(one.casts) and one.dc is None)


def _unplayed(one: Horde | Monster) -> list[str]:
    block = one.block
    attacks = [attack for attack, _ in routine(one)] if block.attacks else []
    names = [f"the save against its {attack.name}" for attack in attacks if attack.rider]
    names += [action.name for action in block.save_actions]
    names += [trait for trait in block.traits if trait not in MODIFIERS]
    return names + ["legendary actions"] * bool(block.legendary_actions) + ["lair actions"] * block.lair


def _uncast(fight: Fight, ready: Fight) -> Iterator[str]:
    for given, kept in zip(fight.characters, ready.characters, strict=True):
        spare: Counter[str] = Counter()
        for casts, sign in ((given.casts, 1), (kept.casts, -1)):
            for casting in casts:
                spare[casting.spell.name] += sign * casting.times
        yield from (f"{given.name}'s {name} ×{times:,}" for name, times in spare.items() if times)
