"""The table of the static site. It answers the tabs' requests by calling the app as a server would."""

import asyncio
import traceback
from pathlib import Path
from urllib.parse import unquote

from jinja2 import ModuleLoader
from msgspec import json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Scope

from hordekeeper.errors import StoreFullError
from hordekeeper.table import Table
from hordekeeper.web import rendering
from hordekeeper.web.app import create_app
from hordekeeper.web.exchange import refuse
from hordekeeper.web.hub import Hub
from hordekeeper.web.offline.javascript import Exchange
from hordekeeper.web.offline.runner import BrowserRunner, StartWorker

COMPILED_TEMPLATES = Path(__file__).parent / "compiled"
"""The site's build fills this, since compiling a template takes far longer than rendering it."""

_FULL = (
    "Nothing was saved: this browser has no more room for Hordekeeper. "
    "Make a backup, then free some space on this device."
)
_USUAL_COMMANDS = (
    "add 40 skeletons",
    "pc Ana hp 30 ac 15",
    "12",
    "fireball 28 dc 15",
    "attack 4",
    "hit Ana 3",
    "undo",
    "Ana hits the skeletons for 9",
)


class Site:
    def __init__(self, folder: str, start_worker: StartWorker) -> None:
        rendering.environment.loader = ModuleLoader(COMPILED_TEMPLATES)
        self._runner = BrowserRunner(start_worker)
        self._hub = Hub(Table.open(folder), self._runner)
        self._app = create_app(self._hub)
        self._app.add_exception_handler(StoreFullError, _refuse_for_lack_of_room)

    async def answer(self, exchange: Exchange) -> None:
        connection = _Connection(exchange)
        try:
            await self._app(connection.scope(), connection.receive, connection.send)
        except Exception:
            traceback.print_exc()  # Starlette has answered with status 500
        if exchange.method == "POST":
            await self._hub.refresh()

    async def warm_up(self) -> None:
        """Play a few commands on a scratch table, so that the GM's first ones find all that they need loaded."""
        with Table.scratch() as table:
            hub = Hub(table, self._runner)
            for command in _USUAL_COMMANDS:
                await asyncio.sleep(0.05)  # her own requests go first
                table.complete(command)
                table.say(command)
                await hub.frame("gm")


async def _refuse_for_lack_of_room(request: Request, error: Exception) -> Response:
    """The store's own message speaks of disks and folders."""
    return await refuse(request, StoreFullError(_FULL))


class _Connection:
    """An exchange in the terms of ASGI."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._body_read = False

    def scope(self) -> Scope:
        path, _, query = self._exchange.path.partition("?")
        headers = json.decode(self._exchange.headers, type=dict[str, str])
        return {
            "type": "http",
            "method": self._exchange.method,
            "path": f"/{unquote(path)}",
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }

    async def receive(self) -> Message:
        if self._body_read:
            await self._exchange.aborted()
            return {"type": "http.disconnect"}
        self._body_read = True
        return {"type": "http.request", "body": (await self._exchange.read()).to_bytes()}

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = {name.decode(): value.decode("latin-1") for name, value in message["headers"]}
            self._exchange.start(message["status"], json.encode(headers).decode())
        else:
            self._exchange.write(message["body"], message.get("more_body", False))
