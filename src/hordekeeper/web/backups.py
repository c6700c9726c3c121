"""A backup of everything, and restoring one."""

from datetime import date

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hordekeeper.store.transfer.limits import BACKUP
from hordekeeper.table import Table
from hordekeeper.web.exchange import download, hub_of, json_response, read_body


async def backup(request: Request) -> Response:
    return download(await hub_of(request).call(Table.backup), f"hordekeeper-{date.today()}.sqlite3")


async def restore(request: Request) -> Response:
    content = await read_body(request, BACKUP)
    return json_response({"message": await hub_of(request).call(lambda table: table.restore(content))})


ROUTES = [Route("/backup", backup), Route("/restore", restore, methods=["POST"])]
