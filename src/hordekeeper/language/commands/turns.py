"""Initiative."""

from hordekeeper.fight.step import Action
from hordekeeper.fight.turns.initiative import Reorder, SetInitiative
from hordekeeper.fight.turns.turns import EndRound, NextTurn
from hordekeeper.language.commands.phrases import distinct
from hordekeeper.language.context import Context
from hordekeeper.language.parsing.grammar import command
from hordekeeper.language.parsing.kinds import SIGNED, WHO
from hordekeeper.language.parsing.nodes import ParseNode


@command(
    "init",
    'number (","? number)* | WHO ("before" | "after") WHO',
    "init Ana 17",
    "init Ana 17, Bram 9",
    "init Bram before Ana",
    number="WHO SIGNED",
)
def init(node: ParseNode, context: Context) -> Action:
    """Set initiative, or move someone in the order. Initiative is optional."""
    if numbers := node.phrases("number"):
        ids = distinct([number.required(WHO) for number in numbers])
        return SetInitiative(tuple(zip(ids, (number.required(SIGNED) for number in numbers), strict=True)))
    who, *others = distinct(node.all(WHO))
    return Reorder(who, "before" if node.has("before") else "after", others[0])


@command("next", '"turn"?', "next", short="n")
def next_(node: ParseNode, context: Context) -> Action:
    """Pass to the next turn. The first one starts round 1, and rolls for monsters that have no number."""
    return NextTurn()


@command("end round", "", "end round")
def end_round(node: ParseNode, context: Context) -> Action:
    """End the round now. Without initiative it also ends once every hostile horde has attacked."""
    return EndRound()
