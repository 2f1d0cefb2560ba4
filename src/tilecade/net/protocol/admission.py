"""Where a connection comes from, which web page opened it, and how much one address may hold."""

from collections.abc import Iterable, Sequence
from ipaddress import (
    IPv4Address,
    IPv4Network,
    IPv6Address,
    IPv6Network,
    ip_address,
    ip_network,
)

from tilecade.net.protocol import limits

Network = IPv4Network | IPv6Network
_LOCAL_PROXIES = (ip_network("127.0.0.1"), ip_network("::1"))


def is_within_share(held: int, free: int) -> bool:
    """Say whether an address that has `held` connections, or rooms, may take one of the `free`."""
    return held < limits.MOST_HELD_FOR_EACH_FREE * free


def counted_address(ip: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from, so that counts as one address."""
    address = _parsed(ip)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or ip)


def wider_network(address: str) -> str:
    """Name the IPv4 /24 or IPv6 /32 of a counted address."""
    if ":" in address:
        return ":".join(address.split(":")[:2]) + ":*"
    return address.rpartition(".")[0] + ".*"


class Site:
    """What a host knows of itself: its machine's name, and the proxies in front of it."""

    def __init__(self, machine: str, proxies: Iterable[Network] = ()) -> None:
        machine = machine.lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}
        self._proxies = (*_LOCAL_PROXIES, *proxies)

    def forwarded_ip(self, peer: str, forwarded_for: Sequence[str]) -> str | None:
        """Return the client that a trusted proxy speaks for, given the X-Forwarded-For headers.

        Each proxy adds to the end. What stands before the last stranger may be its invention.
        """
        client = None
        for entry in reversed(",".join(forwarded_for).split(",")):
            if not self._is_proxy(client or peer) or _parsed(entry.strip()) is None:
                break
            client = entry.strip()
        return client

    def is_own_page(self, origin: str, host: str, is_forwarded: bool) -> bool:
        """Say whether an Origin header names the very place that the Host header asks for.

        That they agree is not enough, for a stranger can point its own name at this machine (DNS
        rebinding). So the name must be known here, or be one that the proxy has a certificate for.
        """
        scheme, _, place = origin.lower().partition("://")
        usual_port = ":443" if scheme == "https" else ":80"
        place = place.removesuffix(usual_port)
        if not place or place != host.lower().removesuffix(usual_port):
            return False
        if scheme == "https":
            return is_forwarded
        name = place[1:].partition("]")[0] if place.startswith("[") else place.partition(":")[0]
        return scheme == "http" and (name in self._names or _parsed(name) is not None)

    def _is_proxy(self, ip: str) -> bool:
        address = _parsed(ip)
        return address is not None and any(address in proxy for proxy in self._proxies)


def _parsed(ip: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(ip)
    except ValueError:
        return None
    # A listener for both families sees its IPv4 clients as ::ffff:a.b.c.d.
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
