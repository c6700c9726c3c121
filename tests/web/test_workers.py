import asyncio
import os
from pathlib import Path

import heavy_jobs as jobs
import pytest

from hordekeeper.errors import HordeError, IllegalError
from hordekeeper.web.server.runner import ServerRunner
from hordekeeper.web.workers import Workers

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(jobs.__file__).parent), prepend=os.pathsep)
    workers = Workers(ServerRunner(thread=None))
    yield workers
    await workers.close()


async def start_and_drop(workers, seconds):
    started = asyncio.Event()
    task = asyncio.create_task(workers.run(jobs.take, seconds, progress=lambda part: started.set()))
    await started.wait()
    task.cancel()


async def test_progress_rises_in_steps_of_at_least_a_hundredth(workers):
    parts = []
    assert await workers.run(jobs.count_to, 10_000, progress=parts.append) == 10_000
    assert parts == sorted(parts)
    assert 90 < len(parts) <= 100


async def test_errors_come_back_and_leave_the_worker_in_use(workers):
    first = await workers.run(jobs.process_id)
    with pytest.raises(IllegalError, match="no party"):
        await workers.run(jobs.refuse)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.run(jobs.divide_by_zero)
    assert await workers.run(jobs.process_id) == first != os.getpid()


async def test_a_worker_that_dies_is_reported_and_replaced(workers):
    with pytest.raises(HordeError, match="stopped before it was done"):
        await workers.run(jobs.die)
    assert await workers.run(jobs.count_to, 3) == 3


async def test_dropped_work_does_not_hold_up_the_next(workers):
    async with asyncio.timeout(120):
        for _ in range(3):
            await start_and_drop(workers, seconds=600)
        assert await workers.run(jobs.count_to, 3) == 3


async def test_dropped_work_that_ends_in_a_moment_keeps_its_worker(workers):
    first = await workers.run(jobs.process_id)
    await start_and_drop(workers, seconds=0.05)
    await asyncio.sleep(1.2)
    assert await workers.run(jobs.process_id) == first
