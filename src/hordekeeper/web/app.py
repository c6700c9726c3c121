"""The Starlette app, which is the same behind a server and inside a browser."""

from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect

from hordekeeper.errors import HordeError
from hordekeeper.web import backups, bestiary, commands, pages, panels, preparation, streams
from hordekeeper.web.exchange import refuse
from hordekeeper.web.hub import Hub

if TYPE_CHECKING:
    from hordekeeper.web.server.links import Links

ROUTES = [
    *commands.ROUTES,
    *streams.ROUTES,
    *backups.ROUTES,
    *pages.ROUTES,
    *panels.ROUTES,
    *bestiary.ROUTES,
    *preparation.ROUTES,
]


def create_app(hub: Hub, links: "Links | None" = None) -> Starlette:
    """Without a server there are no links to share."""
    app = Starlette(routes=ROUTES, exception_handlers={HordeError: refuse, ClientDisconnect: refuse})
    app.state.hub, app.state.links = hub, links
    return app
