"""A fight summed up, for the screen and as Markdown."""

import re

from msgspec import Struct

from hordekeeper.bestiary.xp import XP
from hordekeeper.fight.events import Participant
from hordekeeper.fight.model.combatants import Character, Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.players import scoreboard
from hordekeeper.language.wording.words import counted, some

_MARKUP = re.compile(r"[\\`*_{}\[\]()<>#+!|~&:@]")


class Recap(Struct, frozen=True):
    """It is for sharing, so hidden combatants are left out."""

    title: str
    rounds: int
    losses: tuple[tuple[str, int, int], ...]
    """Each enemy's name, and how many were slain and removed."""
    xp: int
    xp_each: int | None
    unrated: tuple[str, ...]
    """Enemies with no challenge rating, and so no XP."""
    kills: tuple[tuple[str, int], ...]
    biggest: str | None

    @property
    def markdown(self) -> str:
        rows = [f"**Rounds:** {self.rounds:,}"] if self.rounds else []
        for name, slain, removed in self.losses:
            rows.append(f"**{_plain(name)}:** {slain:,} slain" + (f", {removed:,} removed" if removed else ""))
        each = f" ({self.xp_each:,} each)" if self.xp_each else ""
        unrated = f", without {_plain(', '.join(self.unrated))} (no CR)" if self.unrated else ""
        rows.append(f"**XP:** {self.xp:,}{each}{unrated}")
        if self.kills:
            rows.append("**Kills:** " + ", ".join(f"{_plain(name)} {kills:,}" for name, kills in self.kills))
        if self.biggest:
            rows.append(f"**Biggest blow:** {_plain(self.biggest)}")
        return "\n".join([f"## {_plain(self.title)}", *(f"- {row}" for row in rows)])


def _plain(text: str) -> str:
    """Escape markup, and break `@everyone`, which a backslash does not stop Discord from sending."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def recap(fight: Fight, title: str) -> Recap:
    losses, xp, unrated = [], 0, []
    for one in fight.combatants:
        if isinstance(one, Character) or one.ally or one.hidden:
            continue
        slain = one.slain if isinstance(one, Horde) else int(one.hp == 0)
        if beaten := slain + one.removed:
            losses.append((one.name, slain, int(one.removed)))
            xp += beaten * XP.get(one.block.cr or "", 0)
            if one.block.cr not in XP:
                unrated.append(one.name)
    share = xp // len(fight.characters) if len(fight.characters) > 1 else None
    return Recap(
        title,
        fight.score.rounds,
        tuple(losses),
        xp,
        share,
        tuple(unrated),
        scoreboard(fight),
        _biggest(fight),
    )


def _biggest(fight: Fight) -> str | None:
    feat = fight.score.biggest
    target = fight.roster.get(feat.target) if feat else None
    if not feat or not target or target.hidden:
        return None
    participant = Participant(target.name, target.noun if isinstance(target, Horde) else None)
    deed = (
        f"{some(feat.felled, participant)} slain"
        if feat.felled
        else f"{counted(feat.damage, 'point')} to {target.name}"
    )
    dealer = fight.roster.get(feat.by or 0)
    by = f" by {dealer.name}" if dealer and not dealer.hidden else ""
    return deed + by + (f" with {feat.means}" if feat.means not in (None, "area", "zone") else "")
