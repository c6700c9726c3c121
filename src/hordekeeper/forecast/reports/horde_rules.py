"""The warning that a result owes much to the horde rules, which are kinder to the party than real dice."""

from collections.abc import Sequence

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.balancing.counts import most_individuals
from hordekeeper.forecast.balancing.grades import Trial
from hordekeeper.forecast.results import Outlook
from hordekeeper.forecast.tactics.sides import takes_part
from hordekeeper.forecast.tactics.values import threat
from hordekeeper.language.matching import listed

_WORTH_SAYING = 0.05
"""Of the chance to win, beyond the margin of error."""
_NEAR_FEW = 4 * members.FEW
"""A horde of up to so many can be an easier fight than eight individuals."""
_MOST_NAMED = 4


def is_kinder(one: Outlook | Trial, than: Outlook | Trial) -> bool:
    return one.win - than.win > _WORTH_SAYING + max(one.margin, than.margin)


def warning(fight: Fight, table: Outlook | None, dice: Outlook | None) -> str:
    """`fight` is as it was played. With no real dice to compare, it warns if the main horde is small."""
    hordes = [one for one in fight.hordes if not one.ally and takes_part(fight, one) and shortcuts(fight, one)]
    if not table or not hordes:
        return ""
    is_small = _size(fight, max(hordes, key=lambda horde: threat(fight, horde))) <= _NEAR_FEW
    if not (is_kinder(table, dice) if dice else is_small):
        return ""
    nouns = listed(dict.fromkeys(horde.noun for horde in hordes), most=_MOST_NAMED)
    ways = listed(dict.fromkeys(way for horde in hordes for way in shortcuts(fight, horde)))
    told = f"The horde rules {'are' if dice else 'can be'} kinder than real dice: the {nouns} {ways}."
    return f"{told} Eight or fewer are run with real dice, so fewer can be harder." if is_small else told


def step(fight: Fight, horde: Horde, trials: Sequence[Trial]) -> str:
    """Of a sizing, where the party does better against a horde than against fewer individuals."""
    most = most_individuals(fight, horde)
    few = next((trial for trial in trials if trial.count == most), None)
    more = next((trial for trial in trials if few and trial.count > few.count and is_kinder(trial, few)), None)
    if not few or not more:
        return ""
    pooled = members.pool_the_few(horde) if horde.starts_few else horde
    return (
        f"The party wins {few.win:.0%} of fights against {few.count:,} but {more.win:.0%} against {more.count:,}, as "
        f"the horde rules are kinder than real dice: more than {few.count:,} {listed(shortcuts(fight, pooled))}."
    )


def shortcuts(fight: Fight, horde: Horde) -> list[str]:
    """What its members do by the horde rules, as it follows "they"."""
    settings = fight.settings_of(horde)
    found = ["share a tally"] if settings.pool == "on" else []
    if settings.rolls != "dice":
        found.append("hit with a quarter of their attacks" if settings.rolls == "quarter" else "deal average damage")
    return found


def _size(fight: Fight, horde: Horde) -> int:
    return horde.count + sum(wave.count for wave in fight.waves if wave.horde == horde.id)
