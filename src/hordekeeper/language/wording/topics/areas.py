"""Sentences about spells, areas, zones and saves."""

from hordekeeper.fight import events
from hordekeeper.fight.events import AreaResolved, AreaResult, Participant, Participants, Saved, SpellCast
from hordekeeper.fight.spells.profile import effect_names
from hordekeeper.language.text import quoted
from hordekeeper.language.wording import tolls, zones
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.topics.effects import own_saves_working
from hordekeeper.language.wording.words import amounts, counted, present, remaining, sentences, some, verb
from hordekeeper.language.wording.zones import area_name
from hordekeeper.rules.defences import DamageTaken
from hordekeeper.rules.vocabulary import ABILITIES


def _area_resolved(event: AreaResolved, participants: Participants) -> list[Line]:
    lines: list[Line] = []
    for result in event.results:
        participant = participants[result.toll.who]
        text = sentences(
            caught(event, result, participant, some(result.caught, participant)), *_after(result, participant)
        )
        lines.append(Line(text, present("" if lines else _casting(event, participants), *_working(event, result))))
    return lines


def _after(result: AreaResult, target: Participant) -> list[str]:
    toll = result.toll
    if toll.member and not toll.slain:
        return list(present(toll.damage and f"{counted(toll.member_hp or 0, 'hit point')} left"))
    if toll.member:
        return [f"{tolls.member_name(target, toll.member)} falls", remaining(toll.left)]
    if result.on_fail or not target.noun:
        return tolls.aftermath(toll, target)
    return list(present((toll.removed or toll.slain) and remaining(toll.left)))


def caught(
    event: AreaResolved, result: AreaResult, participant: Participant, whom: str, *, figures: bool = True
) -> str:
    """The main clause. Without `figures` it holds no damage and no reason for an immunity."""
    name, toll = area_name(event.area), result.toll
    participant = tolls.of_members(participant, [toll.member] if toll.member else [])
    if result.spared and not result.on_fail:
        return f"{name} has no effect on {participant.name}" + (f" ({result.spared})" if figures else "")
    if not result.caught:
        return f"{name} is too weak for {participant.name}"
    if not participant.noun:
        outcome = "is caught by"
        if event.area.spell.save:
            outcome = "saves against" if result.saved else "fails against"
        harm = result.on_fail is not None and figures and f"takes {toll.damage:,} damage"
        clauses = present(f"{participant.name} {outcome} {name}", harm, toll.removed and "is out of the fight")
        return " and ".join(clauses)
    results = present(
        verb(toll.slain, "fall") if toll.slain else result.on_fail is not None and "none falls",
        toll.removed and f"{verb(toll.removed, 'are')} out of the fight",
    )
    failed = result.caught - result.saved
    return f"{name} catches {whom} and {', and '.join(results) or (verb(failed, 'fail') if failed else 'none fails')}"


def _casting(event: AreaResolved, participants: Participants) -> str:
    """What holds for all whom it catches: the caster, the level, the DC and the roll."""
    area, spell, told = event.area, event.area.spell, []
    if area.caster_ref:
        told.append(f"by {tolls.of_members(participants[area.caster_ref.id], area.caster_ref.members).name}")
    hit = event.hit if spell.hit_point_pool or any(result.on_fail for result in event.results) else None
    rolled = hit is not None and spell.damage is not None and spell.damage.has_dice
    if spell.level and spell.upcast and (rolled or (told and not spell.damage)):
        told.append(f"level {spell.level}")
    if spell.save and area.dc and not area.heroic and (told or any(result.caught == 1 for result in event.results)):
        told.append(f"DC {area.dc} {ABILITIES[spell.save]} save")
    if hit and rolled:
        told.append(f"{spell.damage} → {amounts(hit)}")
    elif hit and len(hit.amounts) > 1:
        told.append(amounts(hit))
    if hit and spell.hit_point_pool:
        told.append(f"{hit.total:,} hit points' worth, counted in true hit points")
    return " · ".join(told)


