"""A stat block as `show mage` prints it, or a character's figures, with what that creature has left."""

from hordekeeper.bestiary.layout import lay_out
from hordekeeper.bestiary.reminders import attack_line
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Character, Combatant
from hordekeeper.fight.model.effects import Ref
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.profile import spell_dc
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.words import counted, present
from hordekeeper.rules.vocabulary import ABILITIES


def stat_block_lines(fight: Fight, one: Combatant, member: int | None = None) -> list[Line]:
    one = bearers.creature(fight, Ref(one.id, member))
    title, *rest = _figures(one) if isinstance(one, Character) else lay_out(one.block).lines()
    lines = [Line(title, tuple(rest))]
    if limits := uses.limits(one, fight.edition).values():
        lines.append(Line("Left:", tuple(f"{each.name}: {uses.left(one, each)} of {each.most}" for each in limits)))
    return lines


def _figures(one: Character) -> tuple[str, ...]:
    """What the GM typed, and for the rest what is typical of the class."""
    typical, dc = one.hero, spell_dc(one)
    title = ", ".join(present(one.name, " ".join(present(one.level and f"level {one.level}", one.class_name))))
    basics = present(one.max_hp and f"{one.hp}/{one.max_hp} hp", one.ac and f"AC {one.ac}", dc and f"DC {dc}")
    rows = [" · ".join(basics)]
    armed = one if one.attack else typical
    if armed and armed.attack:
        rows.append(f"{counted(armed.attacks, 'attack')}: {attack_line(armed.attack)}")
    if typical:
        rows.append("Saves: " + ", ".join(f"{name.title()} {typical.saves[name]:+}" for name in ABILITIES))
    known = typical.spellcasting.spells if typical and typical.spellcasting else ()
    if spells := dict.fromkeys((*(each.spell.name for each in one.casts), *(each.name for each in known))):
        rows.append(f"Usual spells: {', '.join(spells)}")
    return title, *(present(*rows) or ("No figures have been entered.",))
