"""What every route does with a request and its answer."""

from typing import TypeVar

from msgspec import DecodeError, json
from starlette.requests import Request
from starlette.responses import Response

from hordekeeper import errors
from hordekeeper.rules import limits
from hordekeeper.web.hub import Hub

_Body = TypeVar("_Body")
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
        return json.decode(await read_body(request, limit), type=shape)
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise errors.MalformedError(f"The request is not the JSON that this takes: {error}") from None


def json_response(document: object, status: int = 200) -> Response:
    return Response(json.encode(document), status, media_type="application/json")


def download(content: bytes | str, name: str) -> Response:
    """`name` is ours, never a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")


async def refuse(request: Request, error: Exception) -> Response:
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return json_response({"error": str(error)}, status)
