"""All that may be shown to the players, or pasted into their chat."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from hordekeeper.fight.players_view import PlayersView, players_view
from hordekeeper.language.wording.chat import chat_text
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.players import news
from hordekeeper.language.wording.recap import Recap, recap
from hordekeeper.language.wording.set_pieces import GoalStatus, goal_statuses
from hordekeeper.table.replies import View

_TITLES = {"won": "The fight is won", "lost": "The fight is lost"}


class Public(Struct, frozen=True):
    fight: PlayersView
    goals: tuple[GoalStatus, ...]
    news: tuple[tuple[Line, ...], ...]
    """The lines of the latest steps that the players hear of, the latest first."""
    recap: Recap | None
    """Once the fight is won or lost, as far as they know. Its title is never the GM's, which may hold a secret."""


def public(view: View, steps: int = 2) -> Public:
    seen = players_view(view.fight)
    told = (tuple(lines) for lines in _news(view) if lines)
    summary = recap(view.fight, _TITLES[seen.outcome]) if seen.outcome else None
    return Public(seen, goal_statuses(view.fight, for_gm=False), tuple(islice(told, steps)), summary)


def result_for_chat(view: View, back: int | None = None) -> str:
    """One step in the players' wording: 0 is the last in the log. By default, the last that they hear of."""
    steps = _news(view)
    found = filter(None, steps) if back is None else islice(steps, back, None)
    return chat_text(next(found, []))


def recap_for_chat(view: View) -> str:
    return recap(view.fight, view.title).markdown


def _news(view: View) -> Iterator[list[Line]]:
    return news([entry.outcome for entry in view.log], view.fight)
