"""Goals, events, notes, waves and morale."""

import re
from typing import Literal

from hordekeeper.errors import MalformedError, MissingFigureError
from hordekeeper.fight.model.combatants import Monster
from hordekeeper.fight.model.set_pieces import Goal
from hordekeeper.fight.set_pieces.goals import DropGoals, SetGoal
from hordekeeper.fight.set_pieces.morale import DC, CheckMorale
from hordekeeper.fight.set_pieces.schedule import CancelEvents, DropNotes, Note, Schedule
from hordekeeper.fight.set_pieces.waves import CancelWaves, PlanEntrance, PlanWave
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.fields import read_new_monsters
from hordekeeper.language.commands.phrases import distinct, read_roll_options, times, whole
from hordekeeper.language.context import Context
from hordekeeper.language.matching import best
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import COUNT, HORDE, MONSTER, NUMBER, REST, WHO
from hordekeeper.language.parsing.nodes import ParseNode
from hordekeeper.language.requests import Ask, Request

_NOTE_OFF = re.compile(r"off(?: ([0-9]{1,9}))?", re.IGNORECASE)
_NOTE_FOR_ROUND = re.compile(r"(?:in |for )?round ([0-9]{1,9}) ?: ?(.+)", re.IGNORECASE)


@command(
    "goal",
    '(("hold" "for"? NUMBER "rounds"? | ("defeat" | "protect") COUNT? _names) ("secret" | "hidden")? | "off" NUMBER?)?',
    "goal hold 5 rounds",
    "goal defeat wight",
    "goal protect 10 guards",
    "goal defeat wight secret",
    "goal off",
    short="goals",
)
def goal(node: ParseNode, context: Context) -> Action | Request:
    """Say what wins the fight (`hold`, `defeat`) or loses it (`protect`). The players see a goal unless it is
    `secret`. `goal off 2` drops the second."""
    if node.has("off"):
        return DropGoals(node.get(NUMBER))
    kind: Literal["hold", "defeat", "protect"] | None = node.choice("hold", "defeat", "protect")
    if not kind:
        return Ask("plans")
    number = node.get(NUMBER) if kind == "hold" else node.get(COUNT)
    return SetGoal(Goal(kind, number, distinct(node.all(WHO)), secret=node.has("secret") or node.has("hidden")))


@command("round", 'NUMBER ":" REST', "round 3: reveal wight", "round 4: note The roof gives way", "round 2: morale")
def round_(node: ParseNode, context: Context) -> Action:
    """Have a command carried out as a round begins. The players see nothing until then."""
    return Schedule(node.required(NUMBER), node.required(REST))


@command("event", '("off" NUMBER?)?', "event", "event off 1", short="events")
def event(node: ParseNode, context: Context) -> Action | Request:
    """List the goals, waves, events and notes, or call off an event by its number."""
    return CancelEvents(node.get(NUMBER)) if node.has("off") else Ask("plans")


@command("note", "REST?", "note The mage knows where the key is", "note off 1", short="notes")
def note(node: ParseNode, context: Context) -> Action | Request:
    """Keep a line for yourself. `round 3: note …` shows one as that round begins."""
    text = (node.get(REST) or "").lstrip(": ")
    if not text:
        return Ask("plans")
    if off := _NOTE_OFF.fullmatch(text):
        return DropNotes(int(off[1]) if off[1] else None)
    if later := _NOTE_FOR_ROUND.fullmatch(text):
        return Schedule(int(later[1]), f"note {later[2]}")
    return Note(text)


@command(
    "wave",
    'COUNT (HORDE | MONSTER)? _options* | MONSTER _options* | "off" (NUMBER | WHO)?',
    "wave 50 round 3",
    "wave 50 round 2 every 2 x3",
    "wave 20 ghouls round 4",
    "wave ogre round 3",
    "wave off",
    prefix=True,
    _options='_when | figures | "ally" | "homebrew" | "hidden" | "leaders" | "pooled"',
    _when='"round" NUMBER | "every" NUMBER "rounds"? | TIMES',
)
def wave(node: ParseNode, context: Context) -> Action:
    """Plan reinforcements for a round, or for every few rounds; without a number, a leader. The players see nothing
    until they arrive. `wave off` calls off all of them, one by its number, or those of the horde that you name."""
    if node.has("off"):
        whose = whole(node.required(WHO)) if node.has(WHO) else context.subject
        return CancelWaves(whose.id if whose else None, node.get(NUMBER))
    count, due, every = node.get(COUNT), node.after("round", NUMBER), node.after("every", NUMBER)
    repeats = every is not None or times(node) is not None
    if not node.has(MONSTER):
        if any(map(node.has, ("figures", "ally", "homebrew", "leaders", "pooled"))):
            raise MalformedError("A wave that joins a horde has that horde's figures and side.")
        joins = context.horde(node.get(HORDE))
        return PlanWave(joins, node.required(COUNT), due, every, times(node), node.has("hidden"))
    if count is None or node.has("leaders") or (count == 1 and not repeats):
        if repeats:
            raise MalformedError("A leader arrives once. For more, give a number, as in `wave 2 ogres every 2`.")
        leader = _waiting_leader(node, context) or read_new_monsters(node, context, horde=False)
        return PlanEntrance(leader, 1 if count is None else count, due, node.has("hidden"))
    return PlanWave(read_new_monsters(node, context, horde=True), count, due, every, times(node), node.has("hidden"))


def _waiting_leader(node: ParseNode, context: Context) -> Monster | None:
    """The hidden leader of that name, if the command can mean one who is in the fight already."""
    typed = node.required(MONSTER)
    if node.has(COUNT) or any(map(node.has, ("figures", "ally", "homebrew"))):
        return None
    match = best(typed.split(), context.combatant_terms(), whole=True)
    named = [term.value.one for term in match.terms]
    if hordes := [one for one in named if not isinstance(one, Monster) and one.name.lower() == typed.lower()]:
        raise MissingFigureError(f"How many {hordes[0].name}? Say `wave 20 {typed} round 3`.")
    unseen = [one for one in named if isinstance(one, Monster) and one.hidden and one.hp]
    return unseen[0] if len(unseen) == 1 else None


@command(
    "morale",
    '(WHO | "," | "and" | "all" | "dc" NUMBER | BONUS | _call)*',
    "morale",
    "morale dc 15",
    "morale all dis",
    "morale wight",
    prefix=True,
)
def morale(node: ParseNode, context: Context) -> Action:
    """Check morale with a DC 10 Wisdom save. Those who fail flee, and count as removed. `all` checks every enemy
    horde."""
    if node.has("all"):
        who = tuple(horde.id for horde in context.fight.hordes if not horde.ally)
    else:
        distinct(node.all(WHO))
        who = tuple(context.npc(named).id for named in node.all(WHO)) or (context.npc().id,)
    dc = node.after("dc", NUMBER)
    return CheckMorale(who, DC if dc is None else dc, read_roll_options(node))
