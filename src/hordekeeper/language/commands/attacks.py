"""Volleys, their amendments, and plain saves."""

from msgspec.structs import replace

from hordekeeper.fight.aiming import Aim
from hordekeeper.fight.amendments import Landed, RollInstead, Shield, UncannyDodge
from hordekeeper.fight.saves import MakeSaves
from hordekeeper.fight.step import Action
from hordekeeper.fight.volley import MakeAttack
from hordekeeper.language.commands.phrases import distinct, read_call, read_weapon, whole
from hordekeeper.language.grammar import command
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene
from hordekeeper.rules.vocabulary import Ability


@command(
    "attack",
    '(COUNT | BONUS | _call | wielding | "ranged" | "," | "and" | aim)*',
    "attack",
    "attack 20 adv",
    "attack 20 up",
    "attack rolls 14 7",
    "attack Ana 6 adv, Bram 3",
    "attack with shortbow",
    "attack 12 +2 flat odds",
    "wight: attack Ana",
    short="atk a",
    prefix=True,
    aim="WHO (COUNT | BONUS | _call)*",
)
def attack(said: Said, scene: Scene) -> Action:
    """The horde attacks: all of it unless you give a number, spread over the front line unless you name targets.
    A word after a name is that target's. `with` holds until changed, and `with multiattack` changes it back."""
    attacker, aims = scene.attacker(), said.all("aim")
    if wielding := said.get("wielding"):
        attacker = replace(attacker, weapon=read_weapon(wielding, attacker))
    targets = zip(distinct([aim.get("WHO") for aim in aims]), aims, strict=True)
    aimed = tuple(Aim(who, aim.get("COUNT"), read_call(aim)) for who, aim in targets)
    return MakeAttack(attacker, said.get("COUNT"), aimed, read_call(said), said.has("ranged"))


def _target(said: Said) -> int | None:
    return whole(said.get("WHO")).id if said.has("WHO") else None


@command("shield", "WHO?", "shield Ana")
def shield(said: Said, scene: Scene) -> Action:
    """Amend the last volley for Shield, or a very high AC: two hits fewer, or a recount at +5 AC."""
    return Shield(_target(said))


@command("landed", "WHO? NUMBER", "landed Ana 1")
def landed(said: Said, scene: Scene) -> Action:
    """Set how many hits of the last volley landed on a target."""
    return Landed(_target(said), said.get("NUMBER"))


@command("uncanny", '"dodge"? WHO?', "uncanny Ana")
def uncanny(said: Said, scene: Scene) -> Action:
    """Uncanny Dodge: halve the worst hit of the last volley."""
    return UncannyDodge(_target(said))


@command("roll", "WHO?", "roll", "roll Ana")
def roll(said: Said, scene: Scene) -> Action:
    """Roll real dice for the last volley: for one target, or for all who took no hit."""
    return RollInstead(_target(said))


@command(
    "saves",
    '(COUNT | BONUS | ABILITY | "dc" NUMBER | _call)*',
    "saves 20 adv",
    "saves wis dc 15",
    prefix=True,
)
def saves(said: Said, scene: Scene) -> Action:
    """Count how many make a save, Dexterity unless you name another. Nothing else changes."""
    ability: Ability = said.get("ABILITY") or "dex"
    return MakeSaves(scene.statted(), said.get("COUNT"), ability, said.after("dc"), read_call(said))
