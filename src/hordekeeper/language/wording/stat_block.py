"""A monster's stat block as `show mage` prints it, with what this monster has left."""

from hordekeeper.bestiary.layout import lay_out
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import Fight
from hordekeeper.language.wording.line import Line


def stat_block_lines(fight: Fight, one: Combatant, member: int | None = None) -> list[Line]:
    """For a character, only what is counted."""
    one = bearers.creature(fight, Ref(one.id, member))
    lines = []
    if not isinstance(one, Character):
        title, *rest = lay_out(one.block).lines()
        lines.append(Line(title, tuple(rest)))
    if counted := uses.limits(one).values():
        lines.append(Line("Left:", tuple(f"{each.name}: {uses.left(one, each)} of {each.most}" for each in counted)))
    return lines or [Line(f"{one.name} is a character, and has no stat block.")]
