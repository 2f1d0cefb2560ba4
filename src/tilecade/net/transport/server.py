"""Hosting: as a dedicated server, or in a thread beside the host's own game."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import threading
from collections.abc import Iterable
from functools import partial
from ipaddress import ip_address

from tilecade.net.address import NetError, host_and_port, page_of
from tilecade.net.protocol import limits
from tilecade.net.protocol.admission import Network, Site
from tilecade.net.protocol.announcements import Announcement
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.messages import DEFAULT_ROOM
from tilecade.net.protocol.room import HostOptions, Phase
from tilecade.net.transport.adapters import hosts_to_show, own_interfaces
from tilecade.net.transport.background import Background, is_set_within
from tilecade.net.transport.connections import MOST_PENDING, Connections
from tilecade.net.transport.descriptors import allow_open_files
from tilecade.net.transport.discovery import Announcer
from tilecade.net.transport.downloads import MOST_DOWNLOADS
from tilecade.net.transport.page import NO_PAGE, Page
from tilecade.text import plain, shortened

log = logging.getLogger("tilecade.net")

_ACCEPT_AGAIN_SECONDS = 0.02
_ACCEPTS_A_TURN = 8  # of the loop, whose turns are long on a busy server
_BACKLOG = 1024  # connections that the system holds until they are accepted
_OTHER_FILES = MOST_PENDING + MOST_DOWNLOADS + 64  # beside the hub's connections


class _Host:
    """It is bound from the start, and answers once it runs."""

    def __init__(
        self,
        options: HostOptions,
        bind: str | None,
        port: int,
        name: str,
        page: Page,
        proxies: Iterable[Network] = (),
    ) -> None:
        self._listener = _listen(bind, port)
        bound, self.port = self._listener.getsockname()[:2]
        self._bound = ip_address(bound)
        self._name = name
        hub = Hub(options)
        files = allow_open_files(hub.most_connections + _OTHER_FILES)
        hub.most_connections = max(files - _OTHER_FILES, files // 4)
        self._page = page
        self._connections = Connections(hub, Site(socket.gethostname(), proxies), page)
        self._port_is_free = threading.Event()
        self._announcer: Announcer | None = None
        own = "127.0.0.1" if self._bound.is_unspecified else bound
        self.local_url = f"ws://{host_and_port(own, self.port)}"
        self._shown_hosts = hosts_to_show() if self._bound.is_unspecified else [bound]

    @property
    def addresses(self) -> list[str]:
        """What others can type."""
        return [host_and_port(host, self.port) for host in self._shown_hosts]

    @property
    def problem(self) -> str:
        """Why others may not find the game. It can come and go."""
        if not (addresses := self.addresses):
            return f"there is no network: only this machine can join, at 127.0.0.1:{self.port}"
        if self._bound.is_loopback:
            return f"only this machine can join, at {addresses[0]}"
        if self._announcer and self._announcer.blocked:
            return f"discovery is blocked: others must type {addresses[0]}"
        if self._bound.version == 6 and not self._bound.is_unspecified:
            return f"discovery needs IPv4: others must type {addresses[0]}"
        return ""

    @property
    def page_problem(self) -> str:
        return self._page.problem

    async def _run(self, stopping: asyncio.Event, farewell: str) -> None:
        accepting = asyncio.create_task(self._accept())
        if self._bound.is_unspecified or (self._bound.version == 4 and not self._bound.is_loopback):
            self._announcer = Announcer(self.port, self._refresh_hosts, self._announcement())
        try:
            while not await is_set_within(stopping, limits.TICK_SECONDS):
                self._tick()
        finally:
            accepting.cancel()
            await asyncio.wait([accepting])
            self._listener.close()
            self._port_is_free.set()
            if self._announcer:
                self._announcer.close()
            await self._connections.close(farewell)

    async def _accept(self) -> None:
        """Not `create_server`: on Windows it closes the listener when one accept fails."""
        loop = asyncio.get_running_loop()
        self._listener.setblocking(False)
        is_failing = False
        opening: set[asyncio.Task[None]] = set()
        while True:
            try:
                for _ in range(_ACCEPTS_A_TURN):
                    accepted, address = await loop.sock_accept(self._listener)
                    opening.add(task := loop.create_task(self._open(accepted, address[0])))
                    task.add_done_callback(opening.discard)
                    is_failing = False
                await asyncio.sleep(0)
            except OSError as error:
                if not is_failing:
                    log.info("a connection could not be accepted: %s", error.strerror)
                is_failing = True
                await asyncio.sleep(_ACCEPT_AGAIN_SECONDS)

    async def _open(self, accepted: socket.socket, ip: str) -> None:
        new_peer = partial(self._connections.new_peer, ip)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(new_peer, accepted)
        except OSError:  # it has gone already
            accepted.close()

    def _tick(self) -> None:
        self._connections.tick()
        if self._announcer:
            self._announcer.announcement = self._announcement()

    def _announcement(self) -> Announcement:
        options, room = self._connections.hub.options, self._connections.hub.rooms.get(DEFAULT_ROOM)
        return Announcement(
            self._name,
            (room.match_options if room else options.match).rules,
            players=len(room.seats) if room else 0,
            locked=bool(options.password),
            playing=room is not None and room.phase in (Phase.MATCH, Phase.VOTE),
        )

    def _refresh_hosts(self) -> list[str]:
        """Return where to announce the game."""
        if not self._bound.is_unspecified:
            return [str(self._bound)]
        self._shown_hosts = hosts_to_show()
        return [str(each.ip) for each in own_interfaces()]


class HostedServer(_Host):
    """`bind` is None for all interfaces, and port 0 picks one. May raise NetError."""

    def __init__(
        self, options: HostOptions, bind: str | None, port: int, name: str, page: Page = NO_PAGE
    ) -> None:
        super().__init__(options, bind, port, name, page)
        self._background = Background(lambda stopping: self._run(stopping, "the host has left"))

    def stop(self) -> None:
        """The port can be used again at once. The clients are told in the background."""
        self._background.stop()
        self._port_is_free.wait(1)


class _DedicatedServer(_Host):
    _logged_problem = _logged_page = ""

    async def run_until_signalled(self) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()

        def stop(*_: object) -> None:
            loop.call_soon_threadsafe(stopping.set)

        # Not `add_signal_handler`, which Windows lacks.
        before = {each: signal.signal(each, stop) for each in (signal.SIGINT, signal.SIGTERM)}
        try:
            log.info("listening on %s", ", ".join(self.addresses) or f"port {self.port}")
            if (most := self._connections.hub.most_connections) < limits.MOST_CONNECTIONS:
                log.warning("the limit on open files (ulimit -Hn) allows %d connections", most)
            await self._run(stopping, "the server was stopped")
            log.info("stopped")
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)

    def _tick(self) -> None:
        super()._tick()
        if (problem := self.problem) != self._logged_problem:
            self._logged_problem = problem
            log.warning("%s", problem or f"announced at {', '.join(self.addresses)}")
        if (news := self.page_problem or self._page_news()) != self._logged_page:
            self._logged_page = news
            log.info("%s", news)

    def _page_news(self) -> str:
        urls = [f"ws://{address}" for address in self.addresses] or [self.local_url]
        return f"browsers can join at {', '.join(map(page_of, urls))}"


class PlainFormatter(logging.Formatter):
    """One line a record, whatever users have typed."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record))


