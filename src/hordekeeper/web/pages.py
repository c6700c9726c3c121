"""The two pages. Each comes with its first frame drawn."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.web.exchange import hub_of
from hordekeeper.web.gm import pad
from hordekeeper.web.rendering import render


async def gm_page(request: Request) -> Response:
    frame = await hub_of(request).frame("gm")
    cards = "".join(frame.regions[name] for name in frame.staged)
    return HTMLResponse(render("gm/page", frame=frame, cards=cards, tabs=pad.TABS, effects=pad.effects()))


async def players_page(request: Request) -> Response:
    return HTMLResponse(render("players/page", frame=await hub_of(request).frame("players")))


ROUTES = [Route("/", gm_page), Route("/players", players_page)]
