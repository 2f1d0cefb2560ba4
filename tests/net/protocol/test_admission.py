from ipaddress import ip_network

import pytest

from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.admission import Site, counted_address
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.messages import Hello, Leave, Refused, encode
from tilecade.net.protocol.room import HostOptions

SITE = Site("Attic.example.org", [ip_network("10.1.0.0/16")])


@pytest.mark.parametrize(
    ("ip", "address"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("2001:DB8:1:2::9", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
    ],
)
def test_what_counts_as_one_address(ip, address):
    assert counted_address(ip) == address


@pytest.mark.parametrize(
    ("peer", "headers", "client"),
    [
        ("127.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        ("::1", ["2001:db8::1"], "2001:db8::1"),
        ("::ffff:127.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        ("10.1.2.3", ["192.0.2.7"], "192.0.2.7"),
        ("127.0.0.1", ["192.0.2.99, 192.0.2.7"], "192.0.2.7"),
        ("127.0.0.1", ["192.0.2.99", "192.0.2.7, 10.1.2.3"], "192.0.2.7"),
        ("127.0.0.1", ["192.0.2.99, unknown"], None),
        ("127.0.0.1", [], None),
        ("10.2.2.3", ["192.0.2.7"], None),
        ("192.0.2.99", ["192.0.2.7, 127.0.0.1"], None),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(peer, headers, client):
    assert SITE.forwarded_ip(peer, headers) == client


@pytest.mark.parametrize(
    ("origin", "host", "is_forwarded", "is_own"),
    [
        ("http://192.168.1.20:7432", "192.168.1.20:7432", False, True),
        ("http://[fd00::7]:7432", "[fd00::7]:7432", False, True),
        ("http://localhost", "LOCALHOST:80", False, True),
        ("http://attic.local:7432", "attic.local:7432", False, True),
        ("http://attic.example.org:7432", "attic.example.org:7432", False, True),
        ("https://games.example.org", "games.example.org", True, True),
        ("https://games.example.org:8443", "games.example.org:8443", True, True),
        ("https://games.example.org:8443", "games.example.org", True, False),
        ("http://games.example.org", "games.example.org", True, False),
        ("https://other.example", "games.example.org", True, False),
        ("https://other.example", "127.0.0.1:7432", False, False),
        ("http://localhost:8000", "localhost:7432", False, False),
        ("http://192.168.1.21:7432", "192.168.1.20:7432", False, False),
        ("http://rebound.example:7432", "rebound.example:7432", False, False),
        ("https://rebound.example:7432", "rebound.example:7432", False, False),
        ("http://127.0.0.1.example:7432", "127.0.0.1.example:7432", False, False),
        ("file://localhost", "localhost", False, False),
        ("null", "null", True, False),
        ("", "", True, False),
    ],
)
def test_which_page_is_the_hosts_own(origin, host, is_forwarded, is_own):
    assert SITE.is_own_page(origin, host, is_forwarded) is is_own


def refusals(hub, address, connections, room=str):
    """Connect and join for each number. Return the refusals."""
    for number in connections:
        hub.connect(number, address, 0)
        hub.receive(number, encode(Hello(room=room(number))), 0)
    replies = [messages.decode_reply(data) for _, data in hub.take_outgoing() if data]
    return [reply for reply in replies if isinstance(reply, Refused)]


@pytest.mark.parametrize(
    ("limit", "code"), [("MOST_CONNECTIONS", "busy"), ("MOST_ROOMS", "no_room")]
)
def test_one_address_gets_three_quarters_of_what_the_others_leave(limit, code, monkeypatch):
    monkeypatch.setattr(limits, limit, 32)
    hub = Hub(HostOptions(dedicated=True))
    refused = refusals(hub, "greedy", range(40))
    assert len(hub.rooms) == 24
    assert {(each.code, "from your address" in each.reason) for each in refused} == {(code, True)}
    assert not refusals(hub, "office", range(100, 106))
    assert not refusals(hub, "home", [200])
    for number in range(24):
        hub.receive(number, encode(Leave()), 0)
    hub.tick(0)
    assert not refusals(hub, "greedy", range(300, 310))


def test_an_address_with_its_share_of_rooms_may_still_join_one(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROOMS", 4)
    hub = Hub(HostOptions(dedicated=True))
    assert len(refusals(hub, "office", range(4))) == 1
    assert not refusals(hub, "office", [9], room=lambda _: "0")


def test_a_thousand_players_in_pairs_can_share_an_address():
    hub = Hub(HostOptions(dedicated=True))
    assert not refusals(hub, "proxy", range(1000), room=lambda number: str(number // 2))
    assert len(hub.rooms) == 500
