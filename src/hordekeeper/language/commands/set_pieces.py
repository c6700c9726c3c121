"""Goals, events, notes, waves and morale."""

from hordekeeper.errors import MalformedError
from hordekeeper.fight.set_pieces.waves import CancelWaves, PlanWave
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.fields import read_new_monsters
from hordekeeper.language.commands.phrases import times
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import COUNT, HORDE, MONSTER, NUMBER
from hordekeeper.language.parsing.nodes import ParseNode


@command(
    "wave",
    'COUNT (HORDE | MONSTER)? (_when | figures | "ally" | "homebrew")* | "off"',
    "wave 50 round 3",
    "wave 50 round 2 every 2 x3",
    "wave 20 ghouls round 4",
    "wave off",
    prefix=True,
    _when='"round" NUMBER | "every" NUMBER "rounds"? | TIMES',
)
def wave(node: ParseNode, context: Context) -> Action:
    """Plan reinforcements for a round, or for every few rounds. The players see nothing until they arrive."""
    if node.has("off"):
        return CancelWaves()
    new_kind = node.has(MONSTER)
    if not new_kind and (node.has("figures") or node.has("ally") or node.has("homebrew")):
        raise MalformedError("A wave that joins a horde has that horde's figures and side.")
    return PlanWave(
        read_new_monsters(node, context, horde=True) if new_kind else context.horde(node.get(HORDE)),
        node.required(COUNT),
        node.after("round", NUMBER),
        node.after("every", NUMBER),
        times(node),
    )
