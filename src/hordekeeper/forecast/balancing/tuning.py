"""The single changes that bring a lopsided fight to hard."""

from msgspec import Struct

from hordekeeper.errors import LimitError
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast.balancing import changes
from hordekeeper.forecast.balancing.changes import Edit, Series
from hordekeeper.forecast.balancing.grades import EVEN, LIKELY
from hordekeeper.forecast.results import Forecast, Outlook, Summary
from hordekeeper.forecast.simulator.simulation import compare, play_alone
from hordekeeper.forecast.tactics.preparation import prepared, with_real_dice

CERTAIN = 0.99
"""A fight is lopsided if the party wins it this often, or loses it more often than not."""
NEARLY_LIKELY = 0.78, 0.97
"""A chance to win between these is near enough to 9 in 10."""

_OFFERED = 3
_SCOUTED, _SCOUTING_FIGHTS = 5, 60
_REFINED, _FIGHTS, _PASSES = 8, 400, 3
_LEAST_GAIN = 0.05


class Change(Struct, frozen=True):
    label: str
    command: str
    win: float
    """The party's chance afterwards."""
    margin: float
    clean_win: float

    @property
    def is_hard(self) -> bool:
        """The party wins about 9 times in 10."""
        least, most = NEARLY_LIKELY
        return least <= self.win <= most


def is_lopsided(outlook: Outlook) -> bool:
    return outlook.win >= CERTAIN or outlook.lose > EVEN


def suggest_changes(fight: Fight, forecast: Forecast) -> tuple[Change, ...]:
    """Up to three, the nearest to hard first, played in the forecast's first way. None unless the fight is lopsided.

    Those that miss hard are given only if they all do.
    """
    way, outlook = next(iter(forecast.outlooks.items()))
    if not is_lopsided(outlook):
        return ()
    ready = prepared(fight)
    search = _Search(ready, real_dice=way == "dice", now=outlook, seed=forecast.seed, morale=forecast.morale)
    try:
        if outlook.win >= CERTAIN:
            return search.best(list(changes.harder(ready)), [])
        return search.best(list(changes.easier(ready)), changes.several_deletions(ready))
    except LimitError:  # the forecast itself still stands
        return ()


class _Search:
    """It plays a few fights along each series, and then more where the most promising ones pass 9 in 10.

    Those fights share their tactics, so an offer that would have had others is then played by itself.
    """

    def __init__(self, fight: Fight, *, real_dice: bool, now: Outlook, seed: int, morale: bool) -> None:
        self._fight, self._real_dice, self._seed, self._morale = fight, real_dice, seed, morale
        self._now, self._clean_now = now.win, now.clean_win
        self._found: dict[str, Change] = {}
        self._borrowed: dict[str, bool] = {}

    def best(self, singles: list[Series], last_resort: Series) -> tuple[Change, ...]:
        self._play([_spaced(series, _SCOUTED) for series in (*singles, last_resort)], _SCOUTING_FIGHTS, rough=True)
        promising = sorted(filter(self._helps, singles), key=self._promise)
        if self._helps(last_resort) and not any(map(self._crosses, promising)):
            promising.insert(0, last_resort)
        finalists = promising[:_OFFERED]
        offers = sorted(filter(self._gains, self._offers(finalists)), key=_distance)
        return tuple([change for change in offers if change.is_hard] or offers)

    def _offers(self, finalists: list[Series]) -> list[Change]:
        """The best of each. While they all miss hard, it closes in further."""
        played: list[Series] = [[] for _ in finalists]
        offers: list[Change] = []
        for _ in range(_PASSES):
            closer = list(map(self._closer, finalists, played))
            if any(change.is_hard for change in offers) or not any(closer):
                break
            self._play(closer, _FIGHTS, rough=False)
            played = [done + more for done, more in zip(played, closer, strict=True)]
            offers = [self._confirmed(self._pick(series)) for series in played]
        return offers

    def _closer(self, series: Series, done: Series) -> Series:
        near = self._near_hard(series)
        if unplayed := [edit for edit in near if edit not in done]:
            return _spaced(unplayed, _REFINED)
        finer = changes.between(*near) if len(near) == 2 else []
        return [edit for edit in finer if edit.command not in self._found]

    def _play(self, all_series: list[Series], fights: int, *, rough: bool) -> None:
        edits = [edit for series in all_series for edit in series]
        basis, *versions = map(self._as_played, (self._fight, *(edit.make() for edit in edits)))
        found = compare(basis, versions, fights, self._seed, morale=self._morale, rough=rough)
        for edit, one in zip(edits, found, strict=True):
            self._found[edit.command], self._borrowed[edit.command] = _change(edit, one), one.is_borrowed

    def _confirmed(self, edit: Edit) -> Change:
        if self._borrowed[edit.command]:
            found = play_alone(self._as_played(edit.make()), _FIGHTS, self._seed, morale=self._morale)
            self._found[edit.command], self._borrowed[edit.command] = _change(edit, found), False
        return self._found[edit.command]

    def _as_played(self, fight: Fight) -> Fight:
        return with_real_dice(fight) if self._real_dice else fight

    def _pick(self, played: Series) -> Edit:
        """The nearest to 9 in 10, and of those that the party always wins, the hardest."""
        hardest_first = played if self._now < LIKELY else played[::-1]
        return min(hardest_first, key=lambda edit: _distance(self._found[edit.command]))

    def _played(self, series: Series) -> list[Change]:
        return [self._found[edit.command] for edit in series if edit.command in self._found]

    def _is_past(self, change: Change) -> bool:
        return (change.win >= LIKELY) != (self._now >= LIKELY)

    def _gains(self, change: Change) -> bool:
        if self._now < LIKELY:
            return change.win >= self._now + _LEAST_GAIN
        return change.win >= EVEN and (change.win < CERTAIN or change.clean_win < self._clean_now - _LEAST_GAIN)

    def _crosses(self, series: Series) -> bool:
        return any(map(self._is_past, self._played(series)))

    def _helps(self, series: Series) -> bool:
        return self._crosses(series) or any(map(self._gains, self._played(series)))

    def _promise(self, series: Series) -> tuple[bool, tuple[bool, float]]:
        return not self._crosses(series), min(map(_distance, self._played(series)))

    def _near_hard(self, series: Series) -> Series:
        """From the last edit played that falls short of 9 in 10 to the first that passes it."""
        start = 0
        for place, edit in enumerate(series):
            if change := self._found.get(edit.command):
                if self._is_past(change):
                    return series[start : place + 1]
                start = place
        return series[start:]


def _change(edit: Edit, found: Summary) -> Change:
    return Change(edit.label, edit.command, found.win, found.margin, found.clean_win)


def _distance(change: Change) -> tuple[bool, float]:
    """From hard."""
    return not change.is_hard, abs(change.win - LIKELY)


def _spaced(series: Series, most: int) -> list[Edit]:
    """No more than so many, evenly spaced from the first to the last."""
    if len(series) <= most:
        return series
    return [series[round(step * (len(series) - 1) / (most - 1))] for step in range(most)]
