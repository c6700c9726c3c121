"""The one table that all requests share, and the screens that follow it."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

from msgspec.structs import replace

from hordekeeper.errors import HordeError
from hordekeeper.table import Table, View
from hordekeeper.web.runner import Runner
from hordekeeper.web.screens import Frame, gm_frame, players_frame
from hordekeeper.web.workers import Workers

Audience = Literal["gm", "players"]
_Result = TypeVar("_Result")

_PULSE_SECONDS = 5
_LOG_SHOWN = 50
_ANSWER_FIRST_SECONDS = 0.04
_RENDERERS = {"gm": gm_frame, "players": players_frame}


class Hub:
    def __init__(self, table: Table, runner: Runner) -> None:
        self._table, self._runner = table, runner
        self.workers = Workers(runner)
        self.progress: dict[str, float] = {}
        """The part that is done of each piece of heavy work, by its job's id."""
        self._view: View | None = None
        self._frames: dict[Audience, Frame] = {}
        # Pages order frames by this. The store's own revision falls when a backup replaces the store.
        self._revision = 0
        self._announced = 0
        self._answered: int | None = None
        self._changed = asyncio.Event()
        self._followers = 0

    async def call(self, work: Callable[[Table], _Result]) -> _Result:
        return await self._runner.call(partial(work, self._table))

    async def frame(self, audience: Audience) -> Frame:
        """The screen as it should be now. Each is rendered once a change, however many are watching."""
        frame = await self.call(partial(self._render, audience))
        self._announce()
        return frame

    async def answer(self, work: Callable[[Table], _Result], shown: int | None) -> tuple[_Result, Frame]:
        """Do a GM's page's work, and give it what differs from the frame that it has, whose revision is `shown`."""
        before = self._frames.get("gm")
        result, frame = await self.call(lambda table: (work(table), self._render("gm", table)))
        self._answered = frame.revision
        self._announce()
        return result, frame.since(before) if before and before.revision == shown else frame

    async def refresh(self) -> None:
        """Bring the screens up to date with a change that was made without asking for a frame."""
        if self._followers:
            with suppress(HordeError):  # the next command reports a store that stays unreadable
                await self.call(self._current_view)
            self._announce()

    async def follow(self, audience: Audience) -> AsyncGenerator[Frame | None]:
        """The whole screen, then the regions that change, and None for every few seconds in which nothing does."""
        shown: Frame | None = None
        self._followers += 1
        try:
            while True:
                changed, frame = self._changed, shown
                with suppress(HordeError):
                    frame = await self.frame(audience)
                if frame and frame != shown:
                    yield frame.since(shown) if shown else frame
                    shown = frame
                if not await _is_set_within(changed, _PULSE_SECONDS):
                    yield None
                elif audience == "gm" and self._answered == self._revision:
                    await asyncio.sleep(_ANSWER_FIRST_SECONDS)  # the page that asked has this frame, and is drawing it
        finally:
            self._followers -= 1

    def _current_view(self, table: Table) -> View:
        if not self._view or self._view.revision != table.revision:
            self._view, self._frames = table.view(_LOG_SHOWN), {}
            # Taken from the clock, so that it goes on rising after a restart.
            self._revision = max(self._revision + 1, round(time.time() * 1000))
        return self._view

    def _render(self, audience: Audience, table: Table) -> Frame:
        view = self._current_view(table)
        if audience not in self._frames:
            frame = _RENDERERS[audience](view)
            self._frames[audience] = frame if frame.revision is None else replace(frame, revision=self._revision)
        return self._frames[audience]

    def _announce(self) -> None:
        if self._announced != self._revision:
            self._announced = self._revision
            self._changed.set()
            self._changed = asyncio.Event()


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
