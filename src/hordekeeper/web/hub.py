"""The one table that all requests share, and the screens that follow it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Literal, TypeVar

from msgspec import json
from msgspec.structs import replace

from hordekeeper.errors import HordeError
from hordekeeper.table import Table
from hordekeeper.web.screens import Frame, gm_frame, players_frame

Audience = Literal["gm", "players"]
_Result = TypeVar("_Result")

_POLL_SECONDS = 0.15
_LOG_SHOWN = 50


class Hub:
    def __init__(self, table: Table) -> None:
        self._table = table
        # One thread does all the table's work, so a slow disk or a held lock never stalls the streams.
        self._worker = ThreadPoolExecutor(1)
        self._frames: dict[Audience, Frame] = {}
        self._changed = asyncio.Event()
        self._followers = 0

    async def call(self, work: Callable[[Table], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, self._table)

    async def frame(self, audience: Audience) -> Frame:
        """The screen as it should be now. Each is rendered once a change, however many are watching."""
        frames = await self.call(self._render)
        if frames is not self._frames:
            self._frames, changed, self._changed = frames, self._changed, asyncio.Event()
            changed.set()
        return frames[audience]

    def _render(self, table: Table) -> dict[Audience, Frame]:
        if self._frames and self._frames["gm"].revision == table.revision:
            return self._frames
        view = table.view(_LOG_SHOWN)
        return {"gm": gm_frame(view), "players": players_frame(view)}

    async def follow(self, audience: Audience) -> AsyncIterator[str]:
        """The whole screen, and then each region as it changes."""
        shown: dict[str, str] = {}
        await self.frame(audience)
        self._followers += 1
        try:
            while True:
                frame, changed = self._frames[audience], self._changed
                if regions := {name: html for name, html in frame.regions.items() if shown.get(name) != html}:
                    yield json.encode(replace(frame, regions=regions)).decode()
                shown = frame.regions
                await changed.wait()
        finally:
            self._followers -= 1

    async def watch(self) -> None:
        """Notice what other processes, such as `horde do`, write."""
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                if self._followers:
                    with suppress(HordeError):  # the next command reports a store that stays unreadable
                        await self.frame("gm")
        finally:
            self._worker.shutdown()
