"""Running the app under uvicorn."""

import asyncio
import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import uvicorn
from starlette.staticfiles import StaticFiles

from hordekeeper.table import Table
from hordekeeper.web.app import create_app
from hordekeeper.web.hub import Hub
from hordekeeper.web.server.access import Gate
from hordekeeper.web.server.links import Links
from hordekeeper.web.server.runner import ServerRunner

_POLL_SECONDS = 0.15

# Windows takes these from its registry, where they can be wrong, and browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def run(table: Table, links: Links, listener: socket.socket) -> None:
    """Serve until Ctrl+C."""
    with ThreadPoolExecutor(1) as thread, suppress(KeyboardInterrupt):
        hub = Hub(table, ServerRunner(thread))
        app = create_app(hub, links)
        app.mount("/static", StaticFiles(packages=[("hordekeeper.web", "static")]))
        config = uvicorn.Config(
            Gate(app, links.keys, links.lan),
            log_level="warning",
            access_log=False,  # it would print the keys
            proxy_headers=False,
            ws="none",
            lifespan="off",
        )
        _Server(config, hub).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, hub: Hub) -> None:
        super().__init__(config)
        self._hub = hub

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._watcher = asyncio.create_task(self._watch())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watcher.cancel()
        for server in self.servers:
            server.close()
        # Streams and forecasts last until their connections close, and uvicorn would wait for that.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
        await self._hub.workers.close()

    async def _watch(self) -> None:
        """Notice what other processes, such as `horde do`, write."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self._hub.refresh()