def serve(
    options: HostOptions,
    bind: str | None,
    port: int,
    proxies: Iterable[Network] = (),
    page: Page = NO_PAGE,
) -> None:
    """Run until SIGINT or SIGTERM. May raise NetError."""
    server = _DedicatedServer(options, bind, port, socket.gethostname(), page, proxies)
    gc.freeze()  # a full collection stops every match, so spare it the program's own objects
    asyncio.run(server.run_until_signalled())


def _listen(bind: str | None, port: int) -> socket.socket:
    try:
        if bind in (None, "::") and socket.has_dualstack_ipv6():
            return socket.create_server(
                ("::", port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True
            )
        host = "0.0.0.0" if bind is None else bind.strip("[]")
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        raise NetError(_why_not(error, shortened(bind or "", 40), port)) from error


def _why_not(error: Exception, bind: str, port: int) -> str:
    match error:
        case OSError(errno=errno.EADDRINUSE):
            return f"port {port} is in use: pass --port with another number"
        case PermissionError():
            return f"port {port} is not allowed: pass --port with a number above 1023"
        case socket.gaierror() | UnicodeError() | OSError(errno=errno.EADDRNOTAVAIL):
            return f'"{bind}" is not an address of this machine: pass --bind with one that is'
        case OSError(errno=int(number)):
            return f"cannot listen on port {port}: {os.strerror(number)}"
    return f"cannot listen on port {port}: {error}"
