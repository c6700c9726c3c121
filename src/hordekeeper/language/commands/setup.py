"""Choosing the rules, and filling the fight."""

from hordekeeper.fight.figures import Revise
from hordekeeper.fight.house_rules import ChooseRules, SetEdition, SetFront, SetReach, SetRule
from hordekeeper.fight.muster import Delete
from hordekeeper.fight.party import Enlist, Rest
from hordekeeper.fight.roster import AddHorde, AddMonsters
from hordekeeper.fight.step import Action
from hordekeeper.language.commands.figures import read_figures, read_recruits
from hordekeeper.language.commands.phrases import distinct, whole
from hordekeeper.language.grammar import command
from hordekeeper.language.requests import Ask
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene
from hordekeeper.rules.settings import CHOICES

_SETTINGS = " | ".join(f'"{name}" "{value}"' for name, values in CHOICES.items() for value in values)


@command(
    "add",
    'COUNT? MONSTER (figures | "ally" | "leaders" | "homebrew" | "hidden")*',
    "add 60 skeletons",
    "add 60 skeletons hp 20",
    "add 12 guards ally",
    "add 40 bog things hp 10 ac 12 attack +4 1d6+2 piercing x2",
    "add wight",
    "add 4 ghouls leaders hidden",
    "add Grukk hp 70 ac 16",
)
def add(said: Said, scene: Scene) -> Action:
    """Add a horde; without a number, or with `leaders`, monsters that are tracked normally. A name that the
    bestiary lacks is homebrew if it comes with `hp`, and `homebrew` forces that."""
    count = said.get("COUNT")
    if count is None or said.has("leaders"):
        return AddMonsters(read_recruits(said, scene, horde=False), 1 if count is None else count)
    return AddHorde(read_recruits(said, scene, horde=True), count)


@command(
    "pc",
    'NAME figures? | NAME ("," NAME)+',
    "pc Ana hp 44 ac 18",
    "pc Bo, Cy, Di",
    "pc Bram hp 55 ac 15 level 5 reduce 3 attack +7 1d8+4 slashing x2",
    "pc Mira hp 32 ac 12 dc 15 resist fire casts fireball x2",
    short="character",
)
def pc(said: Said, scene: Scene) -> Action:
    """Add a character, or update one. Only the name is needed. `level`, `attack` and `casts` feed the forecast."""
    figures = said.get("figures")
    if figures:
        return Enlist((said.get("NAME"),), read_figures([figures]), figures.spelling)
    return Enlist(tuple(said.all("NAME")))


@command(
    "set",
    "WHO? figures",
    "set Ana ac 20",
    "set skeletons tally 4",
    "set skeletons count 45 dex +2 immune poison",
    "set Ana hp 30 max 44",
    "set wight name Morvath legendary 3 lair",
    prefix=True,
)
def set_(said: Said, scene: Scene) -> Action:
    """Correct any figure that `add` or `pc` takes, or a horde's `count` or `tally`. `hp` is what a creature has
    now, and `max` its maximum."""
    one = whole(said.get("WHO")) if said.has("WHO") else scene.concerned()
    return Revise(one.id, read_figures(said.all("figures")), said.get("figures").spelling)


@command("delete", "WHO", "delete wight")
def delete(said: Said, scene: Scene) -> Action:
    """Take a combatant out of the fight altogether."""
    return Delete(whole(said.get("WHO")).id)


@command("front", '_names | "off"', "front Bram, Ana", "front off")
def front(said: Said, scene: Scene) -> Action:
    """Name who holds the line. While any of them stands, the horde attacks only them."""
    return SetFront(distinct(said.all("WHO")))


@command("reach", 'NUMBER | "off"', "reach 6", "reach off")
def reach(said: Said, scene: Scene) -> Action:
    """Cap the melee attackers on each target, for a choke point."""
    return SetReach(said.get("NUMBER"))


@command("edition", "EDITION", "edition 2014", "edition 2024")
def edition(said: Said, scene: Scene) -> Action:
    """Choose which SRD later monsters and spells come from."""
    return SetEdition(said.get("EDITION"))


@command("rules", "RULES?", "rules classic", "rules standard", "rules")
def rules(said: Said, scene: Scene) -> Action | Ask:
    """Choose a set of horde rules, or list the settings in force."""
    return ChooseRules(said.get("RULES")) if said.has("RULES") else Ask("rules")


@command("rule", _SETTINGS, "rule hp 5", "rule rolls odds", "skeletons: rule pool off", prefix=True)
def rule(said: Said, scene: Scene) -> Action:
    """Change one setting for the fight, or after a horde's name for that horde alone."""
    name, value = said.words()
    return SetRule(name.spelling, value.spelling, scene.horde() if scene.subject else None)


@command("long rest", "", "long rest", short="rest")
def rest(said: Said, scene: Scene) -> Action:
    """Restore the party's hit points and end its effects."""
    return Rest()
