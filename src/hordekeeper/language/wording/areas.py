"""Areas and saves, for the GM."""

from collections.abc import Mapping

from hordekeeper.fight.events import Blasted, Catch, Role, Saved, Zoned
from hordekeeper.fight.records import Area
from hordekeeper.language.wording import tolls
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.tries import saves_working
from hordekeeper.language.wording.words import amounts, present, sentences, some, verb
from hordekeeper.rules.defences import Blow
from hordekeeper.rules.vocabulary import ABILITIES


def area_name(area: Area) -> str:
    """`the fireball`, but `Turn Undead` and `Spirit Guardians`."""
    name = area.spell.name
    return name if area.spell.only_types or name.endswith("s") else f"the {name.lower()}"


def blasted(event: Blasted, cast: Mapping[int, Role]) -> list[Line]:
    lines = []
    for catch in event.catches:
        toll, role = catch.toll, cast[catch.toll.who]
        thinned = role.noun and (toll.removed or toll.slain)
        after = tolls.aftermath(toll, role) if catch.on_fail else present(thinned and tolls.remaining(toll))
        lines.append(
            Line(sentences(caught(event, catch, role, some(catch.caught, role)), *after), _working(event, catch))
        )
    return lines


def caught(event: Blasted, catch: Catch, role: Role, whom: str, *, figures: bool = True) -> str:
    """The main clause. Without `figures` it holds no damage and no reason for an immunity."""
    name, toll = area_name(event.area), catch.toll
    if catch.spared and not catch.on_fail:
        return f"{name} has no effect on {role.name}" + (f" ({catch.spared})" if figures else "")
    if not catch.caught:
        return f"{name} is too weak for {role.name}"
    if not role.noun:
        result = "is caught by" if not event.area.spell.save else "saves against" if catch.saved else "fails against"
        harm = catch.on_fail is not None and figures and f"takes {toll.damage:,} damage"
        return " and ".join(present(f"{role.name} {result} {name}", harm, toll.removed and "is out of the fight"))
    results = present(
        verb(toll.slain, "fall") if toll.slain else catch.on_fail is not None and "none falls",
        toll.removed and f"{verb(toll.removed, 'are')} out of the fight",
    )
    failed = catch.caught - catch.saved
    return f"{name} catches {whom} and {', and '.join(results) or (verb(failed, 'fail') if failed else 'none fails')}"


def _working(event: Blasted, catch: Catch) -> tuple[str, ...]:
    spell, working = event.area.spell, []
    if event.hit and spell.damage and (spell.damage.has_dice or len(event.hit.amounts) > 1):
        working.append(f"{spell.damage} → {amounts(event.hit)}" if spell.damage.has_dice else amounts(event.hit))
    if event.hit and spell.hit_point_pool and not catch.spared:
        working.append(f"{event.hit.total:,} hit points' worth, counted in true hit points")
    if catch.toll.blows:  # one creature
        halved = catch.saved and spell.half and "halved by the save"
        working.append(" · ".join(present(tolls.blow(catch.toll.blows[0][0]), halved)))
    elif catch.on_fail and catch.on_save:
        working.append(_damage(catch, catch.on_fail, catch.on_save, saves=bool(spell.save)))
    if catch.tries and spell.save:
        working.append(f"{ABILITIES[spell.save]}: {saves_working(catch.tries, catch.saved, catch.reasons)}")
    elif spell.save and event.area.dc and not catch.spared and not event.area.heroic:
        working.append(f"DC {event.area.dc} {ABILITIES[spell.save]} save")
    if catch.on_fail and (catch.spared or (spell.condition and catch.caught > 1)):
        working.append(catch.spared or f"those who failed and live are {spell.condition}: `detach` them if it matters")
    return present(*working, tolls.unmet(catch.toll))


def _damage(catch: Catch, on_fail: Blow, on_save: Blow, *, saves: bool) -> str:
    groups = (
        (catch.caught - catch.saved, "fail" if saves else "caught", on_fail),
        (catch.saved, "save", on_save),
    )
    parts, outright, pooled = [], 0, 0
    for place, (number, result, blow) in enumerate(groups):
        if not number:
            continue
        each = f"{blow.dealt:,}" + (f" ({', '.join(blow.met)})" if blow.met else "")
        if catch.lethal and catch.toll.pool and blow.dealt >= catch.lethal[place]:
            hp, bar = catch.toll.pool.hp_each, catch.lethal[place]
            enough = f"{hp:,}" if bar == hp else f"{bar:,} of {hp:,}"
            parts.append(f"{number:,} {result}: {each} each ≥ {enough} hp, slain")
            outright += number
        else:
            parts.append(f"{number:,} {result}: {number:,} × {each} = {number * blow.dealt:,}")
            pooled += number * blow.dealt
    if (pool := catch.toll.pool) and pooled:
        kills = catch.toll.slain - outright
        parts.append(f"tally {pool.before:,} + {pooled:,} → {kills:,} slain, tally {pool.after:,}")
    return " · ".join(parts)


def saved(event: Saved, role: Role) -> Line:
    count, against = event.tries.count, " ".join(present(event.dc and f"DC {event.dc}", ABILITIES[event.ability]))
    text = f"{role.name} {'makes' if event.saved else 'fails'} the {against} save"
    if role.noun:
        text = f"of {some(count, role)}, {verb(event.saved, 'make')} the {against} save and "
        text += verb(count - event.saved, "fail")
    return Line(sentences(text), (saves_working(event.tries, event.saved, event.reasons),))


def zoned(event: Zoned, cast: Mapping[int, Role]) -> Line:
    area = event.area
    text = f"{area_name(area)} {'now bites' if event.changed else 'will bite'} up to "
    text += f"{some(area.caught, cast[event.horde])} at the {event.when} of each of their turns"
    return Line(sentences(text), (f"{area.spell.damage}",) if area.spell.damage else ())
