"""Running work on a computer: the table's in one thread, and heavy work in processes.

Run as a program, this module is such a process.
"""

import asyncio
import os
import signal
import struct
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from hordekeeper.web.workers import execute

_Result = TypeVar("_Result")
_LENGTH = struct.Struct("!Q")  # comes before each message on a pipe


class ProcessWorker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def send(self, message: bytes) -> None:
        self._input.write(_LENGTH.pack(len(message)) + message)

    async def receive(self) -> bytes:
        (length,) = _LENGTH.unpack(await self._output.readexactly(_LENGTH.size))
        return await self._output.readexactly(length)

    async def kill(self) -> None:
        # Killing one that has just died would reap it behind asyncio's back, which then prints a warning.
        if not self._output.at_eof():
            with suppress(ProcessLookupError):
                self._process.kill()
        await self._process.communicate()


class ServerRunner:
    def __init__(self, thread: ThreadPoolExecutor) -> None:
        # The table's work has a thread of its own, so that a slow disk or a held lock never stalls the streams.
        self._thread = thread

    async def call(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def start_worker(self) -> ProcessWorker:
        # -P keeps the current folder off the import path, and a session of its own keeps Ctrl+C from the worker.
        pipe = asyncio.subprocess.PIPE
        command = (sys.executable, "-P", "-m", __name__)
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        return ProcessWorker(process)


def _work_for_server() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    messages: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_until_server_ends, args=[messages], daemon=True).start()
    while True:
        execute(messages.get(), _write_to_server)


def _read_until_server_ends(messages: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and the worker then ends too, even in the middle of its work."""
    while header := sys.stdin.buffer.read(_LENGTH.size):
        messages.put(sys.stdin.buffer.read(*_LENGTH.unpack(header)))
    os._exit(0)


def _write_to_server(message: bytes) -> None:
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(_LENGTH.pack(len(message)) + message)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work_for_server()
