"""Saving throws: counted for monsters, and answered for characters."""

from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.mechanics.repeated_saves import AnswerSave
from hordekeeper.fight.model import bearers
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import Fight, LastCast
from hordekeeper.fight.monsters.riders import AnswerRider
from hordekeeper.fight.resolving.saves import MakeSaves
from hordekeeper.fight.spells.amendments import AmendSave
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import read_roll_options
from hordekeeper.language.context import Context, Named
from hordekeeper.language.matching import Term
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import ABILITY, COUNT, EFFECT, NUMBER, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.parsing.terminals import Vocabulary
from hordekeeper.language.text import quoted
from hordekeeper.rules.effects import CONCENTRATING


def _effect_terms(context: Context, text: str) -> list[Term]:
    """What a save can be against."""
    held = (effect for _, each in bearers.with_effects(context.fight) for effect in each.effects)
    names = [effect.name for effect in held if effect.save_ends or effect.name == CONCENTRATING]
    if last := context.fight.last_cast:
        names.append(last.area.spell.name)
    return [Term(name, name) for name in dict.fromkeys(names)]


@command(
    "saves, save",
    '(WHO | COUNT | BONUS | ABILITY | EFFECT | "dc" NUMBER | _call | "saved" | "failed")*',
    "saves 20 adv",
    "saves wis dc 15",
    "save wight wis dc 15",
    "save Mira failed",
    prefix=True,
    words={EFFECT: Vocabulary("an effect", _effect_terms)},
)
def saves(node: ParseNode, context: Context) -> Action:
    """Count how many make a save, Dexterity unless you name another; nothing else changes. For a character, give
    the total or the result of the save that is due: against the last spell or breath, to keep concentrating, or to
    end an effect."""
    named = node.get(WHO) or context.prefix or Named(context.npc())
    saver, number, dc = Ref(named.one.id, named.member), node.get(COUNT), node.after("dc", NUMBER)
    if node.choice("saved", "failed"):
        answer = AnswerSave(saver, "saved" if node.has("saved") else "failed", node.get(ABILITY), node.get(EFFECT))
        return _answer(context.fight, answer)
    if isinstance(named.one, Character) and number is not None:
        return _answer(context.fight, AnswerSave(saver, number, node.get(ABILITY), node.get(EFFECT)))
    if isinstance(named.one, Character):
        raise IllegalError(f"Players roll their own saves. Say `save {named.one.name} 14`, `saved` or `failed`.")
    if dc is None and number and number > 1 and (named.member or not isinstance(named.one, Horde)):
        number, dc = None, number  # one creature makes one save
    return MakeSaves(saver, number, node.get(ABILITY) or "dex", dc, read_roll_options(node))


def _answer(fight: Fight, answer: AnswerSave) -> Action:
    last = fight.last_cast
    if not last or not _is_against(last, answer):
        return _as_rider(fight, answer) or answer
    name, spell = fight[answer.saver.id].name, last.area.spell.name
    if answer.concentration_dc(fight):
        readings = [f"save {quoted(name)} {quoted(each)} {answer.result}" for each in (spell, CONCENTRATING)]
        question = f"Is that {name}'s save against {spell}, or to keep concentrating?"
        raise AmbiguousError(f"{question} Say `{readings[0]}` or `{readings[1]}`.", readings=readings)
    return AmendSave(last, answer.saver.id, answer.succeeds(last.area.dc))


def _is_against(last: LastCast, answer: AnswerSave) -> bool:
    """A save that has been settled is changed only by naming the spell."""
    target = next((target for target in last.targets if target.who == answer.saver.id), None)
    if not target or not last.area.spell.save or not isinstance(last.before[target.who], Character):
        return False
    if answer.effect:
        return answer.effect == last.area.spell.name
    return target.saved is None and answer.ability in (None, last.area.spell.save)


def _as_rider(fight: Fight, answer: AnswerSave) -> AnswerRider | None:
    """The save that a hit has called for, where no other could be meant."""
    saver = fight[answer.saver.id]
    hits = [hit for hit in fight.rider_hits if hit.target == saver.id]
    owes_another = any(effect.save_ends or effect.name == CONCENTRATING for effect in saver.effects)
    if len(hits) != 1 or answer.effect or owes_another or not fight.amendable:
        return None
    for group in fight.amendable.volley.groups:
        rider = group.attack.rider
        is_that_hit = (group.target, group.attack.name) == (saver.id, hits[0].attack)
        if is_that_hit and rider and answer.ability in (None, rider.ability):
            return AnswerRider(hits[0].attacker, hits[0].attack, rider, answer.saver, answer.succeeds(rider.dc))
    return None
