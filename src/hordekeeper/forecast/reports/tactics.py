"""What a forecast takes for granted, in words. It says only what concerns the fight at hand."""

from collections.abc import Iterator

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces import morale as morale_rule
from hordekeeper.fight.turns.initiative import rollers
from hordekeeper.forecast.simulator.actions.choices import MOST_USERS
from hordekeeper.forecast.simulator.turns import has_attacked
from hordekeeper.forecast.tactics.characters import average_save, dealt_classes
from hordekeeper.forecast.tactics.options import Repertoire
from hordekeeper.forecast.tactics.sides import held_by_spells
from hordekeeper.forecast.tactics.staging import outgrows_few, stay_individuals
from hordekeeper.forecast.tactics.targeting import Tactics
from hordekeeper.language.matching import listed

_MOST_NAMED = 8


def describe(fight: Fight, tactics: Tactics) -> Iterator[str]:
    """`fight` is as the GM has it, with its gaps."""
    yield from _party(fight, tactics)
    yield _initiative(fight)
    yield from _targets(tactics)
    yield from _pooling(fight)
    yield from _options(tactics)
    yield from _ending(fight, tactics)


def _some(names: list[str]) -> str:
    return listed(dict.fromkeys(names), most=_MOST_NAMED)


def _party(fight: Fight, tactics: Tactics) -> Iterator[str]:
    ready = tactics.fight
    if dealt := [f"{fight[who].name} is a {class_name}" for who, class_name in dealt_classes(fight).items()]:
        yield f"With only a level given, {_some(dealt)}."
    if any(one.hero for one in ready.characters):
        yield "A class brings the typical, model-made figures, spells and features of its level. What you typed wins."
    plain = [one for one in ready.characters if not one.hero]
    as_typed = (one for one in fight.characters if one.level and one.attack and not one.class_name)
    if gaps := [one.name for one in as_typed if None in (one.hp, one.ac)]:
        yield f"Average hit points and AC for the level fill the gaps for {_some(gaps)}."
    foes_call_for_saves = tactics.has_riders or any(each.options for each in _repertoires(tactics, ally=False))
    if plain and (foes_call_for_saves or any(spell.concentration for spell in tactics.spells)):
        saves = [f"{one.name} {average_save(one.level) if one.level else 0:+}" for one in plain]
        yield f"Those with no class make every save at one bonus: {_some(saves)}."


def _initiative(fight: Fight) -> str:
    if fight.acting:
        moment = "after the attack by" if has_attacked(fight) else "with the action of"
        return f"Play goes on in the order set, from round {fight.round:,}, {moment} {fight.acting.name}."
    clauses = []
    if any(one.initiative is None for one in fight.characters):
        clauses.append("characters without a number act first")
    if rollers(fight):
        clauses.append("monsters without a number roll in each fight")
    order = f"In initiative, {', and '.join(clauses)}." if clauses else "Initiative is as set."
    if not fight.round:
        return order
    left = "the foes who have yet to attack" if fight.turns.attacked else "everyone still to act"
    return f"{order} Round {fight.round:,} goes on with {left}."


def _targets(tactics: Tactics) -> Iterator[str]:
    fight = tactics.fight
    attacker = next(one for one in fight.combatants if one.ally)
    order = [group.members[0] for group in tactics.enemies(attacker)]
    if len(order) > 1:
        names = [one.noun if isinstance(one, Horde) else one.name for one in order]
        yield f"The party goes first for a goal, then for whoever deals most for its hit points: {_some(names)}."
    if hidden := [one.name for one in fight.foes if one.hidden]:
        yield f"Though hidden, these fight from the start: {_some(hidden)}."
    line = f"the front line ({_some([fight[who].name for who in fight.front])})" if fight.front else "the party"
    if any(one.front for one in fight.npcs):
        line = f"its own front, or else {line}"
    if any(not horde.ally for horde in fight.hordes):
        reach = f" In melee the hordes share room for {fight.reach:,} around each." if fight.reach else ""
        yield f"A horde spreads its attacks evenly over those standing in {line}.{reach}"
    if any(not monster.ally for monster in fight.monsters):
        yield f"A leader attacks the lowest AC in {line}. Its spells and breaths reach anyone."


