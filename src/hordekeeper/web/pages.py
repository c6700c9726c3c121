"""The two pages, and the stream that each follows."""

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.web.exchange import hub_of
from hordekeeper.web.hub import Audience
from hordekeeper.web.rendering import render

_PULSE_SECONDS = 5
_PATIENCE_SECONDS = 30


def _routes(audience: Audience, page_path: str, stream_path: str) -> list[Route]:
    async def page(request: Request) -> Response:
        frame = await hub_of(request).frame(audience)
        return HTMLResponse(render(f"{audience}/page", frame=frame, stream=stream_path))

    async def stream(request: Request) -> Response:
        # A comment would keep the connection open, but only an event lets the page tell that it still is.
        return EventSourceResponse(
            hub_of(request).follow(audience),
            ping=_PULSE_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("·", event="pulse"),
            send_timeout=_PATIENCE_SECONDS,
        )

    return [Route(page_path, page), Route(stream_path, stream)]


ROUTES = [*_routes("gm", "/", "/stream"), *_routes("players", "/players", "/players/stream")]
