"""Using any trait or action of a stat block."""

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.bestiary import layout
from hordekeeper.bestiary.statblock import Feature, Passage, StatBlock
from hordekeeper.fight import events
from hordekeeper.fight.mechanics import incapacity
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.checks import require_standing
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.monsters import legendary_actions, spending
from hordekeeper.fight.step import Action, Step
from hordekeeper.fight.turns import no_initiative


class UseFeature(Struct, frozen=True):
    user: Ref
    feature: Feature
    then: Action | None = None
    """Its attack, save or spell. Without one, the feature is only counted and shown."""
    counted_by_it: bool = False
    """Whether `then` spends the feature's own use, as an attack or a spell does."""

    def play(self, step: Step) -> None:
        one, feature = step.fight[self.user.id], self.feature
        assert not isinstance(one, Character)
        if feature.moment != "drops":
            require_standing(one)
        if feature.section != "trait" and feature.moment != "drops":
            incapacity.point_out(step, self.user, feature.name)
        passage = passage_of(one.block, feature)
        text = layout.describe(one.block, feature) if passage or not self.then else feature.reminder
        unused = passage.unused if passage else ()
        step.tell(events.FeatureUsed(one.id, feature.name, text, unused, self.user.members))
        if bearers.find(step.fight, self.user):
            if feature.section == "legendary action":
                legendary_actions.pay(step, self.user, feature.cost)
            if not self.counted_by_it:
                spending.spend(step, self.user, uses.of_feature(one, feature))
        if self.then:
            self.then.play(step)


class AsTurn(Struct, frozen=True):
    """A monster's action, which without initiative marks its turn as its attack would."""

    user: Ref
    action: Action

    def play(self, step: Step) -> None:
        one = step.fight[self.user.id]
        if isinstance(one, Character) or not one.standing:
            self.action.play(step)
            return
        share = 1 if isinstance(one, Horde) and self.user.member else None
        ends_turn = no_initiative.start_attack(step, one, share)
        if bearers.find(step.fight, self.user) and step.fight[one.id].standing:
            self.action.play(step)
        else:
            step.tell(events.Idled(one.id))  # a zone felled it as its turn began
        if ends_turn:
            end_turn_behind(step)


def end_turn_behind(step: Step) -> None:
    """End the foe's turn, and leave its volley or its spell open to amendment."""
    last, cast = step.fight.amendable, step.fight.last_cast
    step.change(amendable=None, last_cast=None)
    no_initiative.end_turn(step)
    step.change(
        amendable=last and replace(last, volley=replace(last.volley, ends_turn=True)),
        last_cast=cast and replace(cast, ends_turn=True),
    )


def passage_of(block: StatBlock, feature: Feature) -> Passage | None:
    """An imported monster's own text for a feature."""
    name = feature.group or feature.name
    passages = (passage for passage in block.passages if passage.feature_section == feature.section)
    return next((passage for passage in passages if passage.name.partition(" (")[0] == name), None)
