"""The view model of the players' screen. It is made from what the players may know, and from nothing else."""

from itertools import islice

from msgspec import Struct

from hordekeeper.fight.players import PlayersView, Seen, players_view
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.players import for_players
from hordekeeper.language.wording.recap import Recap, recap
from hordekeeper.language.wording.status import in_force, rules_that_apply
from hordekeeper.language.wording.words import possessive
from hordekeeper.table import View
from hordekeeper.web.tokens import Crowd, crowd, shape_of

_NEWS_SHOWN = 2
_MOST_TOKENS = 360
_FEWEST_TOKENS = 30
_ROOM_FOR_RULES = 7
"""With a larger party, the card of rules makes way."""
_LONG, _DENSE = 110, 260


class HordeView(Struct, frozen=True):
    seen: Seen
    crowd: Crowd


class Hero(Struct, frozen=True):
    seen: Seen
    kills: int
    state: str
    death_saves: tuple[str, ...]
    """Six marks while dying: `made`, `failed` or `open`."""


class Leader(Struct, frozen=True):
    seen: Seen
    shape: str
    cue: str


class Screen(Struct, frozen=True, cache_hash=True):
    under_way: bool
    title: str
    above_title: str
    up_next: tuple[str, ...]
    goals: tuple[str, ...]
    hordes: tuple[HordeView, ...]
    leaders: tuple[Leader, ...]
    party: tuple[Hero, ...]
    other_kills: tuple[tuple[str, int], ...]
    rules: tuple[str, ...]
    recap: Recap | None
    latest: tuple[Line, ...]
    size: str
    earlier: str


def screen(view: View) -> Screen:
    told = (for_players(entry.outcome, view.fight) for entry in reversed(view.log) if entry.outcome)
    news = list(islice(filter(None, told), _NEWS_SHOWN))
    seen = players_view(view.fight)
    enemies = [one for one in seen.combatants if not one.ally]
    under_way = any(one.standing for one in enemies)
    summary = recap(view.fight, "The field is won") if enemies and not under_way else None
    latest, earlier = (*news, [], [])[:2]
    hordes = [one for one in seen.combatants if one.kind == "horde"]
    kills = dict(seen.kills)
    party = tuple(_hero(one, kills.pop(one.name, 0)) for one in seen.combatants if one.kind == "character")
    acting = next((one for one in seen.combatants if one.acting), None)
    return Screen(
        under_way=under_way,
        title=summary.title if summary else _title(seen, acting),
        above_title=f"Round {seen.round}" if acting and not summary else "",
        up_next=_up_next(seen, acting) if acting and not summary else (),
        goals=(),
        hordes=tuple(HordeView(one, _crowd(one, len(hordes))) for one in hordes),
        leaders=tuple(_leader(one) for one in seen.combatants if one.kind == "monster"),
        party=party,
        other_kills=tuple(kills.items()),
        rules=_rules(seen) if hordes and len(party) <= _ROOM_FOR_RULES else (),
        recap=summary,
        latest=tuple(latest),
        size=_size(latest),
        earlier=" ".join(line.text for line in earlier),
    )


def _title(seen: PlayersView, acting: Seen | None) -> str:
    if acting:
        return f"{possessive(acting.name)} turn"
    if seen.round:
        return f"Round {seen.round}"
    return "To arms" if any(not one.ally for one in seen.combatants) else "All is quiet, for now"


def _up_next(seen: PlayersView, acting: Seen) -> tuple[str, ...]:
    place = seen.combatants.index(acting)
    after = (*seen.combatants[place + 1 :], *seen.combatants[:place])
    return tuple(one.name for one in after if one.standing)[:3]


def _crowd(horde: Seen, hordes: int) -> Crowd:
    fallen = horde.slain
    if not (horde.count or "")[0].isdigit():
        # Beside a vague count, the true number of the slain would crowd out the living.
        fallen = min(fallen, max(horde.tokens, _FEWEST_TOKENS))
    most = max(_MOST_TOKENS // hordes, _FEWEST_TOKENS)
    return crowd(_shape(horde), horde.tokens, 0, fallen, most, 1.5 if hordes in (2, 3) else 2.6)


def _shape(one: Seen) -> str:
    return shape_of("undead", ally=one.ally)


def _leader(one: Seen) -> Leader:
    return Leader(one, _shape(one), "")


def _hero(one: Seen, kills: int) -> Hero:
    return Hero(one, kills, "", ())


def _rules(seen: PlayersView) -> tuple[str, ...]:
    """The few that change how they should fight."""
    settings, applying = in_force(seen.settings), rules_that_apply(seen.settings)
    meanings = (settings[name][1] for name in ("pool", "leftover", "rolls", "area"))
    return tuple(meaning for meaning in meanings if meaning in applying)


def _size(lines: list[Line]) -> str:
    length = sum(len(line.text) for line in lines)
    if length > _DENSE:
        return "dense"
    return "long" if length > _LONG else ""
