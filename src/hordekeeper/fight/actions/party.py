"""The characters: joining and resting."""

from msgspec import Struct, field
from msgspec.structs import replace

from hordekeeper.bestiary.heroes import HIGHEST_PACT_SLOT
from hordekeeper.bestiary.spell import TURN_UNDEAD
from hordekeeper.errors import IllegalError
from hordekeeper.fight import events
from hordekeeper.fight.actions.effects import end_effects
from hordekeeper.fight.actions.fields import set_fields
from hordekeeper.fight.actions.roster import add_combatant
from hordekeeper.fight.model import bearers, naming, uses
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.effects import Effect, Ref
from hordekeeper.fight.model.fields import Values
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.monsters.spending import SetUses
from hordekeeper.fight.step import Step
from hordekeeper.fight.turns.initiative import take_place
from hordekeeper.rules.effects import AIDED, EFFECTS
from hordekeeper.rules.vocabulary import Edition


class AddCharacters(Struct, frozen=True):
    """Add characters, or bring the one of that name up to date."""

    names: tuple[str, ...]
    values: Values = field(default_factory=dict)
    summary: str = ""

    def play(self, step: Step) -> None:
        for name in self.names:
            self._add(step, name)

    def _add(self, step: Step, name: str) -> None:
        known = [one for one in step.fight.characters if naming.key(one.name) == naming.key(name)]
        if known and not self.summary:
            raise IllegalError(f"{known[0].name} is already in the party.")
        who = known[0].id if known else step.fight.next_id
        if known and known[0].aid:  # the figures of a character sheet are without it
            end_effects(step, Ref(who), lambda effect: effect.name == AIDED)
            step.settle()
        if not known:
            add_combatant(step, Character(id=who, name=naming.require_unused(step.fight, name)))
            take_place(step, who)
        # On a character sheet, the one figure given for hit points is the maximum.
        maximum = {"max": self.values["hp"]} if "hp" in self.values else {}
        set_fields(step, who, {**maximum, **self.values})
        step.tell(events.FieldsSet(who, self.summary) if known else events.CharacterAdded(who, self.summary))


class Rest(Struct, frozen=True):
    """A long rest, for all but the dead."""

    def play(self, step: Step) -> None:
        living = [one.id for one in _resting(step.fight)]
        step.tell(events.Rested(tuple(living)))
        step.change(rider_hits=())
        for who in living:
            end_effects(step, Ref(who), lambda _: True)
        for one in step.fight.characters:
            if one.id in living:
                rested = replace(one, temp_hp=0, spent=(), death_successes=0, death_failures=0)
                step.put(rested.with_hp(one.max_hp) if one.max_hp else replace(rested, hp=None))
        for ally in (one for one in step.fight.npcs if one.ally):
            for ref, _ in bearers.within(ally):
                step.put(bearers.changed(step.fight, ref, spent=()))


class ShortRest(Struct, frozen=True):
    """Players roll their own hit dice, so it heals nobody."""

    def play(self, step: Step) -> None:
        resting = _resting(step.fight)
        step.tell(events.ShortRested(tuple(one.id for one in resting)))
        for one in resting:
            end_effects(step, Ref(one.id), _passes_in_an_hour)
            for name, back in _short_rest_uses(one, step.fight.edition).items():
                if name in one.spent:
                    limit = uses.limits(one, step.fight.edition)[name]
                    SetUses(Ref(one.id), name, min(limit.most, uses.left(one, limit) + back)).play(step)


def _resting(fight: Fight) -> list[Character]:
    living = [one for one in fight.characters if not one.dead]
    if not living:
        raise IllegalError("There is no living character to rest. Say `pc Ana` to add one.")
    return living


def _passes_in_an_hour(effect: Effect) -> bool:
    is_feature = effect.name in EFFECTS and EFFECTS[effect.name].group == "feature"
    return bool(effect.timer or effect.save_ends or is_feature)


def _short_rest_uses(one: Character, edition: Edition) -> dict[str, int]:
    """How many of each come back: Channel Divinity, and a warlock's pact slots."""
    limits = uses.limits(one, edition)
    names = [TURN_UNDEAD]
    if one.class_name == "warlock":
        names += [uses.slots_name(level) for level in range(1, HIGHEST_PACT_SLOT + 1)]
    back = {name: limits[name].most for name in names if name in limits}
    if edition == "2024" and TURN_UNDEAD in back:
        back[TURN_UNDEAD] = 1
    return back
