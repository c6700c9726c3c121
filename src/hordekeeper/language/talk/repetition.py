"""Whether a command may only tell what the one before it did. Carrying out both would then count it twice."""

import re

from hordekeeper.fight.actions.attacks import MakeAttack
from hordekeeper.fight.actions.counts import Kill, Remove
from hordekeeper.fight.actions.hit_points import DealDamage, Heal
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.language.context import Named
from hordekeeper.language.parse import Parsed
from hordekeeper.language.talk.spelling import spelled
from hordekeeper.rules.effects import CONCENTRATING

_OF_THE_FALLEN = ("kill", "unconscious", "death", "concentrate")


def is_told_already(command: str, last: Parsed, before: Fight, fight: Fight, *, may_be_another: bool) -> bool:
    """Whether the `last` command has done it. `before` and `fight` are the fight on either side of that one."""
    return (
        _is_already_so(command, last, fight)
        or (last.spelling == "end round" and command == "next")  # "end the round and start the next"
        or _tells_of_its_cure(command, before, fight)
        or (not last.text.startswith("bonus ") and _tells_of_its_bonus(command, before, fight))
        or (not may_be_another and _tells_of_its_kill(command, last, before, fight))
        # As in "we lose 2, they die".
        or (not may_be_another and ": kill " in command and last.text.partition(" by ")[0] == command)
    )


def _is_already_so(command: str, last: Parsed, fight: Fight) -> bool:
    """The end of "hits it for 30 and kills it", or of "drops to 0 and falls unconscious"."""
    verb, _, rest = command.partition(" ")
    who, _, doer = rest.partition(" by ")
    if verb == "unconscious" and not rest.endswith(" off"):
        return any(who == spelled(Named(one)) and one.hp == 0 for one in fight.characters)
    if verb != "kill" or doer not in last.text or isinstance(_core(last.intent), Remove):
        return False
    name, _, number = who.strip('"').partition("#")
    hordes = [horde for horde in fight.hordes if horde.name == name and number]
    is_gone = any(all(str(member.number) != number for member in horde.members or ()) for horde in hordes)
    return is_gone or any(who == spelled(Named(one)) and not one.standing for one in fight.monsters)


def _tells_of_its_cure(command: str, before: Fight, fight: Fight) -> bool:
    """The end of "lesser restoration on Bo, poison gone", or of "heals Bo for 9 and he wakes"."""
    effect, _, rest = command.partition(" ")
    if not rest.endswith(" off"):
        return False
    was, now = ([one for one in each.combatants if f"{spelled(Named(one))} off" == rest] for each in (before, fight))
    return any(_suffers(one, effect) for one in was) and not any(_suffers(one, effect) for one in now)


def _suffers(one: Combatant, effect: str) -> bool:
    effect = CONCENTRATING if effect == "concentrate" else effect
    return one.has(effect) or (effect == "unconscious" and isinstance(one, Character) and one.hp == 0)


def _tells_of_its_bonus(command: str, before: Fight, fight: Fight) -> bool:
    """The end of "casts shield of faith on Bo, +2 AC"."""
    had = {one.id: _ac_bonus(one) for one in before.combatants} if command.startswith("bonus ") else {}
    gains = ((one, _ac_bonus(one) - had[one.id]) for one in fight.combatants if one.id in had)
    return any(command == f"bonus {spelled(Named(one))} ac {gain:+}" for one, gain in gains)


def _ac_bonus(one: Combatant) -> int:
    return sum(modifier.ac_bonus for _, modifier in one.modifiers())


def _tells_of_its_kill(command: str, last: Parsed, before: Fight, fight: Fight) -> bool:
    """The end of "hits a kobold for 12 and kills it", where the hit has killed just so many."""
    blow = _core(last.intent)
    if not isinstance(blow, DealDamage) or re.search("d[0-9]", last.text):
        return False
    counts = {horde.id: horde.count for horde in before.hordes if horde.id in _targets(blow)}
    slain = [(horde, counts[horde.id] - horde.count) for horde in fight.hordes if horde.id in counts]
    kill, _, doer = command.partition(" by ")
    return doer in last.text and any(kill == f"{spelled(Named(horde))}: kill {count}" for horde, count in slain)


