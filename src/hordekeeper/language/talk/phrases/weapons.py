"""What a monster attacks with."""

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.finding.lexicon import stems
from hordekeeper.language.talk.spelling import after


def take_weapon(clause: Clause, attacker: Horde | Monster) -> str:
    """`with Bite`, `ranged` or ""."""
    block = attacker.block
    named: dict[str, Attack] = {}
    for span in clause.take("weapon", "means"):
        fitting = [attack for attack in block.attacks if attack.name.lower().endswith(stems(span.text.lower()))]
        named |= {attack.name: attack for attack in fitting[:1]}
    if len(named) > 1:  # "with its bite and claws"
        require(set(named) <= dict(block.multiattack).keys())
        return _whole_routine(attacker)
    clause.doubt_if(clause.has("opportunity") and block.multiattack)  # a reaction is one attack, not the routine
    if clause.has("shoot", "missile") and all(attack.reach != "melee" for attack in named.values()):
        return "ranged"
    # A weapon holds until it is changed, so it is given only where it makes a difference.
    return after("with", "".join(named)) if named and len(block.attacks) > 1 else _whole_routine(attacker)


def _whole_routine(attacker: Horde | Monster) -> str:
    """After "it bites", "it attacks" is not one more bite. A bow, or a detachment's weapon, was chosen to last."""
    held = next((each for each in attacker.block.attacks if attacker.weapon and each.name == attacker.weapon[0]), None)
    is_chosen = not held or held.reach != "melee" or (isinstance(attacker, Horde) and attacker.parent)
    return "" if is_chosen or attacker.block.multiattack == (attacker.weapon,) else "with multiattack"
