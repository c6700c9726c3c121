"""What the GM marks with a pencil: boxes for the slain, and a track for the tally."""

from itertools import count
from typing import NamedTuple

from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.numbers import round_step
from hordekeeper.rules.tally import lethal_tally

_BOXES, _ROW = 200, 40
_MOST_SLAIN = 2_000_000


class Boxes(NamedTuple):
    total: int
    each: int
    """The monsters that one box stands for."""
    rows: list[range]
    """Each box as the number slain once it is crossed off."""

    @property
    def smaller(self) -> list[int]:
        """The powers of ten in which to count the way to the next box."""
        return [10**power for power in range(len(str(self.each)) - 1)]


def boxes(fight: Fight, horde: Horde) -> Boxes:
    """For those standing and those to come. An endless wave fills the page's rows."""
    waves = [wave for wave in fight.waves if wave.horde == horde.id]
    total = min(_MOST_SLAIN, horde.count + sum(wave.count * (wave.times or 1) for wave in waves))
    each: int = next(10**power for power in count() if total <= _BOXES * 10**power)
    endless = any(wave.every and not wave.times for wave in waves)
    slain = range(each, (each * _BOXES if endless else total) + 1, each)
    return Boxes(total, each, [slain[start : start + _ROW] for start in range(0, len(slain), _ROW)])


def tally_marks(fight: Fight, horde: Horde) -> range:
    """Every tally short of a kill, or round steps where that would be too many."""
    lethal = lethal_tally(fight.hp_each(horde), fight.settings_of(horde))
    most = 60 if lethal <= 600 else 20  # two lines of the page
    return range(0, lethal, round_step(lethal, most))


def kills(fight: Fight, horde: Horde) -> dict[int, int]:
    """The tally that fells one, two, three and so on."""
    hp, settings = fight.hp_each(horde), fight.settings_of(horde)
    return {number: lethal_tally(number * hp, settings) for number in range(1, 13 if hp < 10_000 else 6)}
