"""The view model of the players' screen. It is made from what the players may know, and from nothing else."""

from msgspec import Struct

from hordekeeper.fight.model.combatants import DEATH_SAVES
from hordekeeper.fight.players_view import PlayersView, Seen
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.recap import Recap
from hordekeeper.language.wording.set_pieces import GoalStatus
from hordekeeper.language.wording.status import in_force, rules_that_apply
from hordekeeper.language.wording.words import possessive, present
from hordekeeper.table.audience import Public
from hordekeeper.web.parts.tokens import Crowd, crowd, shape_of

_MOST_TOKENS = 360
_FEWEST_TOKENS = 30
_MOST_LARGE_LEADERS = 4
_ASPECTS = {2: 1.3, 3: 1.1, 5: 2.0, 6: 2.0}
"""The shape of each horde's place on a TV, by the number of hordes."""
_ROOM_BESIDE_RULES = 18
"""In lines of text. When the party takes more, the card of rules makes way."""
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


class Screen(Struct, frozen=True, cache_hash=True):
    under_way: bool
    title: str
    above_title: str
    up_next: tuple[str, ...]
    goals: tuple[GoalStatus, ...]
    hordes: tuple[HordeView, ...]
    leaders: tuple[Leader, ...]
    large_leaders: bool
    party: tuple[Hero, ...]
    other_kills: tuple[tuple[str, int], ...]
    rules: tuple[str, ...]
    recap: Recap | None
    latest: tuple[Line, ...]
    size: str
    earlier: str


def screen(public: Public) -> Screen:
    seen = public.fight
    latest, earlier = (*public.news, (), ())[:2]
    hordes = [one for one in seen.combatants if one.kind == "horde"]
    leaders = tuple(Leader(one, _shape(one)) for one in seen.combatants if one.kind == "monster")
    kills = dict(seen.kills)
    party = tuple(_hero(one, kills.pop(one.name, 0)) for one in seen.combatants if one.kind == "character")
    acting = next((one for one in seen.combatants if one.acting), None)
    under_way = any(one.standing and not one.ally for one in seen.combatants)
    # Play can go on past a goal, and then the screen goes on with it.
    ended = public.recap if not under_way or not any(hero.seen.standing for hero in party) else None
    has_room = _lines_taken(party, len(kills)) <= _ROOM_BESIDE_RULES
    return Screen(
        under_way=under_way,
        title=ended.title if ended else _title(seen, acting),
        above_title=_above_title(public, acting) if not ended else "",
        up_next=_up_next(seen, acting) if acting and not ended else (),
        goals=public.goals,
        hordes=tuple(HordeView(one, _crowd(one, len(hordes))) for one in hordes),
        leaders=leaders,
        large_leaders=not hordes and len(leaders) <= _MOST_LARGE_LEADERS,
        party=party,
        other_kills=tuple(kills.items()),
        rules=_rules(seen) if hordes and has_room and not ended else (),
        recap=ended,
        latest=latest,
        size=_size(latest),
        earlier=" ".join(line.text for line in earlier),
    )


def _above_title(public: Public, acting: Seen | None) -> str:
    decided = public.recap.title if public.recap else None
    return " · ".join(present(f"Round {public.fight.round}" if acting else None, decided))


def _lines_taken(party: tuple[Hero, ...], other_scorers: int) -> int:
    extras = [line for hero in party for line in (hero.seen.effects, hero.death_saves) if line]
    return 2 * len(party) + len(extras) + other_scorers


def _title(seen: PlayersView, acting: Seen | None) -> str:
    if acting:
        return f"{possessive(acting.name)} turn"
    if seen.round:
        return f"Round {seen.round}"
    return "To arms" if any(not one.ally for one in seen.combatants) else "All is quiet, for now"


def _up_next(seen: PlayersView, acting: Seen) -> tuple[str, ...]:
    place = seen.combatants.index(acting)
    after = (*seen.combatants[place + 1 :], *seen.combatants[:place])
    return tuple(one.name for one in after if one.standing and not one.bystander)[:3]


def _crowd(horde: Seen, hordes: int) -> Crowd:
    fallen = horde.slain
    if not (horde.count or "")[0].isdigit():
        # Beside a vague count, the true number of the slain would crowd out the living.
        fallen = min(fallen, max(horde.tokens, _FEWEST_TOKENS))
    most = max(_MOST_TOKENS // hordes, _FEWEST_TOKENS)
    return crowd(_shape(horde), horde.tokens, 0, fallen, most, _ASPECTS.get(hordes, 2.6))


def _shape(one: Seen) -> str:
    return shape_of(one.type, ally=one.ally, bystander=one.bystander)


def _hero(one: Seen, kills: int) -> Hero:
    if one.state != "dying":
        return Hero(one, kills, "" if one.standing else one.state, ())
    made, failed = one.death_saves
    return Hero(one, kills, one.state, (*_marks("made", made), *_marks("failed", failed)))


def _marks(mark: str, count: int) -> list[str]:
    return [mark] * count + ["open"] * (DEATH_SAVES - count)


def _rules(seen: PlayersView) -> tuple[str, ...]:
    """The few that change how they should fight."""
    settings, applying = in_force(seen.settings), rules_that_apply(seen.settings)
    meanings = (settings[name][1] for name in ("pool", "leftover", "rolls", "area"))
    return tuple(meaning for meaning in meanings if meaning in applying)


def _size(lines: tuple[Line, ...]) -> str:
    length = sum(len(line.text) for line in lines)
    if length > _DENSE:
        return "dense"
    return "long" if length > _LONG else ""
