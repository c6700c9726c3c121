"""The Starlette app."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from hordekeeper.errors import HordeError
from hordekeeper.table import Table
from hordekeeper.web import bestiary, commands, pages, panels, preparation
from hordekeeper.web.access import Gate
from hordekeeper.web.exchange import refuse
from hordekeeper.web.hub import Hub
from hordekeeper.web.links import Links

# Windows takes these from its registry, where they can be wrong, and browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(table: Table, links: Links) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.hub, app.state.links = Hub(table), links
        watcher = asyncio.create_task(app.state.hub.watch())
        yield
        watcher.cancel()

    static = Mount("/static", StaticFiles(packages=[(__package__ or "", "static")]))
    return Starlette(
        routes=[*commands.ROUTES, *pages.ROUTES, *panels.ROUTES, *bestiary.ROUTES, *preparation.ROUTES, static],
        middleware=[Middleware(Gate, links.keys, links.lan)],
        exception_handlers={HordeError: refuse, ClientDisconnect: refuse},
        lifespan=lifespan,
    )
