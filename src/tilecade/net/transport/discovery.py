"""Finding games on the local network, by multicast DNS over IPv4.

zeroconf is imported in the background thread: it would add 30 ms to the start of `host` and `join`.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from typing import TYPE_CHECKING

from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.net.protocol import messages
from tilecade.net.protocol.announcements import Announcement, FoundGame
from tilecade.net.transport.adapters import own_interfaces
from tilecade.net.transport.background import Background, is_set_within
from tilecade.text import plain, width

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf
    from zeroconf.asyncio import AsyncZeroconf

SERVICE = "_tilecade._tcp.local."
_POINTER, _INTERNET, _QUERY = 12, 1, 0  # DNS's numbers for a record type, a class and flags
_ASK_SECONDS = 2.0
_LOOK_SECONDS = 0.25
_LIFE_SECONDS = 8  # of an answer: a host that was killed leaves the list this soon
_DOUBT_SECONDS = 6.0  # of hearing nothing, after which discovery may be blocked
_MOST_GAMES = 64
_TEXT_COLUMNS = 24


class _MulticastDns:
    """Keeps multicast DNS open on a changing set of addresses, and works with it at intervals."""

    def __init__(self, hosts: Callable[[], list[str]]) -> None:
        self._current_hosts = hosts
        self._hosts: list[str] | None = None
        self._mdns: AsyncZeroconf | None = None
        self._opened_at = time.monotonic()
        self._background = Background(self._run)

    def close(self) -> None:
        self._background.stop()

    async def _work(self, mdns: "Zeroconf | None", asking: bool) -> None:
        raise NotImplementedError

    async def _run(self, stopping: asyncio.Event) -> None:
        asked_at = float("-inf")
        try:
            while not stopping.is_set():
                if asking := time.monotonic() >= asked_at + _ASK_SECONDS:
                    asked_at = time.monotonic()
                    await self._follow_network()
                await self._work(self._mdns.zeroconf if self._mdns else None, asking)
                await is_set_within(stopping, _LOOK_SECONDS)
        finally:
            await self._shut()

    async def _follow_network(self) -> None:
        from zeroconf import IPVersion
        from zeroconf.asyncio import AsyncZeroconf

        hosts = self._current_hosts()
        if hosts == self._hosts and self._mdns:
            return
        await self._shut()
        if hosts:
            with suppress(OSError, RuntimeError):  # which shows as a lack of `_mdns`
                self._mdns = AsyncZeroconf(interfaces=hosts, ip_version=IPVersion.V4Only)
                await self._mdns.zeroconf.async_wait_for_start()
        self._hosts, self._opened_at = hosts, time.monotonic()

    async def _shut(self) -> None:
        mdns, self._mdns = self._mdns, None
        if mdns:
            await mdns.async_close()

    def _has_waited_long(self) -> bool:
        return time.monotonic() > self._opened_at + _DOUBT_SECONDS


class Announcer(_MulticastDns):
    """Repeats `announcement`, which may be replaced, on the interfaces with these addresses."""

    def __init__(
        self, port: int, hosts: Callable[[], list[str]], announcement: Announcement
    ) -> None:
        self.announcement = announcement
        self.blocked = False
        self._port = port
        self._label = f"tilecade-{secrets.token_hex(6)}"
        self._announced: tuple[Zeroconf, Announcement] | None = None
        self._heard_by: Zeroconf | None = None
        super().__init__(hosts)

    async def _work(self, mdns: "Zeroconf | None", asking: bool) -> None:
        if mdns is None:
            self.blocked = True
            return
        if (news := (mdns, self.announcement)) != self._announced:
            self._announced = news
            # An update also registers, and does not first probe for a name that is random.
            await mdns.async_update_service(self._service(news[1]))
        # Multicast comes back to its sender, unless a firewall or a dead interface stops it.
        if mdns.cache.entries_with_name(f"{self._label}.{SERVICE}"):
            self._heard_by = mdns
        if asking and self._heard_by is not mdns:
            _ask(mdns)
        self.blocked = self._heard_by is not mdns and self._has_waited_long()

    def _service(self, announcement: Announcement) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        return ServiceInfo(
            SERVICE,
            f"{self._label}.{SERVICE}",
            self._port,
            properties={
                "game": messages.GAME,
                "name": _fitted(announcement.name),
                "rules": announcement.rules,
                "players": str(announcement.players),
                "locked": str(int(announcement.locked)),
                "playing": str(int(announcement.playing)),
            },
            server=f"{self._label}.local.",
            host_ttl=_LIFE_SECONDS,
            other_ttl=_LIFE_SECONDS,
            parsed_addresses=self._hosts,
        )


class Finder(_MulticastDns):
    """Keeps looking until it is closed."""

    def __init__(self) -> None:
        self.problem = ""
        self._games: list[FoundGame] = []
        self._interfaces: list[IPv4Interface] = []
        super().__init__(self._own_hosts)

    def games(self) -> list[FoundGame]:
        return list(self._games)

    def _own_hosts(self) -> list[str]:
        self._interfaces = own_interfaces()
        return [str(each.ip) for each in self._interfaces]

    async def _work(self, mdns: "Zeroconf | None", asking: bool) -> None:
        if mdns and asking:
            _ask(mdns)
        self._games = self._heard_of(mdns) if mdns else []
        if not self._hosts:
            self.problem = "there is no network: connect to one, or type the host's address"
        elif mdns is None:
            self.problem = "discovery is blocked: type the address that the host shows"
        elif not self._games and self._has_waited_long():
            self.problem = "no game answers: if discovery is blocked, type the host's address"
        else:
            self.problem = ""

    def _heard_of(self, mdns: "Zeroconf") -> list[FoundGame]:
        from zeroconf import BadTypeInNameException, ServiceInfo

        games = set()
        for record in mdns.cache.entries_with_name(SERVICE):
            with suppress(BadTypeInNameException):
                if name := getattr(record, "alias", None):  # only pointers have one
                    service = ServiceInfo(SERVICE, name)
                    if service.load_from_cache(mdns) and (game := found(service, self._interfaces)):
                        games.add(game)
        return sorted(games, key=lambda game: (game.name, game.url))[:_MOST_GAMES]


def found(service: "ServiceInfo", own: Sequence[IPv4Interface]) -> FoundGame | None:
    """Read an announcement, which anyone may have written."""

    def text(key: bytes) -> str:
        return _fitted((service.properties.get(key) or b"").decode(errors="replace"))

    hosts = [IPv4Address(packed) for packed in service.addresses]
    if not hosts or not service.port or text(b"game") != messages.GAME:
        return None
    host, players = _nearest(hosts, own), text(b"players")
    return FoundGame(
        text(b"name") or str(host),
        f"ws://{host}:{service.port}",
        text(b"rules"),
        min(int(players), MOST_PLAYERS) if players.isdecimal() else 0,
        locked=text(b"locked") == "1",
        playing=text(b"playing") == "1",
    )


def _nearest(hosts: list[IPv4Address], own: Sequence[IPv4Interface]) -> IPv4Address:
    """Prefer an address on our network. Avoid one that we share, such as Docker's bridge."""

    def distance(host: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
        is_ours = any(host == each.ip for each in own)
        return is_ours, not any(host in each.network for each in own), host.is_link_local, host

    return min(hosts, key=distance)


def _ask(mdns: "Zeroconf") -> None:
    """zeroconf's own browser asks ever more rarely, and remembers a dead host for 19 minutes."""
    from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]

    question = DNSOutgoing(_QUERY)
    question.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    mdns.async_send(question)


def _fitted(text: str) -> str:
    text = plain(text).strip()[:_TEXT_COLUMNS]
    while width(text) > _TEXT_COLUMNS:
        text = text[:-1]
    return text
