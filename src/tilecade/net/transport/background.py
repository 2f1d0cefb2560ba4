"""A coroutine in a thread of its own, so that the game's loop never waits for the network."""

import asyncio
import atexit
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

_FINISHING_SECONDS = 2.0
_running: set["Background"] = set()


class Background:
    """`work` gets an event that asks it to stop. At exit it has a moment to finish."""

    def __init__(self, work: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        _running.add(self)
        self._thread.start()

    def call(self, function: Callable[[], object]) -> None:
        """Run a function in the thread, unless the work is over."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function)

    def stop(self) -> None:
        self.call(self._stopping.set)

    def _run(self, work: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(work(self._stopping))
        finally:
            _running.discard(self)


async def is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


@atexit.register
def _let_all_finish() -> None:
    unfinished = list(_running)
    for each in unfinished:
        each.stop()
    for each in unfinished:
        each._thread.join(_FINISHING_SECONDS)
