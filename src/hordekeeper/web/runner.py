"""How the app gets work done. `web.server` does it with a thread and processes, `web.offline` with Web Workers."""

from collections.abc import Callable
from typing import Protocol, TypeVar

_Result = TypeVar("_Result")


class Worker(Protocol):
    """Another interpreter, which passes each message that it is sent to `workers.execute`."""

    @property
    def alive(self) -> bool: ...

    def send(self, message: bytes) -> None: ...

    async def receive(self) -> bytes:
        """Raises `EOFError` once the worker has died."""

    async def kill(self) -> None: ...


class Runner(Protocol):
    async def call(self, work: Callable[[], _Result]) -> _Result:
        """Do a piece of the table's work. No two pieces overlap."""

    async def start_worker(self) -> Worker: ...
