"""Areas and saves, for the GM."""

from collections.abc import Mapping

from hordekeeper.fight import events
from hordekeeper.fight.events import AreaResolved, AreaResult, Participant, Participants, Saved, ZoneCreated
from hordekeeper.fight.model.records import Area
from hordekeeper.language.wording import tolls
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.rolls import saves_working
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.words import amounts, present, remaining, sentences, some, verb
from hordekeeper.rules.defences import DamageTaken
from hordekeeper.rules.vocabulary import ABILITIES


def area_name(area: Area) -> str:
    """`the fireball`, but `Turn Undead` and `Spirit Guardians`."""
    name = area.spell.name
    return name if area.spell.only_types or name.endswith("s") else f"the {name.lower()}"


def blasted(event: AreaResolved, participants: Mapping[int, Participant]) -> list[Line]:
    lines = []
    for result in event.results:
        toll, participant = result.toll, participants[result.toll.who]
        thinned = participant.noun and (toll.removed or toll.slain)
        after = tolls.aftermath(toll, participant) if result.on_fail else present(thinned and remaining(toll.left))
        lines.append(
            Line(
                sentences(caught(event, result, participant, some(result.caught, participant)), *after),
                _working(event, result),
            )
        )
    return lines


def caught(
    event: AreaResolved, result: AreaResult, participant: Participant, whom: str, *, figures: bool = True
) -> str:
    """The main clause. Without `figures` it holds no damage and no reason for an immunity."""
    name, toll = area_name(event.area), result.toll
    if result.spared and not result.on_fail:
        return f"{name} has no effect on {participant.name}" + (f" ({result.spared})" if figures else "")
    if not result.caught:
        return f"{name} is too weak for {participant.name}"
    if not participant.noun:
        outcome = "is caught by" if not event.area.spell.save else "saves against" if result.saved else "fails against"
        harm = result.on_fail is not None and figures and f"takes {toll.damage:,} damage"
        return " and ".join(
            present(f"{participant.name} {outcome} {name}", harm, toll.removed and "is out of the fight")
        )
    results = present(
        verb(toll.slain, "fall") if toll.slain else result.on_fail is not None and "none falls",
        toll.removed and f"{verb(toll.removed, 'are')} out of the fight",
    )
    failed = result.caught - result.saved
    return f"{name} catches {whom} and {', and '.join(results) or (verb(failed, 'fail') if failed else 'none fails')}"


def _working(event: AreaResolved, result: AreaResult) -> tuple[str, ...]:
    spell, working = event.area.spell, []
    if event.hit and spell.damage and (spell.damage.has_dice or len(event.hit.amounts) > 1):
        working.append(f"{spell.damage} → {amounts(event.hit)}" if spell.damage.has_dice else amounts(event.hit))
    if event.hit and spell.hit_point_pool and not result.spared:
        working.append(f"{event.hit.total:,} hit points' worth, counted in true hit points")
    if result.toll.taken:  # one creature
        halved = result.saved and spell.half and "halved by the save"
        working.append(" · ".join(present(tolls.hit_working(result.toll.taken[0][0]), halved)))
    elif result.on_fail and result.on_save:
        working.append(_damage(result, result.on_fail, result.on_save, saves=bool(spell.save)))
    if result.rolls and spell.save:
        working.append(f"{ABILITIES[spell.save]}: {saves_working(result.rolls, result.saved, result.reasons)}")
    elif spell.save and event.area.dc and not result.spared and not event.area.heroic:
        working.append(f"DC {event.area.dc} {ABILITIES[spell.save]} save")
    if result.on_fail and (result.spared or (spell.condition and result.caught > 1)):
        working.append(result.spared or f"those who failed and live are {spell.condition}: `detach` them if it matters")
    return present(*working, tolls.skipped_defences(result.toll))


def _damage(result: AreaResult, on_fail: DamageTaken, on_save: DamageTaken, *, saves: bool) -> str:
    groups = (
        (result.caught - result.saved, "fail" if saves else "caught", on_fail),
        (result.saved, "save", on_save),
    )
    parts, outright, pooled = [], 0, 0
    for place, (number, label, taken) in enumerate(groups):
        if not number:
            continue
        each = f"{taken.dealt:,}" + (f" ({', '.join(taken.met)})" if taken.met else "")
        if result.lethal and result.toll.pool and taken.dealt >= result.lethal[place]:
            hp, bar = result.toll.pool.hp_each, result.lethal[place]
            enough = f"{hp:,}" if bar == hp else f"{bar:,} of {hp:,}"
            parts.append(f"{number:,} {label}: {each} each ≥ {enough} hp, slain")
            outright += number
        else:
            parts.append(f"{number:,} {label}: {number:,} × {each} = {number * taken.dealt:,}")
            pooled += number * taken.dealt
    if (pool := result.toll.pool) and pooled:
        kills = result.toll.slain - outright
        parts.append(f"tally {pool.before:,} + {pooled:,} → {kills:,} slain, tally {pool.after:,}")
    return " · ".join(parts)


def saved(event: Saved, participants: Participants) -> list[Line]:
    participant = participants[event.who]
    count, against = event.rolls.count, " ".join(present(event.dc and f"DC {event.dc}", ABILITIES[event.ability]))
    text = f"{participant.name} {'makes' if event.saved else 'fails'} the {against} save"
    if participant.noun:
        text = f"of {some(count, participant)}, {verb(event.saved, 'make')} the {against} save and "
        text += verb(count - event.saved, "fail")
    return [Line(sentences(text), (saves_working(event.rolls, event.saved, event.reasons),))]


def zoned(event: ZoneCreated, participants: Mapping[int, Participant]) -> list[Line]:
    area = event.area
    text = f"{area_name(area)} {'now bites' if event.changed else 'will bite'} up to "
    text += f"{some(area.caught, participants[event.horde])} at the {event.when} of each of their turns"
    return [Line(sentences(text), (f"{area.spell.damage}",) if area.spell.damage else ())]


WORDINGS: Wordings = {
    events.AreaResolved: Wording(blasted),
    events.ZoneCreated: Wording(zoned),
    events.Saved: Wording(saved),
    events.ZoneEnded: public("{name} ends."),
    events.ZoneLacksDc: aside("{name} has no DC, so a quarter save. Say the zone again with `dc 15` to roll."),
    events.CouldLinger: aside("That was once. To have it strike every round, `undo` and say it after `zone`."),
    events.DestroyNeedsLevel: aside("Destroying CR {cr} undead takes a cleric of level {level}."),
    events.DestroyImpossible: aside(
        "By the rules, no cleric destroys CR {cr} undead. `undo` if that should hold.", offers=[Offer("Undo", "undo")]
    ),
}
