"""A zone in words, and the questions that it raises."""

from collections.abc import Mapping

from hordekeeper.fight import events
from hordekeeper.fight.events import Participant, Participants
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.records import Area, Zone
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import effect_names, on_later_turns, timing
from hordekeeper.language.matching import listed
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.tolls import of_members
from hordekeeper.language.wording.words import present, sentences, some
from hordekeeper.rules.vocabulary import ABILITIES

_ASKED = 8


def area_name(area: Area) -> str:
    """`the fireball`, but `Turn Undead`, `Hold Person`, `Disrupt Life` and `Spirit Guardians`."""
    spell = area.spell
    if spell.is_spell:
        is_title = spell.name.endswith("s") or not spell.shape or spell.effect is not None
    else:
        is_title = spell.name.endswith("s") or (spell.name.istitle() and not spell.name.endswith("Breath"))
    return spell.name if is_title else f"the {spell.name.lower()}"


def zone_line(fight: Fight, zone: Zone) -> str:
    """`Spirit Guardians by Ana on 8 zombies and Wight: 14 radiant, DC 15 Wisdom save for half, at the end of…`"""
    involved = (fight[who] for who in zone.involves())
    names = {one.id: Participant(one.name, one.noun if isinstance(one, Horde) else None) for one in involved}
    title = " ".join(present(zone.area.spell.name, _by(zone.area, names), f"on {covered(zone, names)}"))
    return f"{title}: {figures(zone.area)}, at the {timing(zone.area).when} of their turns"


def covered(zone: Zone, names: Mapping[int, Participant]) -> str:
    whom = (
        some(each.caught or zone.area.caught, of_members(names[each.who], each.ref.members)) for each in zone.covers
    )
    return listed(whom) or "nobody"


def figures(area: Area) -> str:
    """What it does in each turn."""
    spell = on_later_turns(area).spell
    damage = " + ".join(f"{part.dice} {part.type or 'damage'}" for part in spell.damage.parts) if spell.damage else ""
    harm = " and ".join(present(damage, *effect_names(spell)))
    if not spell.save or area.heroic:
        return ", ".join(present(harm, "no save"))
    save = " ".join(present(area.dc and f"DC {area.dc}", ABILITIES[spell.save], "save"))
    return ", ".join(present(harm, f"{save} for half" if damage and spell.half else save))


def command_for(zone: Zone, names: Mapping[int, Participant], words: str) -> str:
    """The command that says this zone again, with those words."""
    caster = f" by {quoted(names[zone.area.caster].name)}" if zone.area.caster else ""
    own = "" if zone.area.spell.feet else " homebrew"
    return f"zone {quoted(zone.area.spell.name)}{own} {words}{caster}"


def _by(area: Area, names: Mapping[int, Participant]) -> str:
    caster = area.caster_ref
    return f"by {of_members(names[caster.id], caster.members).name}" if caster else ""


def created(event: events.ZoneCreated, participants: Participants) -> list[Line]:
    area, whom = event.area, covered(event.zone, participants)
    text = f"{area_name(area)} {'now covers' if event.changed else 'covers'} {whom}"
    if event.zone.covers:
        text += f", and takes effect at the {event.when} of each of their turns"
    elif not event.changed:
        text += ". Say it again with `on` and a name as someone enters it"
    return [Line(sentences(text), (" · ".join(present(_by(area, participants), figures(area))),))]


def caster_unknown(event: events.CasterUnknown, participants: Participants) -> list[Line]:
    names = [participants[who].name for who in event.who[:_ASKED]]
    text = f"Who cast it? It ends with their concentration: `zone {event.name.lower()} by {names[0]}`."
    offers = tuple(Offer(name, f"zone {quoted(event.name)} by {quoted(name)}") for name in names)
    return [Line(text, tone="aside", offers=offers)]


def save_due(event: events.ZoneSaveDue, participants: Participants) -> list[Line]:
    name, area = participants[event.who].name, event.zone.area
    text = f"{name} is in {area_name(area)}: {figures(area)}. Say `zone {area.spell.name.lower()} on {name} failed`."
    offers = tuple(
        Offer(result.capitalize(), command_for(event.zone, participants, f"on {quoted(name)} {result}"))
        for result in ("saved", "failed")
    )
    return [Line(text, offers=offers)]


def outside(event: events.OutsideZone, participants: Participants) -> list[Line]:
    attacker, area = participants[event.who], event.zone.area
    whom = some(event.count, attacker)
    text = f"{whom} reached the caster of {area_name(area)}, which does not cover {'them' if attacker.noun else 'it'}"
    words = f"and {quoted(attacker.name)}" + (f" x{event.count}" if attacker.noun else "")
    hint = f" `zone {area.spell.name.lower()} and {whom}` adds {'them' if attacker.noun else 'it'}."
    offer = Offer(f"Cover {whom}", command_for(event.zone, participants, words))
    return [Line(sentences(text) + hint, tone="aside", offers=(offer,))]
