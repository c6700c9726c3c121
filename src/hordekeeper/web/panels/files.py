"""The routes behind the Fights panel: a fight saved as a file or opened from one, and the emptied trash."""

import re
import unicodedata
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hordekeeper.bestiary.decoding import decode
from hordekeeper.language.wording.line import Line
from hordekeeper.rules import limits
from hordekeeper.store.transfer.limits import EXPORT
from hordekeeper.table import Reply, Table
from hordekeeper.web.exchange import download, hub_of, json_response, read_body
from hordekeeper.web.screens import reply_region


def _file_name(table: Table, number: int) -> str:
    """Its title in plain letters, which every system and every header can hold."""
    titles = {saved.id: saved.title for saved in table.fights()}
    plain = unicodedata.normalize("NFKD", titles.get(number, "")).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or f"fight-{number}"


def _saving(ending: str, content: Callable[[Table, str], bytes | str]) -> Route:
    async def endpoint(request: Request) -> Response:
        number = request.path_params["number"]

        def work(table: Table) -> Response:
            return download(content(table, str(number)), f"{_file_name(table, number)}.{ending}")

        return await hub_of(request).call(work)

    return Route(f"/fights/{{number:int}}/{ending}", endpoint)


async def open_file(request: Request) -> Response:
    """A `.horde` file or an exported fight, as a new fight."""
    name, _, ending = request.query_params.get("name", "").removesuffix(".txt").rpartition(".")
    is_script = ending.lower() == "horde"
    data, hub = await read_body(request, limits.FILE if is_script else EXPORT), hub_of(request)

    def work(table: Table) -> list[Line]:
        if is_script:
            return table.open_script(decode(data), name)
        return [Line(f"{table.import_fight(data).title} is imported and open.")]

    reply = Reply("", tuple(await hub.call(work)))
    return json_response({"revision": (await hub.frame("gm")).revision, "answer": reply_region(reply)})


async def empty_trash(request: Request) -> Response:
    await hub_of(request).call(Table.empty_trash)
    return Response(status_code=204)


ROUTES = [
    _saving("fight", Table.export_fight),
    _saving("horde", Table.write_script),
    Route("/fights/open", open_file, methods=["POST"]),
    Route("/trash/empty", empty_trash, methods=["POST"]),
]
