"""Who may see what: the two keys, and the checks that every request passes first."""

import os
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hordekeeper.errors import StoreError

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PAGES = ("/", "/players")
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Keys(NamedTuple):
    gm: str
    players: str

    @classmethod
    def kept_in(cls, folder: Path) -> "Keys":
        """Made on first use, and kept so that bookmarks last. Deleting a key's file revokes it."""
        try:
            return cls(_key(folder / "gm.key"), _key(folder / "players.key"))
        except OSError as error:
            raise StoreError(f"The links' keys cannot be kept in {folder}: {error.strerror}.") from error


def _key(path: Path) -> str:
    if not path.exists() or not path.read_bytes().strip():
        with open(path, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(16))
    return path.read_text("ascii", "ignore").strip()


class Gate:
    """Everything needs the GM's key, but for the players' page, its stream, and the script and styles."""

    def __init__(self, app: ASGIApp, keys: Keys, hosts: Collection[str]) -> None:
        self._app, self._keys, self._hosts = app, keys, {*LOOPBACK, *hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        stop = self._stop(Request(scope)) if scope["type"] == "http" else None
        await (stop or self._app)(scope, receive, send_guarded)

    def _stop(self, request: Request) -> Response | None:
        path, host = request.scope["path"], request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        # A page elsewhere can point its own domain at this machine, but cannot forge these two headers.
        if (name if port.isdigit() else host) not in self._hosts:
            return _refusal(path, 400, "Hordekeeper does not answer to that address.")
        origin = request.headers.get("origin")
        if origin not in (None, f"http://{host}"):
            return _refusal(path, 403, "Hordekeeper takes no requests from other sites.")
        if path.startswith("/static/"):
            return None
        roles = ("gm", "players") if path in ("/players", "/players/stream") else ("gm",)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._role(token.strip(), roles):
            return None
        if path in _PAGES and (role := self._role(request.query_params.get("key"), roles)):
            # The key leaves the address bar, where a shared screen would show it.
            response = RedirectResponse(path, 303)
            key = getattr(self._keys, role)
            response.set_cookie(_cookie(request, role), key, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return response
        # A browser sends its cookies from any page on this host, so a change must also show its origin.
        vouched = origin is not None or request.method in ("GET", "HEAD")
        if vouched and any(self._role(request.cookies.get(_cookie(request, role)), (role,)) for role in roles):
            return None
        return _refusal(path, 401, "This needs a key. Open the link that `horde` printed, or ask the GM for yours.")

    def _role(self, offered: str | None, roles: tuple[str, ...]) -> str | None:
        given = (offered or "").encode(errors="replace")
        return next(
            (role for role in roles if given and secrets.compare_digest(given, getattr(self._keys, role).encode())),
            None,
        )


def _cookie(request: Request, role: str) -> str:
    # Cookies are shared by all ports of a host, and two tables must not overwrite each other's.
    return f"horde-{role}-{request.scope['server'][1]}"


def _refusal(path: str, status: int, message: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    if path in _PAGES:
        return PlainTextResponse(message, status, headers)
    return JSONResponse({"error": message}, status, headers)
