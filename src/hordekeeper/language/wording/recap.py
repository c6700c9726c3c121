"""A fight summed up, for the screen and as Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from hordekeeper.bestiary.xp import XP
from hordekeeper.fight.events import Participant
from hordekeeper.fight.hooks import fight_over
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.set_pieces import Result
from hordekeeper.fight.model.state import DeletedFoe, Fight
from hordekeeper.fight.players_view import apparent_outcome, scoreboard
from hordekeeper.fight.set_pieces.losses import losses_of
from hordekeeper.language.wording.chat import escaped
from hordekeeper.language.wording.set_pieces import GoalStatus, goal_statuses
from hordekeeper.language.wording.words import counted, present, some


class Loss(NamedTuple):
    name: str
    slain: int
    removed: int | None
    """None where there are some, and the players are not to know how many."""

    @property
    def text(self) -> str:
        removed = "others removed" if self.removed is None else self.removed and f"{self.removed:,} removed"
        return ", ".join(present(f"{self.slain:,} slain", removed))


class Recap(Struct, frozen=True):
    title: str
    outcome: Result | None
    goals: tuple[GoalStatus, ...]
    rounds: int
    losses: tuple[Loss, ...]
    xp: int | None
    """None where it would give away a number that the players are not to know."""
    xp_each: int | None
    unrated: tuple[str, ...]
    """Enemies with no challenge rating, and so no XP."""
    kills: tuple[tuple[str, int], ...]
    biggest: str | None

    @property
    def markdown(self) -> str:
        rows = (f"- **{escaped(label)}:** {escaped(value)}" for label, value in self._rows())
        return "\n".join([f"## {escaped(self.title)}", *rows])

    def _rows(self) -> Iterator[tuple[str, str]]:
        if self.outcome:
            yield "Outcome", self.outcome
        for goal in self.goals:
            yield "Goal", goal.text
        if self.rounds:
            yield "Rounds", f"{self.rounds:,}"
        for loss in self.losses:
            yield loss.name, loss.text
        if self.xp is not None:
            each = f" ({self.xp_each:,} each)" if self.xp_each else ""
            unrated = f", without {', '.join(self.unrated)} (no CR)" if self.unrated else ""
            yield "XP", f"{self.xp:,}{each}{unrated}"
        if self.kills:
            yield "Kills", ", ".join(f"{name} {kills:,}" for name, kills in self.kills)
        if self.biggest:
            yield "Biggest blow", self.biggest


def recap(fight: Fight, title: str, *, for_gm: bool = False) -> Recap:
    """The players' leaves out hidden and deleted foes, secret goals, and numbers that are vague."""
    beaten = _beaten(fight, for_gm=for_gm)
    exact = for_gm or fight.exact_count
    losses = tuple(Loss(foe.name, foe.slain, foe.removed if exact or not foe.removed else None) for foe in beaten)
    xp = None
    if all(loss.removed is not None for loss in losses):
        xp = sum((foe.slain + foe.removed) * XP.get(foe.cr or "", 0) for foe in beaten)
    return Recap(
        title=title,
        outcome=fight_over(fight) if for_gm else apparent_outcome(fight),
        goals=goal_statuses(fight, for_gm=for_gm),
        rounds=fight.score.rounds,
        losses=losses,
        xp=xp,
        xp_each=xp // len(fight.characters) if xp and len(fight.characters) > 1 else None,
        unrated=tuple(foe.name for foe in beaten if foe.cr not in XP),
        kills=scoreboard(fight, with_hidden=for_gm),
        biggest=_biggest(fight, for_gm=for_gm),
    )


def _beaten(fight: Fight, *, for_gm: bool) -> list[DeletedFoe]:
    foes = [losses_of(fight, one) for one in fight.npcs if not one.ally and (for_gm or not one.hidden)]
    if for_gm:
        foes += fight.score.deleted
    return [foe for foe in foes if foe.slain or foe.removed]


def _biggest(fight: Fight, *, for_gm: bool) -> str | None:
    hit = fight.score.biggest
    target = fight.roster.get(hit.target) if hit else None
    if not hit or not target or (target.hidden and not for_gm):
        return None
    participant = Participant(target.name, target.noun if isinstance(target, Horde) else None)
    deed = (
        f"{some(hit.felled, participant)} slain" if hit.felled else f"{counted(hit.damage, 'point')} to {target.name}"
    )
    dealer = fight.roster.get(hit.by or 0)
    if hit.by and not for_gm and (not dealer or dealer.hidden):
        return deed  # the means would give the dealer away
    means = hit.means not in (None, "area", "zone") and f"with {hit.means}"
    return " ".join(present(deed, f"by {dealer.name}" if dealer else None, means))
