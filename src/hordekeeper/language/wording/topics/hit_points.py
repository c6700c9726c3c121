"""Sentences about damage, healing and dying."""

from hordekeeper.fight import events
from hordekeeper.fight.events import Damaged, Participants
from hordekeeper.language.text import quoted
from hordekeeper.language.wording import tolls
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public
from hordekeeper.language.wording.words import present, sentences


def _damaged(event: Damaged, participants: Participants) -> list[Line]:
    toll, target = event.toll, participants[event.toll.who]
    if toll.member:
        opening = f"{tolls.member_name(target, toll.member)} takes {toll.damage:,} damage"
        opening += " and falls" if toll.slain else ""
    elif target.noun:
        opening = f"{toll.damage:,} damage, and {tolls.falling(toll, target) if toll.slain else 'none falls'}"
    else:
        opening = f"{target.name} takes {toll.damage:,} damage"
    sums = " · ".join(
        present(*event.rolled, event.halved and "halved", tolls.hits_working(toll), tolls.horde_working(toll, target))
    )
    return [Line(sentences(opening, *tolls.aftermath(toll, target)), present(sums, tolls.skipped_defences(toll)))]


def _drain_due(event: events.DrainDue, participants: Participants) -> list[Line]:
    name = participants[event.who].name
    command = f"set {quoted(name)} max {event.lowered}"
    opening = f"If {name} fails against {event.source}," if event.save else f"{event.source} is not fully applied:"
    text = f"{opening} `set {name} max {event.lowered}` lowers the hit point maximum from {event.max_hp:,}."
    return [Line(text, tone="aside", offers=(Offer("Lower the maximum", command),))]


WORDINGS: Wordings = {
    events.Damaged: Wording(_damaged),
    events.Healed: Wording("{who} regains {amount:,} and has {hp:,} of {max_hp:,} hit points.", "{who} is healed."),
    events.HordeHealed: Wording("{who} regain {amount:,}: {to_next_kill:,} damage to the next kill."),
    events.MemberHealed: Wording("{member} regains {amount:,} and has {hp:,} hit points."),
    events.TempHpGiven: Wording("{who} has {temp_hp:,} temporary hit points."),
    events.MaximumChanged: Wording("{who} now has {hp:,} of {max_hp:,} hit points."),
    events.MaximumUnchanged: aside("Not applied: {amount:,} more hit points for {who}. `set` changes them."),
    events.DrainDue: Wording(_drain_due),
    events.DeathSaveDue: Wording(
        "{who} must make a death save. Enter the d20, as in `death {who} 12`.",
        "{who} must make a death save.",
        offers=[
            Offer("Saved", "death {who.quoted} saved"),
            Offer("Failed", "death {who.quoted} failed"),
            Offer("Natural 20", "death {who.quoted} 20"),
            Offer("Natural 1", "death {who.quoted} 1"),
        ],
    ),
    events.DeathSaveMade: public("{who.possessive} death saves: {successes} made, {failures} failed."),
    events.Stabilised: public("{who} is stable."),
    events.Died: public("{who} dies."),
    events.Revived: public("A natural 20! {who} rises with 1 hit point."),
}
