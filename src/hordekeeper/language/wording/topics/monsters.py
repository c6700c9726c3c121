"""Sentences about a monster's traits and actions, and about anyone's limited uses."""

from collections.abc import Iterable

from msgspec.structs import replace

from hordekeeper.fight import events
from hordekeeper.fight.events import Option, Participants
from hordekeeper.language.matching import either
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, fill, typed_name
from hordekeeper.language.wording.words import capital, present, some


def _options(options: Iterable[Option]) -> tuple[str, ...]:
    return tuple(": ".join(present(option.name, option.text)) for option in options)


def _turn_options(event: events.TurnOptions, participants: Participants) -> list[Line]:
    return [
        Line(fill("{who} can use:", event, participants), _options(event.options), "aside", repeats_stat_block=True)
    ]


def _legendary_action_due(event: events.LegendaryActionDue, participants: Participants) -> list[Line]:
    text = fill("{who} may take a legendary action ({uses} left).", event, participants)
    user = quoted(typed_name(participants[event.who], event.members))
    offers = tuple(Offer(option.name, f"{user}: legendary {quoted(option.name)}") for option in event.options)
    return [Line(text, _options(event.options), "aside", offers or (Offer("Take one", f"{user}: legendary"),))]


def _lair_action_due(event: events.LairActionDue, participants: Participants) -> list[Line]:
    user = quoted(participants[event.who].name)
    offers = tuple(Offer(option.name, f"{user}: use {quoted(option.name)}") for option in event.options)
    text = fill("Initiative 20: {who.possessive} lair acts.", event, participants)
    return [Line(text, _options(event.options), "aside", offers)]


def _own_text(text: str, unused: tuple[str, ...]) -> tuple[str, ...]:
    return present(*text.split("\n"), bool(unused) and f"not applied: {'; '.join(unused)}")


def _feature_used(event: events.FeatureUsed, participants: Participants) -> list[Line]:
    return [Line(capital(fill(_USES, event, participants)), _own_text(event.text, event.unused))]


def _feature_reminder(event: events.FeatureReminder, participants: Participants) -> list[Line]:
    first, *rest = _own_text(event.text, event.unused) or ("",)
    text = f"{fill('{who.possessive} {feature}', event, participants)}: {first}"
    user = quoted(participants[event.who].name)
    offers = tuple(Offer(spell, f"cast {quoted(spell)} by {user}") for spell in event.spells)
    if event.usable and not offers:
        offers = (Offer(event.feature, f"use {quoted(event.feature)} by {user}"),)
    return [Line(text, tuple(rest), "aside", offers)]


def _use_spent(event: events.UseSpent, participants: Participants) -> list[Line]:
    template = "{who.possessive} {name}: {unspent} left of {most}."
    if event.recharge:
        template = "{who.possessive} {name} is spent until it recharges."
    return [Line(fill(template, replace(event, name=_in_a_sentence(event.name)), participants), tone="aside")]


def _in_a_sentence(name: str) -> str:
    """`level 3 slots`, but `Fire Breath`."""
    return name.lower() if name.split()[-1].islower() else name


def _uses_shown(event: events.UsesShown, participants: Participants) -> list[Line]:
    if not event.counts:
        return [Line(fill("Nothing is counted for {who}.", event, participants))]
    counts = tuple(f"{name}: {left} of {most}" for name, left, most in event.counts)
    return [Line(fill("{who} {who.have} left:", event, participants), counts)]


def _resistance_used(event: events.ResistanceUsed, participants: Participants) -> list[Line]:
    result = (
        f", and succeeds {'on' if event.against.startswith('the ') else 'against'} {{against}}" if event.against else ""
    )
    text = fill(f"{{who}} use{{who.s}} Legendary Resistance{result}. {{unspent}} left.", event, participants)
    return [Line(text, present(not event.against and "only counted, as no failed save was open to amend"))]


