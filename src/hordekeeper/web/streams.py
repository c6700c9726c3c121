"""The stream of screen updates that each page follows, and the progress of heavy work."""

import asyncio
from contextlib import aclosing

from msgspec import json
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from hordekeeper.web.exchange import hub_of, json_response, until_disconnected
from hordekeeper.web.hub import Audience

# Lets a page tell a quiet table from a lost connection.
_PULSE = b": pulse\n\n"


class _Stream:
    """Server-sent events. A reader that stalls holds up only itself, and then skips to the latest screen."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]})
        sending = asyncio.create_task(self._send_frames(request, send))
        await until_disconnected(request, sending)
        if sending.done():
            sending.result()  # it ends only by a fault, which this raises

    async def _send_frames(self, request: Request, send: Send) -> None:
        async with aclosing(hub_of(request).follow(self._audience)) as frames:
            async for frame in frames:
                event = b"data: %b\n\n" % json.encode(frame) if frame else _PULSE
                await send({"type": "http.response.body", "body": event, "more_body": True})


async def progress(request: Request) -> Response:
    """The part that is done of the request that was sent with this `X-Job` header."""
    return json_response(hub_of(request).progress.get(request.query_params.get("job", ""), 0))


ROUTES = [
    Route("/stream", _Stream("gm"), methods=["GET"]),
    Route("/players/stream", _Stream("players"), methods=["GET"]),
    Route("/progress", progress),
]
