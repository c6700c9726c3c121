"""Changing a horde's numbers, and parting it."""

from hordekeeper.errors import IllegalError, MalformedError, MissingFigureError
from hordekeeper.fight.combatants import Combatant, Effect, Horde
from hordekeeper.fight.detachments import Detach, Merge
from hordekeeper.fight.house_rules import Split
from hordekeeper.fight.muster import Kill, Reinforce, Remove, Return
from hordekeeper.fight.step import Action
from hordekeeper.fight.waves import CancelWaves, PlanWave
from hordekeeper.language.commands.figures import read_recruits
from hordekeeper.language.commands.phrases import credited, distinct, read_call, read_weapon, times
from hordekeeper.language.grammar import command
from hordekeeper.language.said import Said
from hordekeeper.language.scene import Scene

_SOME = '(COUNT | "all" | WHO)*'


def _how_many(said: Said, one: Combatant) -> int:
    count, named = said.get("COUNT"), said.get("WHO")
    if not isinstance(one, Horde) or (named and named.member is not None):
        if count not in (None, 1):
            raise MalformedError(f"{one.name} is one creature, so it takes no number.")
        return 1
    if count is None and not said.has("all"):
        raise MissingFigureError(f"How many of {one.name}? Say `{said.verb} 3`, or `{said.verb} all`.")
    return one.count if count is None else int(count)


@command("reinforce", "COUNT HORDE? | HORDE COUNT", "reinforce 50", prefix=True)
def reinforce(said: Said, scene: Scene) -> Action:
    """Add to the horde. The tally stays."""
    return Reinforce(scene.horde(said.get("HORDE")), said.get("COUNT"))


@command(
    "wave",
    'COUNT (HORDE | MONSTER)? (_when | figures | "ally" | "homebrew")* | "off"',
    "wave 50 round 3",
    "wave 50 round 2 every 2 x3",
    "wave 20 ghouls round 4",
    "wave off",
    prefix=True,
    _when='"round" NUMBER | "every" NUMBER "rounds"? | TIMES',
)
def wave(said: Said, scene: Scene) -> Action:
    """Plan reinforcements for a round, or for every few rounds. The players see nothing until they arrive."""
    if said.has("off"):
        return CancelWaves()
    new_kind = said.has("MONSTER")
    if not new_kind and (said.has("figures") or said.has("ally") or said.has("homebrew")):
        raise MalformedError("A wave that joins a horde has that horde's figures and side.")
    return PlanWave(
        read_recruits(said, scene, horde=True) if new_kind else scene.horde(said.get("HORDE")),
        said.get("COUNT"),
        said.after("round"),
        said.after("every"),
        times(said),
    )


@command("kill", f"{_SOME} by?", "kill 3", "kill wight", "kill 2 by Ana", prefix=True)
def kill(said: Said, scene: Scene) -> Action:
    """Slay outright. The tally stays."""
    named, by = said.get("WHO"), credited(said)
    one = scene.concerned(named)
    return Kill(one, _how_many(said, one), named and named.member, by.id if by else None)


@command("remove", _SOME, "remove 3", "remove all", "remove wight", prefix=True)
def remove(said: Said, scene: Scene) -> Action:
    """Take monsters out of play alive: fled, asleep or turned."""
    one = scene.statted(said.get("WHO"))
    distinct(said.all("WHO"))
    return Remove(one, _how_many(said, one))


@command("return", _SOME, "return 3", "return", prefix=True)
def return_(said: Said, scene: Scene) -> Action:
    """Bring the removed back, all of them unless you give a number."""
    distinct(said.all("WHO"))
    return Return(scene.statted(said.get("WHO")), said.get("COUNT"))


@command("split", "HORDE?", "split", prefix=True)
def split(said: Said, scene: Scene) -> Action:
    """Go back to individuals: own hit points and rolled dice. Then `hit skeleton#3 12` picks one."""
    return Split(scene.horde(said.get("HORDE")))


@command(
    "detach",
    'COUNT ("as" NAME | wielding | CONDITION | "adv" | "dis")*',
    "detach 12 as archers with shortbow",
    "detach 6 prone",
    "detach 10 as flankers adv",
    prefix=True,
)
def detach(said: Said, scene: Scene) -> Action:
    """Set part of the horde apart, with its own attack or condition. It acts on the horde's turn, by name:
    `archers: attack`."""
    horde, wielding = scene.horde(), said.get("wielding")
    effects = tuple(map(Effect, dict.fromkeys([*said.all("CONDITION"), *read_call(said).edges])))
    return Detach(horde, said.get("COUNT"), said.get("NAME"), effects, wielding and read_weapon(wielding, horde))


@command("merge", "_names?", "merge archers", "merge", prefix=True)
def merge(said: Said, scene: Scene) -> Action:
    """Bring detachments back into their horde, all of them unless you name some."""
    if said.has("WHO"):
        return Merge(distinct(said.all("WHO")))
    horde = scene.horde()
    if parts := [horde] if scene.subject and horde.parent else scene.fight.troop(scene.fight.turn_of(horde.id))[1:]:
        return Merge(tuple(part.id for part in parts))
    raise IllegalError(f"Nothing is detached from {horde.name}.")
