"""Listening, and running the app."""

import socket
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from hordekeeper.errors import HordeError

USUAL_PORT = 8720
_PORTS_TRIED = 20


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """Without a port: the usual one, or the next that is free."""
    host = "0.0.0.0" if lan else "127.0.0.1"
    for usual in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else ():
        with suppress(OSError):
            return _listener(host, usual)
    try:
        return _listener(host, port or 0)
    except OSError as error:
        raise HordeError(f"Port {port} is in use or not allowed. Leave out --port to take a free one.") from error


def _listener(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket) -> None:
    # An access log would print the keys.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, ws="none", timeout_graceful_shutdown=1
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
