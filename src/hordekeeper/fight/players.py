"""All that the players may know of a fight's state. Their screen is built from this and nothing else."""

from typing import Literal

from msgspec import Struct

from hordekeeper.fight.actions.turns import takes_turns
from hordekeeper.fight.model.combatants import Character, Combatant, Horde
from hordekeeper.fight.model.state import Fight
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


class PlayersView(Struct, frozen=True):
    round: int
    combatants: tuple[Seen, ...]
    """In the order of turns."""
    kills: tuple[tuple[str, int], ...]
    settings: Settings
    """For the card that explains the rules."""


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
    )


def _had_turns(fight: Fight) -> list[int]:
    """This round so far, without those who were skipped."""
    return [who for who in fight.turns.acted if who == fight.turns.current or takes_turns(fight, who)]


def scoreboard(fight: Fight) -> tuple[tuple[str, int], ...]:
    """Who has felled how many, the most first."""
    scorers = [one for one in fight.combatants if one.id in fight.score.kills and not one.hidden]
    return tuple(sorted(((one.name, fight.score.kills[one.id]) for one in scorers), key=lambda row: -row[1]))


def _seen(one: Combatant, acting: bool, *, exact: bool) -> Seen:
    effects = tuple(effect.label for effect in one.effects)
    if isinstance(one, Character):
        hp = None if one.hp is None or one.max_hp is None else (one.hp, one.max_hp)
        return Seen(acting, one.name, "character", True, one.standing, effects, hp=hp)
    if not isinstance(one, Horde):
        return Seen(acting, one.name, "monster", one.ally, one.standing, effects)
    count, tokens = f"{one.count:,}", one.count
    if not exact and not one.ally:
        count, tokens = next((band[1:] for band in _BANDS if one.count <= band[0]), ("thousands of", 4_000))
    return Seen(acting, one.name, "horde", one.ally, one.standing, effects, count, tokens, one.slain)
