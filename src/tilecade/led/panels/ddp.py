"""A panel on the network that takes the Distributed Display Protocol, as WLED does."""

import socket
import struct
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTP_PORT, HTTPConnection, HTTPException
from itertools import chain, cycle
from typing import Any
from urllib.parse import urlsplit

from tilecade.led.panels.panel import DARK, LedError, Picture
from tilecade.text import shortened

PORT = 4048
REFRESH_SECONDS = 0.5  # WLED goes back to its own effects after 2.5 s of silence
LOOK_UP_SECONDS = 10.0  # a panel that restarts may be given another address

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH = 0x40, 0x01
_RGB_8_BITS = 0x0B
_DISPLAY = 1
_MOST_BYTES = 1440
_LAST_WORDS = 3  # nothing follows the dark picture, so it has to outlast a lost packet
_RECOVERY_SECONDS = 5.0
_SWITCH_OFF_SECONDS = 1.0
_IP_RECVERR = 11  # without it, Linux keeps quiet about a host that is switched off

_Route = tuple[socket.AddressFamily, Any]


def parse_address(text: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(f"//{text}")
        whole = parts.netloc == text and "@" not in text and not text.endswith(":")
        if whole and parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return parts.hostname, parts.port or PORT
    raise LedError(f'"{shortened(text, 40)}" is not an address: type ddp:HOST or ddp:HOST:PORT')


class Ddp:
    """`show` never waits and never fails. `report` is told of trouble, and "" at its end."""

    def __init__(self, host: str, port: int, lamps: int, report: Callable[[str], None]) -> None:
        self._host, self._port, self._lamps, self._report = host, port, lamps, report
        try:
            self._route = self._look_up()
        except OSError as error:
            raise LedError(
                f"cannot find {host} ({error.strerror}): check the name, or give its IP address"
            ) from error
        self._link: tuple[_Route, socket.socket] | None = None
        self._sequence = cycle(range(1, 16))
        self._failed_at: float | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._follow_name, name="ddp", daemon=True).start()

    def show(self, lamps: Picture) -> None:
        try:
            self._send(lamps)
        except OSError as error:
            if self._failed_at is None:
                self._report(
                    f"cannot reach {self._host} ({error.strerror}): check that it is on, "
                    f"and takes DDP on port {self._port}; the game goes on"
                )
            self._failed_at = time.monotonic()
        else:
            # UDP learns of a failure only afterwards, so one good send proves nothing.
            if self._failed_at and time.monotonic() - self._failed_at > _RECOVERY_SECONDS:
                self._failed_at = None
                self._report("")

    def close(self) -> None:
        self._closed.set()
        for _ in range(_LAST_WORDS):
            with suppress(OSError):
                self._send([DARK] * self._lamps)
        self._hang_up()
        _, (address, port, *_) = self._route
        if port == PORT:  # WLED takes DDP on no other
            _switch_off_wled(address)

    def _send(self, lamps: Picture) -> None:
        data = bytes(chain.from_iterable(lamps))
        try:
            link = self._connected()
            for offset in range(0, len(data), _MOST_BYTES):
                part = data[offset : offset + _MOST_BYTES]
                flags = _VERSION_1 | (_PUSH if offset + len(part) == len(data) else 0)
                number = next(self._sequence)
                header = _HEADER.pack(flags, number, _RGB_8_BITS, _DISPLAY, offset, len(part))
                link.send(header + part)
        except OSError:
            self._hang_up()  # this machine's own address may have changed
            raise

    def _connected(self) -> socket.socket:
        route = self._route
        if self._link is None or self._link[0] != route:
            self._hang_up()
            family, address = route
            link = socket.socket(family, socket.SOCK_DGRAM)
            self._link = route, link
            link.setblocking(False)
            if sys.platform == "linux" and family == socket.AF_INET:
                link.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, 1)
            link.connect(address)
        return self._link[1]

    def _hang_up(self) -> None:
        if self._link:
            self._link[1].close()
            self._link = None

    def _follow_name(self) -> None:
        while not self._closed.wait(LOOK_UP_SECONDS):
            with suppress(OSError):  # the last address is still the best guess
                self._route = self._look_up()

    def _look_up(self) -> _Route:
        found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_DGRAM)
        # WLED listens on IPv4.
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return family, address


def _switch_off_wled(address: str) -> None:
    """Without this, WLED resumes its own effects. Other panels refuse it, and stay dark."""
    api = HTTPConnection(address, HTTP_PORT, timeout=_SWITCH_OFF_SECONDS)
    with suppress(OSError, HTTPException), closing(api):
        api.request("POST", "/json/state", b'{"on":false}', {"Content-Type": "application/json"})
        api.getresponse()
