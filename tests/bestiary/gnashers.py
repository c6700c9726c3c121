"""The mire gnasher, one monster written out in every format, and the figures that each must give."""

from pathlib import Path

from msgspec.structs import replace

from hordekeeper.bestiary.importers import read_text
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.statblock import Attack, Rider, SaveAction, Saves, StatBlock
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.defences import Defence, Defences
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.vocabulary import ABILITIES, WEAPON_TYPES

FILES = {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "gnasher").iterdir())}


def damage(*parts, qualities=()):
    """`damage("1d8+3 piercing", "1d6 acid")`."""
    pairs = (part.partition(" ") for part in parts)
    return Damage(tuple(Part(Dice.parse(dice), kind or None) for dice, _, kind in pairs), qualities)


def only(text):
    """The one monster in the text."""
    reading = read_text(text)
    assert reading.failures == []
    [monster] = reading.monsters
    return monster


def figures_of(block):
    """The block without its text, and without the details that only some of the files give."""
    attacks = tuple(replace(attack, distance="") for attack in block.attacks)
    saves = tuple(replace(action, distance="") for action in block.save_actions)
    block = replace(block, attacks=attacks, save_actions=saves)
    return replace(block, passages=(), features=(), scores=None, speed="", senses="", skills="")


GNASHER = StatBlock(
    name="Mire Gnasher",
    hp=39,
    ac=14,
    cr="2",
    type="monstrosity",
    size="medium",
    initiative=1,
    saves=Saves(3, 1, 4, -3, 0, -2),
    defences=Defences(
        immune=(Defence(("acid",)),),
        resistant=(Defence(("cold",)), Defence(WEAPON_TYPES, unless=("magic", "silver"))),
        vulnerable=(Defence(("fire",)),),
    ),
    condition_immunities=("poisoned", "prone"),
    attacks=(
        Attack("Bite", 5, damage("1d8+3 piercing", "1d6 acid")),
        Attack("Claw", 5, damage("1d4+3 slashing"), rider=Rider("str", 13, "prone")),
        Attack("Sling", 3, damage("1d4+1 bludgeoning"), "ranged"),
    ),
    multiattack=(("Bite", 1), ("Claw", 2)),
    save_actions=(SaveAction("Silt Spray", "dex", 12, damage("3d6 acid"), half=True, size="medium", recharge=5),),
    traits=("Pack Tactics", "Reed Breather"),
)


def armed_with(*actions, **fields):
    """A monster read from `(name, text)` actions. Its other figures raise no doubt."""
    draft = Draft(name="Fen Drake", ac="12", hp="9", scores=dict.fromkeys(ABILITIES, 10), **fields)
    for name, text in actions:
        draft.add("Actions", name, text)
    return draft.finish()


def melee(hit, bonus=4):
    return f"Melee Weapon Attack: +{bonus} to hit, reach 5 ft., one target. Hit: {hit}"
