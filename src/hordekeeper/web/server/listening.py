"""Choosing a port, and listening on it."""

import os
import socket
from contextlib import suppress

from hordekeeper.errors import HordeError

USUAL_PORT = 8720
_PORTS_TRIED = 20


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """Without a port: the usual one, or the next that is free."""
    host = "0.0.0.0" if lan else "127.0.0.1"
    if port is None:
        for usual in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED):
            with suppress(OSError):
                return _listener(host, usual)
    try:
        return _listener(host, port or 0)
    except OSError as error:
        raise HordeError(f"Port {port} is in use or not allowed. Leave out --port to take a free one.") from error


def _listener(host: str, port: int) -> socket.socket:
    # `create_server` sets SO_REUSEADDR, so that a restart gets its port back at once. On macOS that also lets a
    # server on 0.0.0.0 share its port with one on 127.0.0.1, as Windows always does. Binding the other address
    # first fails if a server holds it.
    other_host = "127.0.0.1" if host == "0.0.0.0" else "0.0.0.0"
    if port:
        _check_free(other_host, port)
    listener = socket.create_server((host, port))
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_free(host: str, port: int) -> None:
    """Binds without listening, so nothing can connect."""
    with socket.socket() as probe:
        if os.name == "posix":  # as `create_server` does
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
