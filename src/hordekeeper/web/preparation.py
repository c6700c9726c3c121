"""The routes of the forecast, the sizing, the live odds and the sheet."""

from base64 import b64encode
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper import sheet
from hordekeeper.errors import HordeError
from hordekeeper.web.exchange import POLICY, hub_of, json_response, run_heavy
from hordekeeper.web.forecast import work

_SHEET_SCRIPT = b64encode(sha256(sheet.SCRIPT.encode()).digest()).decode()
_SHEET_POLICY = f"{POLICY}; style-src 'unsafe-inline'; script-src 'sha256-{_SHEET_SCRIPT}'"


async def forecast_panel(request: Request) -> Response:
    fight = await hub_of(request).call(lambda table: table.fight)
    return HTMLResponse(await run_heavy(request, work.forecast_panel, fight, "morale" in request.query_params))


async def sizing_panel(request: Request) -> Response:
    fight = await hub_of(request).call(lambda table: table.fight)
    asked = request.query_params.get("horde")
    horde = next((horde.id for horde in fight.hordes if str(horde.id) == asked), None)
    return HTMLResponse(await run_heavy(request, work.sizing_panel, fight, horde, "morale" in request.query_params))


async def live_odds(request: Request) -> Response:
    view = await hub_of(request).call(lambda table: table.view(0))
    win, note = await run_heavy(request, work.live_odds, view.fight)
    fight, step = (view.saved.id, view.saved.commands) if view.saved else (0, 0)
    return json_response({"fight": fight, "step": step, "round": view.fight.round, "win": win, "note": note})


async def printable_sheet(request: Request) -> Response:
    try:
        page = await hub_of(request).call(lambda table: sheet.render(table.fight))
    except HordeError as error:
        return Response(str(error), 409, media_type="text/plain")
    return HTMLResponse(page, headers={"Content-Security-Policy": _SHEET_POLICY})


ROUTES = [
    Route("/panels/forecast", forecast_panel),
    Route("/panels/sizing", sizing_panel),
    Route("/odds", live_odds),
    Route("/sheet", printable_sheet),
]
