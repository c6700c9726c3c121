"""Sentences about a horde's numbers, and monsters leaving or returning to play."""

from hordekeeper.fight import events
from hordekeeper.language.wording.line import Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public

WORDINGS: Wordings = {
    events.Reinforced: Wording("{some} join{some.s} the horde, making {total:,}.", "{some.more} join the horde!"),
    events.Killed: Wording("{some} fall{some.s}. {remaining}.", "{some} fall{some.s}."),
    events.Removed: Wording("{some} leave{some.s} the fight. {remaining}.", "{some} leave{some.s} the fight."),
    events.Returned: Wording(
        "{some} return{some.s} to the fight, making {total:,}.", "{some.more} return to the fight!"
    ),
    events.MonsterKilled: public("{who} is slain."),
    events.MonsterRemoved: public("{who} is out of the fight."),
    events.MonsterReturned: public("{who} returns to the fight."),
    events.SplitUp: Wording(
        "{who} now fight as individuals, with {hp_each:,} hit points each. The weakest has {weakest:,}."
    ),
    events.Detached: Wording(
        "Set apart as {other}: {some}. {remaining} in the horde.", "{other} are apart from the horde."
    ),
    events.Merged: Wording("{who} rejoin {other}, making {total:,}.", "{who} rejoin {other}."),
    events.RemovalRanOut: aside(
        "{spell} has run out on {some}. `return` brings them back.",
        offers=[Offer("Bring them back", "{who.quoted}: return {count}")],
    ),
    events.FewLeft: aside(
        "Few {who.noun} are left. `split` tracks them one by one.", offers=[Offer("Split", "{who.quoted}: split")]
    ),
    events.OthersStand: aside(
        "{who} still stand. `{who}:` turns to them.", offers=[Offer("Turn to them", "{who.quoted}:")]
    ),
}