def _pooling(fight: Fight) -> Iterator[str]:
    if pooled := [horde.noun for horde in fight.hordes if outgrows_few(fight, horde)]:
        yield f"The {_some(pooled)} are pooled from the start, as a wave would make a horde of them."
    few = (horde for horde in fight.hordes if stay_individuals(fight, horde))
    if kept := [horde.noun for horde in few if _may_outgrow_few(fight, horde)]:
        yield f"The {_some(kept)} stay individuals, though the waves would make a horde of them if too few fell."


def _may_outgrow_few(fight: Fight, horde: Horde) -> bool:
    waves = [wave for wave in fight.waves if wave.horde == horde.id]
    is_endless = any(wave.every and not wave.times for wave in waves)
    return is_endless or horde.count + sum(wave.count * (wave.times or 1) for wave in waves) > members.FEW


def _options(tactics: Tactics) -> Iterator[str]:
    fight, everyone = tactics.fight, list(tactics.repertoires.values())
    if any(each.options for each in everyone):
        yield (
            "A spell or a breath goes where it does most, whenever that beats attacking. An area catches the usual "
            "count of one horde, or from one to three characters or leaders by its size."
        )
    hordes = [one for one in fight.hordes if not one.ally]
    if (hordes and any(spell.removes for spell in tactics.spells)) or any(map(held_by_spells, hordes)):
        yield (
            "Those whom a spell or Turn Undead puts out of the fight are not beaten. They all come back when the "
            "rest are, or sooner if the caster loses concentration."
        )
    if any(tactics.repertoires[horde.id].options for horde in fight.hordes):
        yield f"A group uses such actions all together, but no more than {MOST_USERS} of a horde do."
    if any(option.timing == "legendary action" for each in everyone for option in each.options):
        yield "A legendary action follows each enemy's turn. Legendary Resistance goes on the first failed saves."
    features = [one.hero.features for one in fight.characters if one.hero]
    habits = {
        "Shield is cast on being attacked": any(each.shields for each in everyone),
        "Action Surge comes in the first round": any(each.action_surges for each in features),
        "a barbarian always rages": any(each.rage_damage for each in features),
        "a paladin smites with the highest slot": any(each.smite for each in features),
        "a rogue always has an ally at hand": any(one.class_name == "rogue" for one in fight.characters),
    }
    if used := [habit for habit, applies in habits.items() if applies]:
        yield f"Of the features, {listed(used)}."
    if tactics.has_riders:
        yield "A condition that nothing else would end lasts for its bearer's next turn."
    if any(one.block.regeneration and one.block.regeneration.from_zero for one in fight.npcs):
        yield "Whoever could regenerate from 0 hit points is finished off before it does."


def _ending(fight: Fight, tactics: Tactics) -> Iterator[str]:
    if tactics.staging.events:
        yield "Events happen in their rounds, with their dice taken to come up average."
    if fight.set_piece.decided_by:
        yield "A goal has decided this fight already, so the forecast is of fighting on to the last foe."
    elif fight.set_piece.goals:
        yield "The goals decide what is a win."
    if any(isinstance(one, Character) for one in fight.combatants):
        yield (
            "The fallen make death saves, and are healed as soon as can be."
            if tactics.has_healer
            else ("The fallen stay down.")
        )
    if tactics.morale:
        yield f"A horde checks morale at DC {morale_rule.DC} when it is halved, and whenever a leader falls."
    elif morale_rule.could_break(fight):
        yield "Nobody flees, unless an event checks morale."


def _repertoires(tactics: Tactics, *, ally: bool) -> list[Repertoire]:
    return [tactics.repertoires[one.id] for one in tactics.fight.combatants if one.ally == ally]
