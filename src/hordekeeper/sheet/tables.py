"""The arithmetic done beforehand: hits by the number of attackers, and saves by the size of an area."""

from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import THE_PARTY, Combatant, Horde
from hordekeeper.fight.model.records import NO_OPTIONS, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.attack_profile import AttackProfile, attack_profile
from hordekeeper.fight.resolving.save_profile import SaveProfile, save_profile
from hordekeeper.fight.resolving.targeting import default_targets, routine
from hordekeeper.rules.areas import CAUGHT, Size
from hordekeeper.rules.defences import defend
from hordekeeper.rules.settings import Method, Settings
from hordekeeper.rules.successes import (
    round_share,
    save_method,
    shortcut_share,
)

AREA_EXAMPLES: dict[Size, str] = {
    "tiny": "5-ft radius",
    "small": "shatter",
    "medium": "thunderwave",
    "large": "fireball",
    "huge": "circle of death",
    "short line": "up to 60 ft",
    "long line": "lightning bolt",
}
_ATTACKERS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100)
_ANY_SPELL = Spell("a spell", save="dex", half=True)
_DIGITS = 90
"""That fit across the page."""


class Case(NamedTuple):
    """One way in which the horde's rolls can go: a row of a table."""

    label: str
    options: RollOptions = NO_OPTIONS
    against: int | None = None
    """The AC or the DC."""


class Hits(NamedTuple):
    hits: int
    damage: int


class Saves(NamedTuple):
    failed: int
    saved: int


def _cases(method: Method, figure: str, usual: range) -> list[Case]:
    if method == "quarter":
        return [
            Case("As they are"),
            Case("Given advantage", RollOptions(modes=("advantage",))),
            Case("Given disadvantage", RollOptions(modes=("disadvantage",))),
        ]
    if method == "twice":
        # Against 10, a 21 succeeds and a 0 fails whatever the bonus.
        return [
            Case("One roll succeeds", RollOptions(pair=(21, 0)), 10),
            Case("Both succeed", RollOptions(pair=(21, 21)), 10),
        ]
    return [Case(f"{figure} {against}", against=against) for against in usual]


def attackers(horde: Horde, most: int) -> list[int]:
    """As many columns as the figures leave room for. The last is the whole horde, unless that is only a handful."""
    last = max(members.FEW, most)
    each = sum(times * max(1, attack.average) for attack, times in routine(horde))
    fewer = [number for number in _ATTACKERS if number < last]
    widths = accumulate(len(f" {number * each:,}") for number in (last, *fewer))
    fitting = [width for width in widths if width <= _DIGITS]
    return [*fewer[: len(fitting) - 1], last]


def hits(fight: Fight, horde: Horde, numbers: list[int]) -> dict[str, list[Hits]]:
    """For each case and number of attackers, the hits and their damage. For `dice` those are the averages."""
    settings = fight.settings_of(horde)
    cases = _cases(settings.rolls, "AC", range(12, 21, 2))
    rows = {
        case.label: _row(horde, replace(THE_PARTY, ac=case.against), settings, case.options, numbers) for case in cases
    }
    if settings.rolls == "twice":
        return rows
    # Whoever has an effect or a defence that changes the figures gets a row of their own.
    for target in default_targets(fight, horde):
        if target.ac is None and settings.rolls != "quarter":
            continue
        own = _row(horde, target, settings, NO_OPTIONS, numbers)
        if own != _row(horde, replace(THE_PARTY, ac=target.ac), settings, NO_OPTIONS, numbers):
            rows[f"On {target.name}"] = own
    return rows


def _row(horde: Horde, target: Combatant, settings: Settings, options: RollOptions, numbers: list[int]) -> list[Hits]:
    profiles = [(attack_profile(horde, target, attack, settings, options), times) for attack, times in routine(horde)]
    return [_volley(profiles, number, settings, options, ally=horde.ally) for number in numbers]


def _volley(
    profiles: list[tuple[AttackProfile, int]], attackers: int, settings: Settings, options: RollOptions, *, ally: bool
) -> Hits:
    blocked = profiles[0][0].hits_blocked if settings.rolls == "quarter" else 0
    first_hits, total_hits, damage = attackers, 0, 0
    for profile, times in sorted(profiles, key=lambda kind: -kind[0].attack.average):  # a Shield stops the hardest
        share = shortcut_share(
            settings.rolls, attackers * times, profile.mode, profile.needed, profile.rate, options.pair
        )
        hits = round_share(share, settings.rounding, ally=ally)
        hits, blocked = max(0, hits - blocked), max(0, blocked - hits)
        total_hits += hits
        if profile.once_a_turn:
            first = min(hits, first_hits)
            damage += (
                first * defend(profile.attack.damage.with_extra(profile.once_a_turn).average, profile.defences).dealt
            )
            hits, first_hits = hits - first, first_hits - first
        damage += hits * defend(profile.attack.damage.average, profile.defences).dealt
    return Hits(total_hits, damage)


def saves(horde: Horde, settings: Settings) -> dict[str, list[Saves]]:
    """For each case and size of area, how many fail and make a Dexterity save against a spell."""
    rows = {}
    for case in _cases(save_method(settings.rolls), "Dex, DC", range(13, 18, 2)):
        profile = save_profile(horde, "dex", case.against, settings, case.options, against=_ANY_SPELL)
        rows[case.label] = [_saves(profile, caught, case.options, ally=horde.ally) for caught in CAUGHT.values()]
    return rows


def _saves(profile: SaveProfile, caught: int, options: RollOptions, *, ally: bool) -> Saves:
    share = shortcut_share(profile.method, caught, profile.mode, profile.needed, profile.rate, options.pair)
    saved = 0 if profile.fails else round_share(share, profile.rounding, ally=ally)
    return Saves(caught - saved, saved)


def attack_reasons(horde: Horde, settings: Settings) -> list[str]:
    """What the table of hits has already counted."""
    profiles = [attack_profile(horde, THE_PARTY, attack, settings) for attack, _ in routine(horde)]
    return list(dict.fromkeys(reason for profile in profiles for reason in (*profile.reasons, *profile.extras)))


def save_reasons(horde: Horde, settings: Settings) -> tuple[str, ...]:
    return save_profile(horde, "dex", None, settings, against=_ANY_SPELL).reasons
