"""A long job shared among the processor's cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_SHARE = 50  # pieces of work that a process takes at a time
_MOST_PROCESSES = 8
_inherited: list[Callable[[int], Any]] = []


def over_the_cores(work: Callable[[int], _Result], count: int) -> Iterator[_Result]:
    """The results of `work(0)` to `work(count - 1)`, in order. The work must change nothing that the caller needs."""
    # A forked process inherits the work and all that it refers to. Only on Linux is that safe.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    processes = min(cores, count // (2 * _SHARE), _MOST_PROCESSES)
    if processes < 2:
        yield from map(work, range(count))
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(processes, get_context("fork"), _inherit, (work,)) as pool:
        yield from pool.map(_do, range(count), chunksize=_SHARE)


def _inherit(work: Callable[[int], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the first process's to answer
    _inherited.append(work)


def _do(place: int) -> Any:
    return _inherited[0](place)
