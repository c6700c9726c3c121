"""What every route does with a request and its answer."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import DecodeError, json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from hordekeeper import errors
from hordekeeper.rules import limits
from hordekeeper.rules.nesting import check_nesting
from hordekeeper.web.hub import Hub

POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
"""What every page's content security policy begins with."""

_Body = TypeVar("_Body")
_Result = TypeVar("_Result")
_STATUS = {errors.LimitError: 413, errors.IllegalError: 409, errors.StoreError: 507}


def hub_of(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def read_body(request: Request, limit: limits.Limit = limits.FILE) -> bytes:
    """Refused by its stated length, or as soon as it has grown past the limit."""
    limit.check(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        limit.check(len(body) + len(chunk))
        body += chunk
    return bytes(body)


async def read_json(request: Request, shape: type[_Body], limit: limits.Limit = limits.FILE) -> _Body:
    try:
        return json.decode(check_nesting(await read_body(request, limit)), type=shape)
    except (DecodeError, UnicodeError) as error:
        raise errors.MalformedError(f"The request is not the JSON that this takes: {error}") from None


async def run_heavy(request: Request, work: Callable[..., _Result], *arguments: object) -> _Result:
    """Call `work(*arguments, progress)` in a worker, and drop it if the client goes away. Read the body first."""
    hub, job = hub_of(request), request.headers.get("x-job", "")

    def note_progress(part: float) -> None:
        hub.progress[job] = part

    task = asyncio.create_task(hub.workers.run(work, *arguments, progress=note_progress))
    try:
        await until_disconnected(request, task)
    finally:
        hub.progress.pop(job, None)
    if not task.done():
        raise ClientDisconnect
    return task.result()


async def until_disconnected(request: Request, task: asyncio.Task[Any]) -> None:
    """Wait for a task to end, but cancel it if the client goes away first."""
    disconnected = asyncio.create_task(_disconnection(request))
    try:
        await asyncio.wait([task, disconnected], return_when=asyncio.FIRST_COMPLETED)
    finally:
        disconnected.cancel()
        task.cancel()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def json_response(document: object, status: int = 200) -> Response:
    return Response(json.encode(document), status, media_type="application/json")


def download(content: bytes | str, name: str) -> Response:
    """`name` is ours, never a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")


async def refuse(request: Request, error: Exception) -> Response:
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    document: dict[str, object] = {"error": str(error)}
    if isinstance(error, errors.HordeError) and error.readings:
        document["readings"] = error.readings
    return json_response(document, status)
