"""The lines that bring a horde or a leader into a fight."""

from collections.abc import Iterator

from hordekeeper.fight.model import members
from hordekeeper.fight.model.combatants import Horde, Monster
from hordekeeper.fight.model.state import Fight, Wave
from hordekeeper.language.plurals import plural
from hordekeeper.language.text import quoted
from hordekeeper.language.writing.draft import Draft
from hordekeeper.language.writing.fields import differences
from hordekeeper.rules.vocabulary import EDITIONS


def wave_timing(wave: Wave) -> str:
    words = [f"round {wave.round}"]
    if wave.every:
        words.append(f"every {wave.every}")
    if wave.times:
        words.append(f"x{wave.times}")
    return " ".join(words)


def write_npc(draft: Draft, one: Horde | Monster, first_wave: Wave | None = None) -> None:
    """`first_wave` is for a horde that is not there until then."""
    ways = [lines for way in _ways_to_add(draft, one, first_wave) if (lines := _with_figures(draft, way, one))]
    exact = [lines for lines in ways if (fight := draft.trial(*lines)) and fight.npcs[-1].block == one.block]
    if not ways:
        draft.left_out.append(one.name)
        return
    if not exact:
        draft.left_out.append(f"whatever sets the stat block of {one.name} apart from the one that this file gives")
    for line in min(exact, key=lambda lines: len("".join(lines))) if exact else ways[0]:
        draft.write(line)


def write_own_rules(draft: Draft, fight: Fight) -> None:
    written = {horde.name: horde for horde in draft.fight.hordes}
    for horde in fight.hordes:
        for rule, value in horde.rules if horde.name in written else ():
            if (rule, value) not in written[horde.name].rules:
                draft.write(f"{quoted(horde.name)}: rule {rule} {value}")


def _ways_to_add(draft: Draft, one: Horde | Monster, wave: Wave | None) -> Iterator[list[str]]:
    """From the bestiary of either edition, from a challenge rating, or from nothing."""
    opening, options = "add", ["ally"] if one.ally else []
    kind = one.block.name
    if isinstance(one, Horde):
        count, kind = wave.count if wave else one.count, plural(kind)
        opening = f"{'wave' if wave else 'add'} {count}"
        if count <= members.FEW and not one.starts_few:
            options.append("pooled")
    if wave:
        options.append(wave_timing(wave))
    if one.hidden and not (wave and wave.reveals):
        options.append("hidden")

    def command(name: str, *figures: str) -> str:
        return " ".join([opening, quoted(name), *figures, *options])

    yield [command(kind.lower())]
    yield [command(one.name.lower())]
    for edition in EDITIONS:
        yield [f"edition {edition}", command(kind.lower()), f"edition {draft.fight.edition}"]
    if one.block.cr:
        yield [command(kind, f"homebrew cr {one.block.cr}")]
    yield [command(one.noun if isinstance(one, Horde) else kind, f"homebrew hp {one.block.hp}")]
    yield [command(kind, f"homebrew hp {one.block.hp}")]


def _with_figures(draft: Draft, lines: list[str], one: Horde | Monster) -> list[str] | None:
    """Those lines and a `set` of whatever they get wrong. None unless they add that kind of monster."""
    fight = draft.trial(*lines)
    added = _newcomer(fight, draft.fight) if fight else None
    if not added or type(added) is not type(one) or added.block.name != one.block.name:
        return None
    changes = differences(added, one)
    return [*lines, f"set {quoted(added.name)} {changes}"] if changes else lines


def _newcomer(fight: Fight, before: Fight) -> Horde | Monster | None:
    return next((one for one in fight.npcs if one.id not in before.roster), None)
