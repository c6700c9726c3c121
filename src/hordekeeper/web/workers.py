"""Heavy work, such as a forecast. It runs in a worker, so that no command waits for it and it can be dropped."""

import asyncio
import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from hordekeeper.errors import HordeError
from hordekeeper.web.runner import Runner, Worker

Progress = Callable[[float], None]
"""Takes the part of the work that is done, from 0 to 1."""

_Result = TypeVar("_Result")

_MOST_WORKERS = 2
# A worker is slow to start, so dropped work gets a moment to end by itself before its worker is killed.
_GRACE_SECONDS = 1
_PROGRESS_STEP = 0.01
_STOPPED = "That work stopped before it was done, perhaps for lack of memory. Nothing was changed; try again."


class Workers:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._slots = asyncio.Semaphore(_MOST_WORKERS)
        self._idle: list[Worker] = []
        self._jobs: set[asyncio.Task[Any]] = set()

    async def run(self, work: Callable[..., _Result], *arguments: object, progress: Progress | None = None) -> _Result:
        """Call `work(*arguments, progress)` in a worker. All of it must pickle. Cancelling this drops the work."""
        message = pickle.dumps((work, arguments))
        await self._slots.acquire()
        dropped = asyncio.Event()
        job = asyncio.create_task(self._job(message, progress, dropped))
        self._jobs.add(job)
        job.add_done_callback(self._forget)
        try:
            answer = await asyncio.shield(job)
        finally:
            dropped.set()
        if isinstance(answer, Exception):
            raise answer
        result: _Result = answer
        return result

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        while self._idle:
            await self._idle.pop().kill()

    def _forget(self, job: asyncio.Task[Any]) -> None:
        self._jobs.remove(job)
        self._slots.release()

    async def _job(self, message: bytes, progress: Progress | None, dropped: asyncio.Event) -> Any:
        """The work's result or its error. It carries on after `run` is cancelled, to look after the worker."""
        self._idle = [worker for worker in self._idle if worker.alive]
        worker = self._idle.pop() if self._idle else await self._runner.start_worker()
        if dropped.is_set():
            self._idle.append(worker)
            return None
        worker.send(message)
        answer = asyncio.create_task(_answer_of(worker, progress, dropped))
        deadline = asyncio.create_task(_grace_after(dropped))
        try:
            await asyncio.wait([answer, deadline], return_when=asyncio.FIRST_COMPLETED)
            return answer.result() if answer.done() else None
        finally:
            deadline.cancel()
            if answer.done():
                self._idle.append(worker)
            else:
                answer.cancel()
                await worker.kill()


async def _grace_after(dropped: asyncio.Event) -> None:
    await dropped.wait()
    await asyncio.sleep(_GRACE_SECONDS)


async def _answer_of(worker: Worker, progress: Progress | None, dropped: asyncio.Event) -> Any:
    with suppress(EOFError):
        while True:
            kind, value = pickle.loads(await worker.receive())
            if kind == "answer":
                return value
            if progress and not dropped.is_set():
                progress(value)
    await worker.kill()
    return HordeError(_STOPPED)


def execute(message: bytes, send: Callable[[bytes], None]) -> None:
    """The worker's side: do the work in `message`, and send its progress and then its result or error."""
    reported = 0.0

    def progress(part: float) -> None:
        nonlocal reported
        if part >= reported + _PROGRESS_STEP:
            reported = part
            send(pickle.dumps(("progress", float(part))))

    try:
        work, arguments = pickle.loads(message)
        answer = work(*arguments, progress)
    except HordeError as error:
        answer = error
    except MemoryError:
        answer = HordeError(_STOPPED)
    except Exception:
        answer = RuntimeError(f"A worker failed.\n{traceback.format_exc()}")
    send(pickle.dumps(("answer", answer)))
