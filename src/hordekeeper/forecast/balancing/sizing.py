"""How many of a monster a party can take."""

from msgspec import Struct

from hordekeeper.errors import LimitError, MissingFigureError
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.balancing.counts import detached, unhurt
from hordekeeper.forecast.balancing.grades import Grades, PartyState, Trial, find_grades
from hordekeeper.forecast.balancing.lazy_benchmark import LazyBenchmark, lazy_benchmark
from hordekeeper.forecast.forecasting import chosen_seed, require_fights
from hordekeeper.forecast.reports import horde_rules, left_out, tactics
from hordekeeper.forecast.results import Progress
from hordekeeper.forecast.tactics.preparation import (
    out_of_spells,
    prepared,
    require_figures,
    rested,
)
from hordekeeper.forecast.tactics.targeting import Tactics
from hordekeeper.language.matching import listed


class Sizing(Struct, frozen=True):
    """Its own counts and trials are those of the first of `columns`: the party as it is, by the table's rules."""

    noun: str
    """What the monsters are called: `skeletons`."""
    easy: int | None
    hard: int | None
    deadly: int | None
    too_long: int | None
    benchmark: LazyBenchmark | None
    trials: tuple[Trial, ...]
    fights: int
    """For each count that fewer left in doubt."""
    seed: int
    tactics: tuple[str, ...]
    left_out: tuple[str, ...]
    varies: str
    """What is varied and what is not, in a sentence."""
    columns: tuple[Grades, ...]
    warning: str = ""
    """Where a horde is an easier fight than fewer individuals, the sentence that says so."""

    @property
    def grades(self) -> dict[str, int | None]:
        return self.columns[0].by_name


def size_up(
    fight: Fight,
    *,
    horde: int | None = None,
    fights: int = 500,
    seed: int | None = None,
    morale: bool = False,
    progress: Progress | None = None,
) -> Sizing:
    """Vary the count of one horde, unhurt, and leave the rest of the fight as it stands.

    `horde` is its id, and by default it is the one in focus.
    """
    require_fights(fights)
    varied = unhurt(varied_horde(fight, horde))
    varied = varied if varied.standing else members.grow(varied, 1)
    fight, seed = fight.put(varied), chosen_seed(seed)
    ready = prepared(fight)
    require_figures(ready)
    plans = Tactics.of(ready, morale=morale)
    omitted = left_out.describe(plans)
    parties = _parties(ready)
    found = [find_grades(parties, varied, "table", fights, seed, morale=morale)]
    if progress:
        progress(1, 2)
    try:
        found.append(find_grades(parties, varied, "dice", fights, seed, morale=morale))
    except (LimitError, MissingFigureError) as error:
        omitted.insert(0, f"The counts with real dice. {error}")
    columns = [grades for of_one_party in zip(*found, strict=True) for grades in of_one_party]
    first = columns[0]
    return Sizing(
        varied.noun,
        first.easy,
        first.hard,
        first.deadly,
        first.too_long,
        lazy_benchmark(fight, varied),
        first.trials,
        fights,
        seed,
        tuple(tactics.describe(fight, plans)),
        tuple(omitted),
        _varies(fight, varied),
        tuple(columns),
        horde_rules.step(ready, varied, first.trials),
    )


def varied_horde(fight: Fight, who: int | None) -> Horde:
    """A detachment stands for the horde that it came from."""
    who = who or fight.focus
    if who is None or not isinstance(fight.roster.get(who), Horde):
        raise MissingFigureError("Which monster is the horde made of? Add some, as in `add 20 skeletons`.")
    return fight.horde(fight.turn_of(who))


def _parties(fight: Fight) -> dict[PartyState, Fight]:
    fresh = rested(fight)
    states: dict[PartyState, Fight] = {"as it is": fight, "fresh": fresh, "out of spells": out_of_spells(fresh)}
    return {state: each for state, each in states.items() if state == "fresh" or each != fresh}


def _varies(fight: Fight, horde: Horde) -> str:
    told = f"It varies the number of {horde.noun}"
    if apart := detached(fight, horde):
        told += f", counting the {apart:,} that are detached"
    others = [one for one in fight.npcs if one.standing and fight.turn_of(one.id) != horde.id]
    fixed = [f"the {one.noun}" if isinstance(one, Horde) else one.name for one in others]
    if fight.waves:
        fixed.append("the waves")
    return f"{told}. It leaves alone {listed(fixed, most=8)}." if fixed else f"{told}."
