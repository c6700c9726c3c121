"""Volleys, their amendments, and plain saves."""

from msgspec.structs import replace

from hordekeeper.errors import AmbiguousError, IllegalError
from hordekeeper.fight.aiming import Aim
from hordekeeper.fight.amendments import Landed, RollInstead, Shield, UncannyDodge
from hordekeeper.fight.combatants import Monster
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
    '(COUNT | BONUS | _call | wielding | "ranged" | "," | "and" | "on" | "all" | aim)*',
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
    aim="WHO (COUNT | BONUS | _call | wielding)*",
)
def attack(said: Said, scene: Scene) -> Action:
    """The horde attacks: all of it unless you give a number, spread over the front line unless you name targets.
    A word after a name is that target's. `with` holds until changed, and `with multiattack` changes it back."""
    attacker, aims = scene.attacker(), said.all("aim")
    if len(said.all("COUNT")) > 1 or _counts_lead(said, aims):
        raise AmbiguousError("A target's count follows its name, with commas between: `attack Ana 6, Bram 3`.")
    if said.has("COUNT") and isinstance(attacker, Monster) and said.get("COUNT") > 1:
        raise IllegalError(f"{attacker.name} is one creature. For a horde, say its name and a colon first.")
    if wielding := Said("attack", [child for part in (said, *aims) for child in part.children]).get("wielding"):
        attacker = replace(attacker, weapon=read_weapon(wielding, attacker))
    targets = zip(distinct([aim.get("WHO") for aim in aims]), aims, strict=True)
    aimed = tuple(Aim(who, aim.get("COUNT"), read_call(aim)) for who, aim in targets)
    return MakeAttack(attacker, said.get("COUNT"), aimed, read_call(said), said.has("ranged"))


def _counts_lead(said: Said, aims: list[Said]) -> bool:
    """Whether it reads like `6 Ana 3 Bram`, in which each count may be meant for the name after it."""
    counted = [aim.has("COUNT") for aim in aims]
    return said.has("COUNT") and not said.has(",") and len(aims) > 1 and all(counted[:-1]) and not counted[-1]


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
