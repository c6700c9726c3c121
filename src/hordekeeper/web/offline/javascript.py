"""The JavaScript objects that the scripts in `site/` hand to Python."""

from collections.abc import Awaitable
from typing import Protocol


class Buffer(Protocol):
    """A Uint8Array."""

    def to_bytes(self) -> bytes: ...


class Exchange(Protocol):
    """One request from a tab, and the way back to it. `table-worker.js` makes these."""

    method: str
    path: str
    headers: str
    """A JSON object."""

    def read(self) -> Awaitable[Buffer]: ...

    def aborted(self) -> Awaitable[None]: ...

    def start(self, status: int, headers: str) -> None: ...

    def write(self, chunk: bytes, more: bool) -> None: ...


class WebWorker(Protocol):
    """A worker for heavy work. `heavy.js` makes these."""

    alive: bool

    def send(self, message: bytes) -> None: ...

    def receive(self) -> Awaitable[Buffer | None]:
        """None once it has died."""

    def kill(self) -> None: ...
