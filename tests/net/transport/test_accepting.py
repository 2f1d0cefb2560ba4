"""The listener under Windows' event loop, whose accepting is CPython's own code here."""

import asyncio
import errno
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.sockets import Guests
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport.server import HostedServer


class Proactor(asyncio.SelectorEventLoop):
    _start_serving = BaseProactorEventLoop._start_serving
    sock_accept = BaseProactorEventLoop.sock_accept

    def __init__(self, failures):
        super().__init__()
        self._failures = failures
        self._accept_futures = {}
        self._proactor = SimpleNamespace(accept=lambda sock: self.create_task(self._accept(sock)))

    async def _accept(self, listener):
        if self._failures:
            raise self._failures.pop()
        return await super().sock_accept(listener)


@pytest.mark.parametrize("number", [errno.ECONNRESET, errno.EINVAL, errno.EMFILE])
def test_the_listener_outlives_a_failed_accept(monkeypatch, number):
    failures = [OSError(number, "it failed") for _ in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "new_event_loop", lambda: Proactor(failures))
        server = HostedServer(HostOptions(dedicated=True), "127.0.0.1", 0, "test")
    try:
        with closing(Guests(server.local_url)) as guests:
            assert guests.join("Ann").stage is Stage.LOBBY
    finally:
        server.stop()
    assert not failures