def _working(event: AreaResolved, result: AreaResult) -> tuple[str, ...]:
    spell = event.area.spell
    own: list[str] = []
    if result.toll.taken:  # one creature
        taken = result.toll.taken[0][0]
        own += present(taken.dealt != taken.hit.total and tolls.hit_working(taken))
        own += present(result.saved and spell.half and not result.evasion and "halved by the save")
        own += present(result.toll.absorbed and f"{result.toll.absorbed:,} to temporary hit points")
        own += present(result.toll.member and result.toll.survived and tolls.survived(result.toll))
    if result.rolls and spell.save:
        own.append(f"{ABILITIES[spell.save]}: {own_saves_working(result.rolls, result.saved, result.reasons)}")
    else:
        own += [*result.reasons, *present(result.assumed and "taken to fail")]
    working = [" · ".join(own)]
    if not result.toll.taken and result.on_fail and result.on_save:
        working.insert(0, _damage(result, result.on_fail, result.on_save, saves=bool(spell.save)))
    if result.on_fail and result.spared:
        working.append(result.spared)
    elif result.toll.pool and not spell.removes and (names := effect_names(spell)):
        working.append(f"those who failed and live are {' and '.join(names)}: `detach` them if it matters")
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


def _saved(event: Saved, participants: Participants) -> list[Line]:
    participant = tolls.of_members(participants[event.who], event.members)
    count, against = event.rolls.count, " ".join(present(event.dc and f"DC {event.dc}", ABILITIES[event.ability]))
    text = f"{participant.name} {'makes' if event.saved else 'fails'} the {against} save"
    if participant.noun:
        text = f"of {some(count, participant)}, {verb(event.saved, 'make')} the {against} save and "
        text += verb(count - event.saved, "fail")
    return [Line(sentences(text), (own_saves_working(event.rolls, event.saved, event.reasons),))]


def _saves_assumed(event: events.SavesAssumed, participants: Participants) -> list[Line]:
    names = [participants[who].name for who in event.who]
    offers = tuple(Offer(f"{name} saved", f"save {quoted(name)} {quoted(event.spell)} saved") for name in names)
    return [Line(f"If someone made the save, say so: `{names[0]} saved`.", tone="aside", offers=offers)]


def _spell_cast(event: SpellCast, participants: Participants) -> list[Line]:
    text = f"{event.spell} is cast"
    if event.caster:
        caster = tolls.of_members(participants[event.caster], event.members)
        text = f"{caster.name} {'cast' if caster.noun else 'casts'} {event.spell}"
    return [Line(sentences(text), present(" · ".join(event.working)))]


WORDINGS: Wordings = {
    events.AreaResolved: Wording(_area_resolved),
    events.SavesAssumed: Wording(_saves_assumed),
    events.Saved: Wording(_saved),
    events.SpellCast: Wording(_spell_cast),
    events.SpellReminder: aside("{spell}: {text}"),
    events.ZoneCreated: Wording(zones.created),
    events.CanBeKept: aside("That was once. `keep` keeps {name} up as a `zone`.", [Offer("Keep it up", "keep")]),
    events.CasterUnknown: Wording(zones.caster_unknown),
    events.ZoneSaveDue: Wording(zones.save_due),
    events.OutsideZone: Wording(zones.outside),
    events.ZoneEnded: public("{name} ends."),
    events.ZoneLacksDc: aside("{name} has no DC, so a quarter save. Say the zone again with `dc 15` to roll."),
    events.CouldLinger: aside("That was once."),
    events.DestroyNeedsLevel: aside("Destroying CR {cr} undead takes a cleric of level {level}."),
    events.DestroyImpossible: aside(
        "By the rules, no cleric destroys CR {cr} undead. `undo` if that should hold.", offers=[Offer("Undo", "undo")]
    ),
}
