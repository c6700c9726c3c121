"""The forecast's panels."""

from typing import NamedTuple
from urllib.parse import urlencode

from hordekeeper.errors import HordeError
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.fields import FIELDS
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.set_pieces.morale import could_break
from hordekeeper.forecast import Sizing, charts, forecast, report, size_up, suggest_changes
from hordekeeper.forecast.balancing.counts import count_command
from hordekeeper.forecast.balancing.sizing import varied_horde
from hordekeeper.forecast.tactics.preparation import missing_figures
from hordekeeper.web.gm.editor import figures_of
from hordekeeper.web.rendering import render
from hordekeeper.web.workers import Progress

FORECAST, SIZING = "panels/forecast", "panels/sizing"


class Offer(NamedTuple):
    """A button that changes the fight, and then shows its forecast."""

    label: str
    command: str
    note: str = ""


class Link(NamedTuple):
    label: str
    path: str


def forecast_panel(fight: Fight, morale: bool, progress: Progress) -> str:
    try:
        result = forecast(fight, morale=morale, progress=lambda done, total: progress(done / total))
    except HordeError as error:
        return _not_ready(fight, error, FORECAST)
    changes = suggest_changes(fight, result)
    links = [Link("How many can they take?", _path(SIZING, morale))] if fight.focus else []
    if morale or could_break(fight):
        links.append(Link("If nobody flees" if morale else "If they check morale", _path(FORECAST, not morale)))
    return render(
        "forecast/forecast",
        report=report.of_forecast(result, changes),
        chart=charts.rounds_chart(result),
        offers=[Offer(change.label, change.command, report.percent(change.win)) for change in changes],
        links=links,
        then=_path(FORECAST, morale),
    )


def sizing_panel(fight: Fight, who: int | None, morale: bool, progress: Progress) -> str:
    try:
        horde = varied_horde(fight, who)
        sizing = size_up(fight, horde=horde.id, morale=morale, progress=lambda done, total: progress(done / total))
    except HordeError as error:
        return _not_ready(fight, error, SIZING)
    others = [other for other in fight.hordes if not other.ally and not other.parent and other.id != horde.id]
    links = [Link(f"Vary the {other.noun}", _path(SIZING, morale, other.id)) for other in others]
    return render(
        "forecast/sizing",
        report=report.of_sizing(sizing),
        chart=charts.sizing_chart(sizing),
        rows=_count_offers(fight, horde.id, sizing),
        links=[Link("Forecast this fight", _path(FORECAST, morale)), *links],
        then=_path(FORECAST, morale),
    )


def _path(panel: str, morale: bool, horde: int | None = None) -> str:
    query = urlencode({name: value for name, value in (("morale", int(morale)), ("horde", horde)) if value})
    return f"{panel}?{query}" if query else panel


def _count_offers(fight: Fight, who: int, sizing: Sizing) -> list[tuple[str, list[Offer | None]]]:
    def offer(count: int | None) -> Offer | None:
        if count is None:
            return None
        return Offer(f"{count:,}", count_command(fight, fight.horde(who), count), f"Take {count:,} {sizing.noun}")

    return [
        (report.grades_label(sizing, grades), [offer(count) for count in grades.by_name.values()])
        for grades in sizing.columns
    ]


def _not_ready(fight: Fight, error: HordeError, path: str) -> str:
    """With a field for each figure that is lacking, whoever lacks it."""
    gaps = []
    for who, fields in missing_figures(fight).items():
        one = fight[who]
        asked = ["level", *fields] if isinstance(one, Character) and one.level is None else fields
        gaps.append((one.name, [figure for field in asked for figure in figures_of(one, FIELDS[field], "lacks")]))
    no_party = not any(one.ally for one in fight.combatants)
    return render("forecast/not_ready", reason=str(error), gaps=gaps, no_party=no_party, path=path)
