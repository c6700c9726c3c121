"""All that the players may know of a fight's state. Their screen is built from this and nothing else."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hordekeeper.fight.model.combatants import Character, Combatant, Horde, Monster
from hordekeeper.fight.model.set_pieces import Goal, Result
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.goals import party_down
from hordekeeper.fight.turns.turns import takes_turns
from hordekeeper.rules.settings import Settings

# Each band's upper end, its name, and the number that stands for it in the field of tokens.
_BANDS = (
    (0, "no", 0),
    (4, "a few", 3),
    (9, "a handful of", 7),
    (19, "a pack of", 14),
    (39, "a mob of", 28),
    (99, "dozens of", 60),
    (199, "a throng of", 130),
    (1_999, "hundreds of", 400),
)

State = Literal["up", "dying", "stable", "dead", "out"]
Wounds = Literal["bloodied", "near death"]


class Seen(Struct, frozen=True):
    acting: bool
    name: str
    kind: Literal["horde", "monster", "character"]
    ally: bool
    standing: bool
    effects: tuple[str, ...]
    count: str | None = None
    """A horde's number, in figures or in vague words."""
    tokens: int = 0
    """A horde's number, or one that only suggests it."""
    slain: int = 0
    hp: tuple[int, int] | None = None
    """A character's own hit points and maximum."""
    type: str | None = None
    """Its creature type, unless that could give a renamed leader away."""
    bystander: bool = False
    state: State = "up"
    death_saves: tuple[int, int] = (0, 0)
    """Made and failed."""
    wounded: Wounds | None = None
    """How a leader looks at half and at a quarter of its hit points."""


class PlayersView(Struct, frozen=True):
    round: int
    combatants: tuple[Seen, ...]
    """In the order of turns."""
    kills: tuple[tuple[str, int], ...]
    settings: Settings
    """For the card that explains the rules."""
    outcome: Result | None


def players_view(fight: Fight) -> PlayersView:
    shown = [one for who in fight.turns.order for one in fight.with_detachments(who) if not one.hidden]
    # While a hidden combatant acts, the screen stays as it was.
    acting = [who for who in _had_turns(fight) if not fight[who].hidden][-1:]
    focus = None if fight.focus is None else fight.horde(fight.focus)
    return PlayersView(
        fight.round,
        tuple(_seen(one, one.id in acting, exact=fight.exact_count) for one in shown),
        scoreboard(fight),
        fight.settings_of(focus) if focus and not focus.hidden else fight.settings,
        apparent_outcome(fight),
    )


def _had_turns(fight: Fight) -> list[int]:
    """This round so far, without those who were skipped."""
    return [who for who in fight.turns.acted if who == fight.turns.current or takes_turns(fight, who)]


def known_goals(fight: Fight) -> list[Goal]:
    return [goal for goal in fight.set_piece.goals if _is_known(fight, goal)]


def _is_known(fight: Fight, goal: Goal) -> bool:
    return not goal.secret and not any(fight[who].hidden for who in goal.who)


def apparent_outcome(fight: Fight) -> Result | None:
    """How the fight stands by what the players know. Were it any truer, it would betray a wave or a secret goal."""
    decisive = fight.set_piece.decided_by
    if decisive and _is_known(fight, decisive):
        return decisive.decides
    if party_down(fight):
        return "lost"
    foes = [one for one in fight.npcs if not one.ally and not one.hidden]
    if not foes or any(one.standing for one in foes):
        return None
    return None if any(goal.decides == "won" for goal in known_goals(fight)) else "won"


def scoreboard(fight: Fight, *, with_hidden: bool = False) -> tuple[tuple[str, int], ...]:
    """Who has felled how many, the most first."""
    unseen = {} if with_hidden else fight.score.unseen_kills
    scorers = [one for one in fight.combatants if with_hidden or not one.hidden]
    rows = [(one.name, fight.score.kills.get(one.id, 0) - unseen.get(one.id, 0)) for one in scorers]
    return tuple(sorted((row for row in rows if row[1] > 0), key=lambda row: -row[1]))


def _seen(one: Combatant, acting: bool, *, exact: bool) -> Seen:
    seen = Seen(acting, one.name, "character", one.ally, one.standing, tuple(effect.label for effect in one.effects))
    if isinstance(one, Character):
        hp = None if one.hp is None or one.max_hp is None else (one.hp, one.max_hp)
        return replace(seen, hp=hp, state=_character_state(one), death_saves=(one.death_successes, one.death_failures))
    seen = replace(seen, bystander=one.bystander, state="up" if one.standing else "out" if one.removed else "dead")
    if isinstance(one, Horde):
        count, tokens = (f"{one.count:,}", one.count) if exact or one.ally else _vaguely(one.count)
        return replace(seen, kind="horde", count=count, tokens=tokens, slain=one.slain, type=one.block.type)
    renamed = one.name.partition("#")[0] not in one.block.name
    return replace(seen, kind="monster", type=None if renamed else one.block.type, wounded=_wounds(one))


def _vaguely(count: int) -> tuple[str, int]:
    return next(((name, tokens) for most, name, tokens in _BANDS if count <= most), ("thousands of", 4_000))


def _character_state(one: Character) -> State:
    if one.standing:
        return "up"
    if one.dead:
        return "dead"
    return "stable" if one.stable else "dying"


def _wounds(one: Monster) -> Wounds | None:
    if not one.standing or one.hp * 2 > one.max_hp:
        return None
    return "bloodied" if one.hp * 4 > one.max_hp else "near death"
