"""Initiative."""

from hordekeeper.fight.actions.initiative import Reorder, SetInitiative
from hordekeeper.fight.actions.turns import EndRound, NextTurn
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.phrases import distinct
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import SIGNED, WHO
from hordekeeper.language.parsing.nodes import ParseNode


@command(
    "init",
    'WHO SIGNED (","? WHO SIGNED)* | WHO ("before" | "after") WHO',
    "init Ana 17",
    "init Ana 17, Bram 9",
    "init Bram before Ana",
)
def init(node: ParseNode, context: Context) -> Action:
    """Set initiative, or move someone in the order. Initiative is optional."""
    ids = distinct(node.all(WHO))
    if node.has("before") or node.has("after"):
        return Reorder(ids[0], "before" if node.has("before") else "after", ids[1])
    return SetInitiative(tuple(zip(ids, node.all(SIGNED), strict=True)))


@command("next", '"turn"?', "next", short="n")
def next_(node: ParseNode, context: Context) -> Action:
    """Pass to the next turn. The first one starts round 1, and rolls for monsters that have no number."""
    return NextTurn()


@command("end round", "", "end round")
def end_round(node: ParseNode, context: Context) -> Action:
    """End the round now. Without initiative it also ends once every hostile horde has attacked."""
    return EndRound()
