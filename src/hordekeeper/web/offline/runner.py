"""Running work in a browser: the table's right here, and heavy work in other Web Workers."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from hordekeeper.errors import HordeError
from hordekeeper.web.offline.javascript import WebWorker

_Result = TypeVar("_Result")

StartWorker = Callable[[], Awaitable[WebWorker]]


class BrowserWorker:
    def __init__(self, worker: WebWorker) -> None:
        self._worker = worker

    @property
    def alive(self) -> bool:
        return self._worker.alive

    def send(self, message: bytes) -> None:
        self._worker.send(message)

    async def receive(self) -> bytes:
        message = await self._worker.receive()
        if message is None:
            raise EOFError
        return message.to_bytes()

    async def kill(self) -> None:
        self._worker.kill()


class BrowserRunner:
    def __init__(self, start_worker: StartWorker) -> None:
        self._start_worker = start_worker

    async def call(self, work: Callable[[], _Result]) -> _Result:
        return work()

    async def start_worker(self) -> BrowserWorker:
        worker = await self._start_worker()
        if not worker.alive:
            raise HordeError("That needs a part of Hordekeeper that could not be loaded. Go online, and try again.")
        return BrowserWorker(worker)
