"""The panels that open over the GM's screen."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.errors import IllegalError
from hordekeeper.language.commands import TOPICS
from hordekeeper.language.wording.recap import recap
from hordekeeper.language.wording.status import MEANINGS
from hordekeeper.rules import limits
from hordekeeper.table import Table, View
from hordekeeper.table.examples import examples
from hordekeeper.web.exchange import download, hub_of, read_body
from hordekeeper.web.links import qr_code
from hordekeeper.web.rendering import render

_FIGHTS_SHOWN = 200
_PICKS_SHOWN = 8

Context = dict[str, object]


def _combatant(table: Table, view: View, request: Request) -> Context:
    if not (one := view.fight.roster.get(request.path_params["who"])):
        raise IllegalError("That combatant is no longer in the fight.")
    return {"one": one}


def _picks(table: Table, view: View, request: Request) -> Context:
    words = request.query_params.get("q", "")[: limits.NAME.most]
    listings = table.catalogue.search(words, view.fight.edition)[:_PICKS_SHOWN] if words.strip() else None
    return {"picks": listings and [table.catalogue.block(listing) for listing in listings]}


def _fights(table: Table, view: View, request: Request) -> Context:
    fights = table.fights()
    return {
        "fights": fights[:_FIGHTS_SHOWN],
        "total": len(fights),
        "current": view.saved,
        "examples": examples,
    }


def _recap(table: Table, view: View, request: Request) -> Context:
    return {"recap": recap(view.fight, view.saved.title if view.saved else "No fight yet")}


def _panel(path: str, context: Callable[[Table, View, Request], Context] = lambda *_: {}) -> Route:
    def draw(request: Request, table: Table) -> str:
        view = table.view(0)
        return render(f"panels/{path.partition('/')[0]}", fight=view.fight, **context(table, view, request))

    async def endpoint(request: Request) -> Response:
        return HTMLResponse(await hub_of(request).call(partial(draw, request)))

    return Route(f"/panels/{path}", endpoint)


async def export_fight(request: Request) -> Response:
    number = request.path_params["number"]
    return download(await hub_of(request).call(lambda table: table.export_fight(str(number))), f"fight-{number}.fight")


async def import_fight(request: Request) -> Response:
    data, hub = await read_body(request), hub_of(request)
    saved = await hub.call(lambda table: table.import_fight(data))
    return HTMLResponse(render("panels/notice", text=f"{saved.title} is imported and open."))


ROUTES = [
    _panel("add"),
    _panel("menu"),
    _panel("initiative"),
    _panel("picks", _picks),
    _panel("combatant/{who:int}", _combatant),
    _panel("rules", lambda *_: {"meanings": MEANINGS}),
    _panel("help", lambda *_: {"topics": TOPICS}),
    _panel("fights", _fights),
    _panel("recap", _recap),
    _panel("share", lambda table, view, request: {"links": request.app.state.links, "qr": qr_code}),
    Route("/fights/{number:int}/export", export_fight),
    Route("/fights/import", import_fight, methods=["POST"]),
]