def _regenerated(event: events.Regenerated, participants: Participants) -> list[Line]:
    template = "{who} regenerates {amount:,} and has {hp:,} hit points."
    if event.rose:
        template = "{who} regenerates, and rises with {hp:,} hit points."
    return [Line(fill(template, event, participants))]


def _will_rise(event: events.WillRise, participants: Participants) -> list[Line]:
    typed = typed_name(participants[event.who], event.members)
    text = fill("{who} will rise at the start of its turn", event, participants)
    if event.stopped_by:
        text += f", unless {either(event.stopped_by)} finishes it"
    text += f": `kill {typed}`." if event.members else "."
    return [Line(text, tone="aside", offers=(Offer("Finish it", f"kill {quoted(typed)}"),))]


def _rider_due(event: events.RiderDue, participants: Participants) -> list[Line]:
    name, attacker = participants[event.who].name, participants[event.other].name
    text = f"For each save that {name} fails against {event.attack}: `rider {name} failed`."
    if event.harms_on_save:
        text = f"For each of {name}'s saves against {event.attack}: `rider {name} failed` or `saved`."
    offers = tuple(
        Offer(result.capitalize(), f"rider {quoted(event.attack)} on {quoted(name)} {result} by {quoted(attacker)}")
        for result in ("saved", "failed")
    )
    return [Line(text, tone="aside", offers=offers, save_of=event.who)]


def _rider_answered(event: events.RiderAnswered, participants: Participants) -> list[Line]:
    template = "{who} saves against {attack}." if event.saved else "{who} fails against {attack}."
    return [Line(fill(template, event, participants))]


def _condition_not_tracked(event: events.ConditionNotTracked, participants: Participants) -> list[Line]:
    horde = participants[event.who]
    text = f"Up to {some(event.count, horde)} would be {event.condition}. "
    text += f"`{event.condition} {event.count} {horde.noun}` sets them apart."
    offer = Offer("Set them apart", f"{event.condition} {event.count} {quoted(horde.name)}")
    return [Line(text, tone="aside", offers=(offer,))]


_USES = "{who} use{who.s} {feature}."

WORDINGS: Wordings = {
    events.TurnOptions: Wording(_turn_options),
    events.FeatureUsed: Wording(_feature_used, _USES),
    events.FeatureReminder: Wording(_feature_reminder),
    events.UseSpent: Wording(_use_spent),
    events.NoUseLeft: aside(
        "By the count, {who} could not afford that ({name}). `undo` if that should hold.", [Offer("Undo", "undo")]
    ),
    events.ActedIncapacitated: aside(
        "{who} could not use {name} while {condition}. `undo` if that should hold.", [Offer("Undo", "undo")]
    ),
    events.UsesSet: Wording("{who.possessive} {name}: {unspent} left of {most}."),
    events.UsesShown: Wording(_uses_shown),
    events.Recharged: aside("{who.possessive} {action} recharges on a {roll}."),
    events.NotRecharged: aside("{who.possessive} {action} does not recharge on a {roll}."),
    events.LegendaryActionDue: Wording(_legendary_action_due),
    events.LairActionDue: Wording(_lair_action_due),
    events.ResistanceOffered: aside(
        "{who} can succeed instead with Legendary Resistance ({unspent} left): `legendary resistance`.",
        [Offer("Legendary Resistance", "legendary resistance {who.quoted}")],
    ),
    events.ResistanceUsed: Wording(_resistance_used, "{who} succeed{who.s} instead, by Legendary Resistance."),
    events.Regenerated: Wording(_regenerated, "{who} regenerate{who.s}."),
    events.TallyEased: Wording("{who} regenerate {amount:,}: {to_next_kill:,} damage to the next kill."),
    events.RegenerationStopped: aside("{who} cannot regenerate this turn."),
    events.WillRise: Wording(_will_rise),
    events.RiderDue: Wording(_rider_due),
    events.RiderAnswered: Wording(_rider_answered),
    events.ConditionNotTracked: Wording(_condition_not_tracked),
}
