"""Sentences about effects beginning and ending, and the saves that end them."""

import re
from collections.abc import Mapping, Sequence

from hordekeeper.fight import events
from hordekeeper.fight.events import Affected, Participants
from hordekeeper.fight.model.effects import Save
from hordekeeper.language.text import quoted
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.rolls import because, saves_working
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public, typed_name
from hordekeeper.language.wording.tolls import of_members
from hordekeeper.language.wording.words import counted, possessive, present, sentences, state
from hordekeeper.rules.effects import CONCENTRATING
from hordekeeper.rules.successes import D20Rolls
from hordekeeper.rules.vocabulary import ABILITIES


def affected(event: Affected, participants: Participants, *, exact: bool = True) -> list[Line]:
    """The working holds the DC, and is not for the players."""
    bearer, until = of_members(participants[event.who], event.members, exact=exact), ""
    if event.timer and event.timer.turns == 1:
        until = f" until the {event.timer.when} of {possessive(participants[event.timer.who].name)} next turn"
    elif event.timer:
        until = f" for {counted(event.timer.turns, 'round')}"
    text = sentences(f"{bearer.name} {'are' if bearer.noun else 'is'} {state(event.effect)}{until}")
    ending = f"a {_save(event.save_ends)} save at the end of each turn ends it" if event.save_ends else None
    if event.save_ends and (worse := event.save_ends.worsens_to):
        ending = f"a {_save(event.save_ends)} save at the end of the next turn ends it, and a failure is {worse}"
    return [Line(text, present(ending))]


def own_saves_working(rolls: D20Rolls, saved: int, reasons: Sequence[str]) -> str:
    """One real die needs no arithmetic: `rolled 14+2`."""
    if rolls.method == "quarter" and not rolls.rate:
        return f"fails without a roll ({', '.join(reasons)})"
    if rolls.method != "dice" or rolls.count > 1:
        return saves_working(rolls, saved, reasons)
    why = because(rolls, reasons)
    return f"rolled {rolls.faces.index(1) + 1}{rolls.bonus:+}" + (f" ({why})" if why else "")


def _save(save: Save) -> str:
    return " ".join(present(save.dc and f"DC {save.dc}", ABILITIES[save.ability]))


def _save_rolled(event: events.SaveRolled, participants: Participants) -> list[Line]:
    saver, count = of_members(participants[event.who], event.members), event.rolls.count
    purpose = "to keep concentrating" if event.against == CONCENTRATING else f"against {event.against}"
    if event.against.islower() and event.against != CONCENTRATING:
        purpose = f"against being {state(event.against)}"
    agrees = "" if saver.noun else "s"
    if count == 1:
        text = f"{saver.name} {'make' if event.saved else 'fail'}{agrees} a {_save(event.save)} save {purpose}"
    else:
        text = f"{saver.name} make{agrees} {event.saved:,} of {count:,} {_save(event.save)} saves {purpose}"
    return [Line(sentences(text), (own_saves_working(event.rolls, event.saved, event.reasons),))]


def _repeated_save_due(event: events.RepeatedSaveDue, participants: Participants) -> list[Line]:
    participant = participants[event.who]
    name, typed = of_members(participant, event.members).name, typed_name(participant, event.members)
    text = f"{name} repeats the {_save(event.save)} save against being {state(event.effect)}: `save {typed} saved`."
    offers = tuple(
        Offer(result.capitalize(), f"save {quoted(typed)} {quoted(event.effect)} {result}")
        for result in ("saved", "failed")
    )
    return [Line(text, offers=offers)]


def _concentration_save_due(event: events.ConcentrationSaveDue, participants: Participants) -> list[Line]:
    name = participants[event.who].name
    text = f"If {name} fails, `concentrate {name} off` ends {event.spell or 'the spell'}."
    saved, failed = f"save {quoted(name)} concentrating saved", f"concentrate {quoted(name)} off"
    offers = (Offer("Saved", saved), Offer("Failed", failed))
    return [Line(text, tone="aside", offers=offers, save_of=event.who)]


def _spell_not_applied(event: events.SpellNotApplied, participants: Participants) -> list[Line]:
    bearer = of_members(participants[event.who], event.members).name
    typed = {name: figure if figure.isdigit() else quoted(figure) for name, figure in event.figures.items()}
    offers = tuple(Offer(label, _filled(command, typed)) for label, command in event.offers)
    commands = (f"{label}: `{_filled(command, event.figures)}`." for label, command in event.offers)
    text = " ".join((f"{event.spell} on {bearer}, not applied: {event.text}", *commands))
    return [Line(text, tone="aside", offers=offers)]


def _filled(command: str, figures: Mapping[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda slot: figures.get(slot[1], ""), command)


def _ending_due(event: events.EndingDue, participants: Participants) -> list[Line]:
    typed = typed_name(participants[event.who], event.members)
    offers = tuple(Offer(f"End {name}", f"effect {quoted(name)} on {quoted(typed)} off") for name in event.effects)
    commands = " or ".join(f"`effect {name} on {typed} off`" for name in event.effects)
    return [Line(f"Say what {event.spell} ends: {commands}.", offers=offers)]


WORDINGS: Wordings = {
    events.Affected: Wording(affected),
    events.EffectEnded: public("{who} {who.are} no longer {effect}.")._replace(one_line=True),
    events.EffectKept: public("{who} {who.are} still {effect}."),
    events.Rejoined: Wording("{some} rejoin{some.s} the {other.noun}."),
    events.ImmunityOverruled: aside(
        "By the stat block, {who} cannot be {condition}. `undo` if that should hold.", offers=[Offer("Undo", "undo")]
    ),
    events.SaveRolled: Wording(_save_rolled),
    events.RepeatedSaveDue: Wording(_repeated_save_due),
    events.ConcentrationSaveDue: Wording(_concentration_save_due),
    events.SpellNotApplied: Wording(_spell_not_applied),
    events.SpellStopped: Wording("{spell} saves {who} from {what}."),
    events.ShieldDue: aside("`shield {who}` stops the darts.", [Offer("Shield", "shield {who.quoted}")]),
    events.NothingToEnd: aside("{spell} finds nothing to end on {who}."),
    events.EndingDue: Wording(_ending_due),
    events.Countered: public("{spell} is countered."),
    events.CounterspellFailed: Wording("The Counterspell fails."),
    events.CounterspellChecked: Wording("{who} roll{who.s} {rolled}{bonus:+} on the DC {dc} check."),
    events.CounterspellResistible: aside(
        "For Legendary Resistance: `undo`, say the Counterspell again with `on {who} saved`, "
        "and count it with `legendary resistance`."
    ),
}
