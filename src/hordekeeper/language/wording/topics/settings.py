"""Sentences about the rules in force and the other choices that hold for a whole fight."""

from hordekeeper.fight import events
from hordekeeper.language.wording.line import Offer
from hordekeeper.language.wording.templates import Wording, Wordings, aside, public

WORDINGS: Wordings = {
    events.EditionSet: Wording("Monsters and spells now come from the {edition} SRD."),
    events.RuleSetChosen: Wording("The {name} horde rules are in force."),
    events.RuleChanged: Wording("The rule is now: {setting}."),
    events.HordeRuleChanged: Wording("For {who}, the rule is now: {setting}."),
    events.HordeKeepsRule: aside(
        "{who} keep their own setting. `{who}: rule {setting}` changes it too.",
        offers=[Offer("Change it", "{who.quoted}: rule {setting}")],
    ),
    events.Focused: Wording("Whatever names nobody now goes to {who}."),
    events.FrontSet: public("The front line is {who}."),
    events.FrontEnded: public("There is no front line now."),
    events.OwnFrontSet: Wording("{attacker} now attack{attacker.s} {who} first."),
    events.OwnFrontEnded: Wording("{who} now attack{who.s} the usual front line."),
    events.ReachSet: public("At most {reach:,} can reach each target in melee."),
    events.ReachEnded: public("Any number can reach each target."),
    events.CountShown: Wording("The count that the players see is {how}."),
    events.FlavourSet: Wording("Flavour is {value}."),
}
