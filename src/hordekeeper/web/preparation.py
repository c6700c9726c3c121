"""The forecast, the sizing and the sheet, in the browser."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper import sheet
from hordekeeper.errors import HordeError
from hordekeeper.fight.model.state import Fight
from hordekeeper.web.exchange import POLICY, hub_of, run_heavy
from hordekeeper.web.rendering import render
from hordekeeper.web.workers import Progress

# These two run in a worker process, so that no command waits for them and the server never loads NumPy.


def _forecast(fight: Fight, progress: Progress) -> str:
    from hordekeeper.forecast import charts, forecast, report

    result = forecast(fight, progress=lambda done, total: progress(done / total))
    return render("panels/forecast", report=report.of_forecast(result), chart=charts.rounds_chart(result), sizing=False)


def _sizing(fight: Fight, progress: Progress) -> str:
    from hordekeeper.forecast import charts, report, size_up

    result = size_up(fight, progress=lambda done, total: progress(done / total))
    return render("panels/forecast", report=report.of_sizing(result), chart=charts.sizing_chart(result), sizing=True)


def _panel(path: str, work: Callable[[Fight, Progress], str]) -> Route:
    async def endpoint(request: Request) -> Response:
        fight = await hub_of(request).call(lambda table: table.fight)
        try:
            return HTMLResponse(await run_heavy(request, work, fight))
        except HordeError as error:
            return HTMLResponse(render("panels/unready", fight=fight, reason=str(error), path=path))

    return Route(path, endpoint)


async def printable_sheet(request: Request) -> Response:
    try:
        page = await hub_of(request).call(lambda table: sheet.render(table.fight))
    except HordeError as error:
        return Response(str(error), 409, media_type="text/plain")
    return HTMLResponse(page, headers={"Content-Security-Policy": f"{POLICY}; style-src 'unsafe-inline'"})


ROUTES = [_panel("/panels/forecast", _forecast), _panel("/panels/sizing", _sizing), Route("/sheet", printable_sheet)]
