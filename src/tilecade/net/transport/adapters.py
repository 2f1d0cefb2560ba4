"""This machine's own IPv4 addresses. Finding them sends nothing."""

import re
import socket
from collections.abc import Iterator
from enum import IntEnum
from ipaddress import IPv4Interface

# No system says which adapters are virtual, but their makers name and number them in known ways.
_INTERNAL_NAME = re.compile(
    r"docker|br-[0-9a-f]{12}|virbr|lx[cd]br|incusbr|podman|cni|flannel|vboxnet|vmnet|vnic"
    r"|bridge1\d\d|VMware|VirtualBox|vEthernet \((WSL|Default Switch|nat\)|Docker)"
)
_INTERNAL_HARDWARE = re.compile(r"0a.00.27|00.50.56.c0", re.IGNORECASE)  # VirtualBox, VMware
_TUNNEL_NAME = re.compile(r"u?tun|tap|wg|zt|ZeroTier|tailscale|ham|Radmin|.*VPN", re.IGNORECASE)


class _Reach(IntEnum):
    """The likeliest to be of use comes first."""

    NETWORK = 0
    TUNNEL = 1
    SELF_ASSIGNED = 2
    INTERNAL = 3  # only this machine's containers and virtual machines


def own_interfaces() -> list[IPv4Interface]:
    """Those of every connected adapter but loopback."""
    return [interface for _, interface in sorted(_connected())]


def hosts_to_show() -> list[str]:
    """What people at other machines can type, the likeliest first."""
    found = sorted(_connected())
    outward = [each for each in found if each[0] is not _Reach.INTERNAL]
    return [str(interface.ip) for _, interface in outward or found]


def _connected() -> Iterator[tuple[_Reach, IPv4Interface]]:
    import psutil  # 15 ms, which joining by address need not pay

    dead = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    for label, addresses in psutil.net_if_addrs().items():
        name = label.partition(":")[0]  # on Linux, eth0:1 is a second address of eth0
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        for each in addresses:
            if each.family == socket.AF_INET and name not in dead:
                interface = IPv4Interface((each.address, each.netmask or 32))
                if not interface.ip.is_loopback:
                    yield _reach(name, hardware, interface), interface


def _reach(name: str, hardware: str, interface: IPv4Interface) -> _Reach:
    if _INTERNAL_NAME.match(name) or _INTERNAL_HARDWARE.match(hardware):
        return _Reach.INTERNAL
    if interface.ip.is_link_local:
        return _Reach.SELF_ASSIGNED
    return _Reach.TUNNEL if _TUNNEL_NAME.match(name) or not hardware else _Reach.NETWORK
