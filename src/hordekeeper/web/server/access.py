"""Who may see what: the two keys, and the checks that every request passes first."""

import os
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hordekeeper.errors import StoreError
from hordekeeper.web.exchange import POLICY
from hordekeeper.web.rendering import render

Role = Literal["gm", "players"]

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_GM_PAGE = "/"
_PLAYERS_PAGE = "/players"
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
    """Everything needs the GM's key, but for the players' page, its stream, and the scripts and styles."""

    def __init__(self, app: ASGIApp, keys: Keys, hosts: Collection[str]) -> None:
        self._app, self._keys, self._hosts = app, keys, {*LOOPBACK, *hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        stop = self._refuse_other_sites(request) or self._check_key(request)
        headers = dict(_HEADERS)
        if not stop and scope["path"] == _PLAYERS_PAGE:
            headers["Set-Cookie"] = self._cookie(request, "players")  # for the page's stream

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in headers.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await (stop or self._app)(scope, receive, send_with_headers)

    def _refuse_other_sites(self, request: Request) -> Response | None:
        """A page elsewhere can point its own domain at this machine, but cannot forge these two headers."""
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in self._hosts:
            return _refusal(request, 400, "Hordekeeper does not answer to that address.")
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return _refusal(request, 403, "Hordekeeper takes no requests from other sites.")
        return None

    def _check_key(self, request: Request) -> Response | None:
        """None lets the request through."""
        path = request.scope["path"]
        if path.startswith("/static/"):
            return None
        roles: tuple[Role, ...] = ("gm", "players") if path in (_PLAYERS_PAGE, "/players/stream") else ("gm",)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and any(self._is_key(token.strip(), role) for role in roles):
            return None
        linked = request.query_params.get("key")
        if path == _GM_PAGE and self._is_key(linked, "gm"):
            # The GM's key leaves the address bar, where a shared screen would show it.
            return RedirectResponse("./", 303, {"Set-Cookie": self._cookie(request, "gm")})
        has_cookie = any(self._has_cookie(request, role) for role in roles)
        if path == _PLAYERS_PAGE:
            # The players' key stays there, so that the address can be passed on.
            if self._is_key(linked, "players"):
                return None
            if has_cookie or self._is_key(linked, "gm"):
                return RedirectResponse(f"players?key={self._keys.players}", 303)
        return None if has_cookie else _key_needed(request)

    def _is_key(self, offered: str | None, role: Role) -> bool:
        if not offered:
            return False
        return secrets.compare_digest(offered.encode(errors="replace"), getattr(self._keys, role).encode())

    def _has_cookie(self, request: Request, role: Role) -> bool:
        # A browser sends its cookies from any page on this host, so a change must also show its origin.
        if request.method not in ("GET", "HEAD") and "origin" not in request.headers:
            return False
        return self._is_key(request.cookies.get(_cookie_name(request, role)), role)

    def _cookie(self, request: Request, role: Role) -> str:
        key = getattr(self._keys, role)
        return f"{_cookie_name(request, role)}={key}; HttpOnly; Max-Age={_COOKIE_SECONDS}; Path=/; SameSite=lax"


def _cookie_name(request: Request, role: Role) -> str:
    # Cookies are shared by all ports of a host, and two tables must not overwrite each other's.
    return f"horde-{role}-{request.scope['server'][1]}"


def _refusal(request: Request, status: int, message: str) -> Response:
    if request.scope["path"] in (_GM_PAGE, _PLAYERS_PAGE):
        return PlainTextResponse(message, status)
    return JSONResponse({"error": message}, status)


def _key_needed(request: Request) -> Response:
    path, headers = request.scope["path"], {"WWW-Authenticate": "Bearer"}
    if path in (_GM_PAGE, _PLAYERS_PAGE):
        return HTMLResponse(render("refused", for_players=path == _PLAYERS_PAGE), 401, headers)
    message = "This needs a key. Open the link that `horde` printed, or ask the GM for yours."
    return JSONResponse({"error": message}, 401, headers)
