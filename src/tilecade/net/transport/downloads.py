"""Sending the page's files, a slice at a time, between the messages of the matches."""

import asyncio
import time
from collections import Counter

from websockets.http11 import Request

from tilecade.net.transport.page import Page, answer

MOST_DOWNLOADS = 256  # a browser makes six at a time
STALLED_SECONDS = 60.0
_SLICE_BYTES = 32 * 2**10


class Downloads:
    """They are counted apart from the players' sockets, so neither pushes the other out."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.open: dict[Download, None] = {}
        self._turns: dict[Download, None] = {}  # those that can take more, the next one first
        self._is_sending = False

    def take_over(self, transport: asyncio.Transport, request: Request, address: str) -> None:
        self.page.prepare()
        download = Download(self, transport, request, address)
        self.open[download] = None
        if len(self.open) > MOST_DOWNLOADS:  # the address that has the most loses its idlest
            held = Counter(each.address for each in self.open)
            max(self.open, key=lambda each: (held[each.address], -each.moved_at)).cut_off()
        download.begin()

    def tick(self, now: float) -> None:
        for download in list(self.open):
            if now > download.moved_at + STALLED_SECONDS:
                download.cut_off()
            else:
                download.begin()

    def close(self) -> None:
        for download in list(self.open):
            download.cut_off()

    def give_turn(self, download: "Download") -> None:
        self._turns[download] = None
        if not self._is_sending:
            self._is_sending = True
            asyncio.get_running_loop().call_soon(self._send)

    def _send(self) -> None:
        """One slice in each turn of the loop, however many wait."""
        download = next(iter(self._turns))
        del self._turns[download]
        try:
            download.send_slice()
        finally:
            self._is_sending = bool(self._turns)
            if self._is_sending:
                asyncio.get_running_loop().call_soon(self._send)


class Download(asyncio.Protocol):
    def __init__(
        self, owner: Downloads, transport: asyncio.Transport, request: Request, address: str
    ) -> None:
        self.address = address
        self.moved_at = time.monotonic()
        self._owner = owner
        self._transport = transport
        self._request = request
        self._unsent: memoryview | None = None  # a view, as all share the file's bytes
        transport.pause_reading()
        transport.set_protocol(self)
        transport.set_write_buffer_limits(0)

    def begin(self) -> None:
        """Answer, once the files are there."""
        page = self._owner.page
        if self._unsent is None and (files := page.files) is not None and self in self._owner.open:
            reply = answer(self._request, files, page.problem)
            self._unsent = memoryview(reply.body)
            self._write(reply.head)

    def send_slice(self) -> None:
        if self._transport.is_closing():
            return
        if self._unsent:
            data, self._unsent = self._unsent[:_SLICE_BYTES], self._unsent[_SLICE_BYTES:]
            self._write(data)
        else:
            self._transport.close()

    def cut_off(self) -> None:
        self._owner.open.pop(self, None)
        self._transport.abort()

    def resume_writing(self) -> None:
        self._owner.give_turn(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._owner.open.pop(self, None)

    def _write(self, data: bytes | memoryview) -> None:
        self.moved_at = time.monotonic()
        self._transport.write(data)
        if not self._transport.get_write_buffer_size():
            self._owner.give_turn(self)