def may_repeat(earlier: Parsed, later: Parsed) -> bool:
    first, second = _core(earlier.intent), _core(later.intent)
    if out := _who_is_out(earlier, first):  # "the mage runs and casts web", "stares Bo down, he is frightened"
        falls = later.spelling.startswith("prone") and not isinstance(first, Kill)
        goes_with_it = (falls or later.spelling.startswith(_OF_THE_FALLEN)) and not isinstance(first, Remove)
        return out in later.spelling and not goes_with_it
    if isinstance(second, Kill | Remove) and earlier.spelling == later.spelling:
        return True
    if isinstance(first, Remove) and later.spelling.replace("reinforce", "remove") == earlier.spelling:
        return True  # "15 swords fly off the racks and join in"
    if " saves " in f" {earlier.spelling}" and isinstance(second, DealDamage):  # the damage is that of the saves
        return True
    if isinstance(first, Heal) and isinstance(second, Heal) and re.search("d[0-9]", earlier.text):  # "2d4+2, 7"
        return earlier.text.rpartition(" ")[0] == later.text.rpartition(" ")[0]
    if isinstance(first, DealDamage) and later.spelling.startswith("death") and later.spelling.endswith("failed"):
        return later.spelling.split()[1].strip('"') in earlier.spelling.partition(" by ")[0]  # the hit fails one itself
    if isinstance(second, Cast) and _may_be_its_source(second, first):
        return True
    if _doer(first) and _doer(second) and _doer(first) != _doer(second):
        return False
    return (isinstance(second, Kill) and "detach" in earlier.text) or _may_be_its_outcome(second, first)


def _may_be_its_source(cast: Cast, earlier: object) -> bool:
    """As in "the ogre takes 4, and the mage 5 from magic missile" and `ana bo +22, mass cure wounds`."""
    spell = cast.area.spell
    if isinstance(earlier, Cast):  # each would spend a slot
        return bool(spell.darts) and (earlier.area.spell, earlier.area.caster) == (spell, cast.area.caster)
    if isinstance(earlier, DealDamage):
        return bool(spell.darts) and not earlier.by
    return isinstance(earlier, Heal) and bool(spell.healing and spell.healing.pools)


def _may_be_its_outcome(second: object, first: object) -> bool:
    overlaps = not _targets(first).isdisjoint(_targets(second))
    if isinstance(first, MakeAttack):  # "the ogre attacks Ana and she takes 13", "8 attack Ana and 3 hit"
        is_again = isinstance(second, MakeAttack) and second.member == first.member
        return (isinstance(second, DealDamage | Kill) or is_again) and (overlaps or not first.targets)
    if isinstance(second, Kill):  # "hits the orcs for 12 and two die"
        is_harm = isinstance(first, DealDamage) or (isinstance(first, Cast) and bool(first.area.spell.damage))
        return is_harm and overlaps and isinstance(second.target, Horde) and second.member is None
    if isinstance(first, Cast) and not first.hits:  # "casts magic missile, and the mage takes 11"
        is_damage = isinstance(second, DealDamage) or (isinstance(second, Cast) and second.area.spell.name == "area")
        spell = first.area.spell
        if is_damage and spell.damage:
            return any(part.dice.pools for part in spell.damage.parts)
        return isinstance(second, Heal) and bool(spell.healing and spell.healing.pools)
    return False


def on_one_target(earlier: Parsed, later: Parsed, fight: Fight) -> list[str]:
    """Two hits as if both named the target that one names: "the ogre takes 13, and then 10 from Ana"."""
    first, second = _core(earlier.intent), _core(later.intent)
    if not (isinstance(first, DealDamage) and isinstance(second, DealDamage)) or first.targets == second.targets:
        return []
    named = [blow for blow, one in ((first, earlier), (second, later)) if not one.text[0].isdigit()]
    if len(named) != 1 or any(ref.id not in [one.id for one in fight.combatants] for ref in named[0].targets):
        return []
    who = ", ".join(spelled(Named(fight[ref.id], ref.member)) for ref in named[0].targets)
    return [f"hit {who} {one.text}" if one.text[0].isdigit() else one.text for one in (earlier, later)]


def _who_is_out(command: Parsed, action: object) -> str:
    """The name of the one creature that the command kills, fells or removes."""
    if isinstance(action, Kill | Remove) and not isinstance(action.target, Horde):
        return action.target.name
    words = command.spelling
    return words.removeprefix("set ").removesuffix(" hp 0") if words.endswith(" hp 0") else ""


def _core(intent: object) -> object:
    """The action inside those that only move the focus or count a turn or a use."""
    inner = getattr(intent, "then", None) or getattr(intent, "action", None)
    return _core(inner) if inner else intent


def _doer(action: object) -> int | None:
    if isinstance(action, MakeAttack):
        return action.attacker.id
    if isinstance(action, Cast):
        return action.area.caster
    return action.by if isinstance(action, DealDamage | Kill) else None


def _targets(action: object) -> set[int]:
    if isinstance(action, MakeAttack):
        return {aim.target for aim in action.targets}
    if isinstance(action, Cast):
        return {aim.who for aim in action.targets}
    if isinstance(action, Kill):
        return {action.target.id}
    return {ref.id for ref in action.targets} if isinstance(action, DealDamage) else set()
