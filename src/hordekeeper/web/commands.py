"""The routes that take commands: the GM's page's own, and the documented API."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hordekeeper.errors import HordeError
from hordekeeper.rules import limits
from hordekeeper.table import Reply, Table
from hordekeeper.table.documents import fight_document
from hordekeeper.web.exchange import hub_of, json_response, read_json
from hordekeeper.web.screens import reply_region


class _Order(Struct):
    command: str
    id: Annotated[str, Meta(max_length=200)] | None = None
    fight: int | None = None
    shown: int | None = None
    """The revision of the frame that the sender has."""

    def carry_out(self, table: Table) -> Reply:
        return table.say(self.command, request=self.id, fight=self.fight)


async def _read_order(request: Request) -> _Order:
    order = await read_json(request, _Order, limits.REQUEST)
    return replace(order, id=order.id or request.headers.get("idempotency-key"))


async def api_fight(request: Request) -> Response:
    return json_response(await hub_of(request).call(lambda table: fight_document(table.view())))


async def api_commands(request: Request) -> Response:
    order = await _read_order(request)

    def work(table: Table) -> object:
        reply = order.carry_out(table)
        return fight_document(table.view(), reply)

    return json_response(await hub_of(request).call(work))


async def say(request: Request) -> Response:
    """Answers with the new screen, so that the sender does not wait for its stream."""
    order = await _read_order(request)
    reply, frame = await hub_of(request).answer(order.carry_out, order.shown)
    answer = "" if reply.outcome else reply_region(reply)
    return json_response(asdict(frame) | {"answer": answer, "opened": reply.fight})


async def hint(request: Request) -> Response:
    """What Enter would do with the text so far, and how it could go on."""
    text = (await _read_order(request)).command

    def work(table: Table) -> object:
        completions = [completion._asdict() for completion in table.complete(text)]
        try:
            reply = table.preview(text)
        except HordeError as error:
            return {"completions": completions, "preview": str(error), "ready": False}
        return {"completions": completions, "preview": reply.text, "ready": True, "command": reply.command}

    return json_response(await hub_of(request).call(work))


ROUTES = [
    Route("/api/fight", api_fight),
    Route("/api/commands", api_commands, methods=["POST"]),
    Route("/say", say, methods=["POST"]),
    Route("/hint", hint, methods=["POST"]),
]
