"""The sheet as HTML. A fight against one horde fills one page, and a larger one runs on, with nothing cut short."""

from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from hordekeeper.bestiary.layout import lay_out
from hordekeeper.bestiary.reminders import spell_name
from hordekeeper.errors import MissingFigureError
from hordekeeper.fight.model import uses
from hordekeeper.fight.model.combatants import Character, Horde, Monster
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import armor_class
from hordekeeper.fight.set_pieces.waves import awaited
from hordekeeper.language.wording.status import in_force_lines, rules_that_apply
from hordekeeper.language.wording.words import defence_list, present
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.sheet import hordes, tables

SCRIPT = 'document.getElementById("print").onclick = () => print();'
"""The page's only script, which a server allows by its digest."""


class CreatureRow(NamedTuple):
    """A row for a leader or a character."""

    name: str
    initiative: int | None
    ac: int | None
    hp: int | None
    notes: str
    uses: list[tuple[str, int]]
    """What it can do only so often, and how many times are left."""


def render(fight: Fight) -> str:
    """The horde in focus comes first."""
    foes = [one for one in fight.npcs if not one.ally]
    if not foes:
        raise MissingFigureError("A sheet needs a foe. Add one, as in `add 40 skeletons`.")
    coming = awaited(fight)
    npcs = [one for one in fight.npcs if one.standing or one.id in coming or one.id == fight.focus]
    npcs.sort(key=lambda one: (one.id != fight.focus, one.ally))
    singles: list[Monster | Character] = [*(one for one in npcs if isinstance(one, Monster)), *fight.characters]
    return _template().render(
        title=(npcs or foes)[0].name,
        hordes=[hordes.section(fight, one) for one in npcs if isinstance(one, Horde)],
        areas=[(size, caught, tables.AREA_EXAMPLES[size]) for size, caught in CAUGHT.items()],
        in_force=in_force_lines(fight),
        creatures=[_creature(one) for one in singles],
        blocks=[lay_out(block) for block in dict.fromkeys(one.block for one in npcs)],
        rule_set=f"The {fight.rule_set} rules, with the {fight.edition} SRD.",
        script=SCRIPT,
        rules=rules_that_apply(fight.settings),
    )


def _creature(one: Monster | Character) -> CreatureRow:
    kind = one.block.name if isinstance(one, Monster) and one.block.name not in one.name else None
    own_defences = defence_list(one.own_defences) if isinstance(one, Character) else []
    notes = present(kind, one.hidden and "hidden", *(effect.label for effect in one.effects), *own_defences)
    counted = uses.limits(one).values() if isinstance(one, Monster) else ()
    left = [(limit.name, uses.left(one, limit)) for limit in counted]
    return CreatureRow(one.name, one.initiative, armor_class(one), one.hp, ", ".join(notes), left)


@cache
def _template() -> Template:
    pages = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["number"] = lambda number: "" if number is None else f"{number:,}"
    pages.filters["spell_name"] = spell_name
    return pages.get_template("sheet.html")
