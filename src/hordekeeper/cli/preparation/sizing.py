"""`horde size`."""

import re
from typing import IO

import click

from hordekeeper.cli.preparation.charts import Bars, bar_chart, print_report, sampled, wrapped
from hordekeeper.cli.preparation.options import (
    edition_option,
    fight_in,
    file_argument,
    morale_option,
    progress_if_slow,
    rules_option,
    seed_option,
)
from hordekeeper.cli.terminal import json_option, print_json
from hordekeeper.fight.model.state import Fight
from hordekeeper.forecast import Sizing, report, size_up
from hordekeeper.forecast.reports import plots
from hordekeeper.table import Table

_PARTY = re.compile(r"(?:([0-9]{1,3})[x×])?([0-9]{1,2})")
_COUNTS_SHOWN = 14


@click.command()
@file_argument
@click.option("--monster", metavar="NAME", help="As `add` takes it, so homebrew figures can follow the name.")
@click.option("--party", metavar="LEVELS", help="Typical characters: 4x5 is four of level 5, and so is 5,5,5,5.")
@edition_option
@rules_option
@click.option("--fights", type=int, default=500, show_default=True, help="How many to play at a count.")
@seed_option
@morale_option
@json_option
def size(
    file: IO[bytes] | None,
    monster: str | None,
    party: str | None,
    edition: str | None,
    rules: str | None,
    fights: int,
    seed: int | None,
    morale: bool,
    as_json: bool,
) -> None:
    """Find how many monsters make an easy, a hard and a deadly fight.

    It varies the horde in focus of a .horde setup (- for standard input) or of the saved fight, and leaves the rest
    as it is. Or give it a monster and a party.

    \b
    horde size bridge.horde
    horde size --monster skeleton --party 4x5
    horde size --monster "bog thing hp 10 ac 12 attack +4 1d6+2" --party 3,3,4
    """
    if monster and party and not file:
        fight = _typical_fight(monster, party, edition or "2024", rules or "standard")
    elif monster or party or edition or rules:
        raise click.UsageError("Give --monster and --party together, or else a fight that has its own.")
    else:
        fight = fight_in(file)
    with progress_if_slow("Fighting") as progress:
        sizing = size_up(fight, fights=fights, seed=seed, morale=morale, progress=progress)
    if as_json:
        print_json(sizing)
    else:
        print_report(report.of_sizing(sizing), [wrapped(sizing.varies)], _chart(sizing))


def _typical_fight(monster: str, party: str, edition: str, rules: str) -> Fight:
    levels = []
    for group in party.lower().replace(" ", "").split(","):
        if not (found := _PARTY.fullmatch(group)):
            raise click.BadParameter("say 4x5 for four characters of level 5, or 5,5,4.", param_hint="--party")
        levels += [found[2]] * int(found[1] or 1)
    characters = (f"pc Hero{number} level {level}" for number, level in enumerate(levels, 1))
    with Table.scratch(own_monsters=True) as table:
        for command in (f"edition {edition}", f"rules {rules}", f"add 10 {monster}", *characters):
            table.say(command)
        return table.fight


def _chart(sizing: Sizing) -> list[str]:
    plot, grades = plots.by_count(sizing), {count: name for name, count in reversed(sizing.grades.items())}
    marked = (at for at, count in enumerate(plot.xs) if count in grades)
    places = sorted({*sampled(len(plot.xs), _COUNTS_SHOWN), *marked})
    chances = {name: [values[at] / 100 for at in places] for name, values in plot.series.items()}
    columns = [Bars(name, shares, list(map(report.percent, shares))) for name, shares in chances.items()]
    labels = [f"{grades.get(plot.xs[at], '')} {plot.xs[at]:,}" for at in places]
    return bar_chart("Count", labels, columns, length=20)
