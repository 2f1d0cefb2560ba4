"""The desktop's `Platform`. Its heavy parts are imported on first use, after the first frame."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from tilecade.audio.speaker import Speaker
from tilecade.play.platform import Finder, Job, Platform, Server
from tilecade.ui.views.screen import QrCode

if TYPE_CHECKING:
    from tilecade.blocks.tbp.frontend import Channel, Command
    from tilecade.net.protocol.client import Link
    from tilecade.net.protocol.room import HostOptions

T = TypeVar("T")


@contextmanager
def desktop_platform() -> Iterator[Platform]:
    """It has what a terminal has. A window adds the editor and the clipboard."""
    with Speaker() as speaker:
        yield Platform(
            sound=speaker,
            long_work=Workers(),
            clock=time.monotonic,
            link_to=_link_to,
            start_server=_start_server,
            find_games=_find_games,
            start_program=_start_program,
            download=_download,
            qr_code=qr_code,
        )


class Workers:
    """A thread for each function that is run, and a process for each that is computed."""

    def run(self, function: Callable[[], T]) -> Job[T]:
        from concurrent.futures import Future  # with logging: 5 ms

        job: Future[T] = Future()
        job.set_running_or_notify_cancel()

        def work() -> None:
            try:
                job.set_result(function())
            except Exception as error:
                job.set_exception(error)

        # A daemon, unlike an executor's, so that work which hangs cannot keep the program alive.
        Thread(target=work, daemon=True).start()
        return job

    def compute(self, function: Callable[[], T]) -> Job[T]:
        from tilecade.desktop.process_job import ProcessJob  # multiprocessing: 25 ms

        return ProcessJob(function)


def _link_to(url: str) -> Link:
    from tilecade.net.transport.link import SocketLink  # asyncio and websockets: 60 ms

    return SocketLink(url)


def _start_server(options: HostOptions, bind: str | None, port: int, name: str) -> Server:
    from tilecade.desktop.guest_page import GuestPage
    from tilecade.net.transport.server import HostedServer  # asyncio and websockets: 130 ms

    page = GuestPage()
    Thread(target=page.check, daemon=True).start()
    return HostedServer(options, bind, port, name, page)


@lru_cache(maxsize=4)
def qr_code(text: str) -> QrCode:
    import segno  # only a lobby needs it

    rows = segno.make_qr(text, error="L").matrix_iter()  # with the standard's quiet zone
    return QrCode(tuple(map(bytes, rows)))


def _find_games() -> Finder:
    from tilecade.net.transport import discovery  # asyncio: 70 ms

    return discovery.Finder()


def _start_program(command: Command, log: Path | None) -> Channel:
    from tilecade.blocks.tbp.programs import Program  # the TBP messages and the engine: 40 ms

    return Program(command, log)


def _download(url: str) -> tuple[str, bytes]:
    from tilecade.store.packs.download import download  # aiohttp: 200 ms

    return download(url)
