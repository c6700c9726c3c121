"""Initiative."""

from hordekeeper.fight.order import Reorder, SetInitiative
from hordekeeper.fight.step import Action
from hordekeeper.fight.turns import NextTurn
from hordekeeper.language.commands.phrases import distinct
from hordekeeper.language.grammar import command
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene


@command(
    "init",
    'WHO SIGNED (","? WHO SIGNED)* | WHO ("before" | "after") WHO',
    "init Ana 17",
    "init Ana 17, Bram 9",
    "init Bram before Ana",
)
def init(said: Said, scene: Scene) -> Action:
    """Set initiative, or move someone in the order. Initiative is optional."""
    ids = distinct(said.all("WHO"))
    if side := said.choice("before", "after"):
        return Reorder(ids[0], side, ids[1])
    return SetInitiative(tuple(zip(ids, said.all("SIGNED"), strict=True)))


@command("next", '"turn"?', "next", short="n")
def next_(said: Said, scene: Scene) -> Action:
    """Pass to the next turn. The first one starts round 1, and rolls for monsters that have no number."""
    return NextTurn()
