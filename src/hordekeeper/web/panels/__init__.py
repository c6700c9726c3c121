"""The panels that open over the GM's screen. Each is a template and a function that makes its view model."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.table import Table
from hordekeeper.web.exchange import hub_of
from hordekeeper.web.gm.start import MonsterForm
from hordekeeper.web.panels import fights, files, initiative, menu, picks, rules, scene, share, spells
from hordekeeper.web.rendering import render


def _panel(name: str, view_model: Callable[[Table, Request], object]) -> Route:
    async def endpoint(request: Request) -> Response:
        html = await hub_of(request).call(lambda table: render(f"panels/{name}", view=view_model(table, request)))
        return HTMLResponse(html)

    return Route(f"/panels/{name}", endpoint)


ROUTES = [
    _panel("add", lambda table, request: MonsterForm()),
    _panel("picks", lambda table, request: picks.search(table, request.query_params.get("q", ""))),
    _panel("menu", lambda table, request: menu.ENTRIES),
    _panel("help", lambda table, request: menu.help_topics()),
    _panel("recap", lambda table, request: menu.recap_of(table)),
    _panel("initiative", lambda table, request: initiative.initiative(table.fight)),
    _panel("scene", lambda table, request: scene.scene(table.fight)),
    _panel("spells", lambda table, request: spells.by_level(table.fight.edition)),
    _panel(
        "spell_list", lambda table, request: spells.by_level(table.fight.edition, request.query_params.get("q", ""))
    ),
    _panel("rules", lambda table, request: rules.settings(table.fight)),
    _panel("share", lambda table, request: share.share(table.fight, request.app.state.links)),
    _panel("fights", lambda table, request: fights.fights(table)),
    *files.ROUTES,
]
