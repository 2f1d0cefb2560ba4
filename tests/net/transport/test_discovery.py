"""Whatever starts discovery runs in a network namespace of the test's own."""

from ipaddress import IPv4Interface

import pytest
from zeroconf import ServiceInfo

from tests.support.namespaces import Networks
from tests.support.waiting import wait_for
from tilecade.net.protocol.announcements import FoundGame
from tilecade.net.transport.discovery import SERVICE, found

HOST = """
import json, sys, time
from tilecade.net.protocol.client import Client
from tilecade.net.transport.link import SocketLink
from tilecade.net.protocol.messages import Hello
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport.server import HostedServer
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.ring import options_for
options = HostOptions(options_for(RULE_SETS.built_in("hades")), password="x")
server = HostedServer(options, sys.argv[2] or None, 7000, sys.argv[1])
for line in sys.stdin:
    if line == "sit\\n":
        Client(SocketLink(server.local_url), Hello(players=2, password="x"), time.monotonic())
    elif line == "stop\\n":
        break
    print(json.dumps([server.addresses, server.problem]))
server.stop()
"""
FINDER = """
import dataclasses, json, sys
from tilecade.net.transport.discovery import Finder
finder = Finder()
for line in sys.stdin:
    print(json.dumps([list(map(dataclasses.asdict, finder.games())), finder.problem]))
"""
SQUATTER = """
import socket
taken = socket.socket(type=socket.SOCK_DGRAM)
taken.bind(("", 5353))
"""
LIMIT_MULTICAST_GROUPS = """
import pathlib, sys
pathlib.Path("/proc/sys/net/ipv4/igmp_max_memberships").write_text(sys.argv[1])
"""


@pytest.fixture
def networks():
    with Networks() as networks:
        yield networks


def ask(process, order=""):
    process.tell(order)
    return process.next_json()


def urls(finder):
    return [game["url"] for game in ask(finder)[0]]


def problem(process):
    return ask(process)[1]


def test_a_game_appears_changes_and_vanishes(networks):
    switch = networks.switch()
    finder = networks.python(networks.machine_on(switch, "10.7.0.2"), "-c", FINDER)
    host = networks.python(networks.machine_on(switch, "10.7.0.1"), "-c", HOST, "Ann's game", "")
    (game,) = wait_for(lambda: ask(finder)[0])
    assert FoundGame(**game) == FoundGame(
        "Ann's game", "ws://10.7.0.1:7000", "hades", 0, True, False
    )
    assert ask(host, "sit") == [["10.7.0.1:7000"], ""]
    wait_for(lambda: [game["players"] for game in ask(finder)[0]] == [2])
    host.tell("stop")
    assert host.wait() == 0
    wait_for(lambda: not urls(finder))
    assert host.errors == finder.errors == []


@pytest.mark.corpus
def test_a_game_stays_listed_until_its_host_is_killed(networks):
    switch = networks.switch()
    host = networks.python(networks.machine_on(switch, "10.7.0.1"), "-c", HOST, "Ann", "")
    finder = networks.python(networks.machine_on(switch, "10.7.0.2"), "-c", FINDER)
    wait_for(lambda: urls(finder))
    answers = []
    wait_for(lambda: answers.append((*urls(finder), problem(host))) or len(answers) > 1200)
    assert set(answers) == {("ws://10.7.0.1:7000", "")}
    host.popen.kill()
    wait_for(lambda: not urls(finder))
    assert "type the host's address" in wait_for(lambda: problem(finder))


def test_a_host_is_announced_only_where_it_is_bound(networks):
    office, home, machine = networks.switch(), networks.switch(), networks.machine()
    networks.plug(machine, office, "10.7.0.1")
    networks.plug(machine, home, "10.8.0.1")
    at_office = networks.python(networks.machine_on(office, "10.7.0.2"), "-c", FINDER)
    at_home = networks.python(networks.machine_on(home, "10.8.0.2"), "-c", FINDER)
    networks.python(machine, "-c", HOST, "bound", "10.8.0.1")
    assert wait_for(lambda: urls(at_home)) == ["ws://10.8.0.1:7000"]
    networks.python(machine, "-c", HOST.replace("7000", "7001"), "everywhere", "")
    wait_for(lambda: urls(at_home) == ["ws://10.8.0.1:7000", "ws://10.8.0.1:7001"])
    assert wait_for(lambda: urls(at_office)) == ["ws://10.7.0.1:7001"]


def test_a_network_may_come_up_later(networks):
    switch, one, other = networks.switch(), networks.machine(), networks.machine()
    host, finder = networks.python(one, "-c", HOST, "Ann", ""), networks.python(other, "-c", FINDER)
    assert ask(host) == [[], "there is no network: only this machine can join, at 127.0.0.1:7000"]
    assert wait_for(lambda: problem(finder)).startswith("there is no network")
    networks.plug(one, switch, "10.7.0.1")
    networks.plug(other, switch, "10.7.0.2")
    assert wait_for(lambda: urls(finder)) == ["ws://10.7.0.1:7000"]
    assert (ask(host), problem(finder)) == ([["10.7.0.1:7000"], ""], "")


def test_blocked_discovery_gives_the_address_to_type(networks):
    machine = networks.machine_on(networks.switch(), "10.7.0.1")
    host = networks.python(machine, "-c", SQUATTER + HOST, "Ann", "")
    ask(host)
    finder = networks.python(machine, "-c", FINDER)
    assert wait_for(lambda: problem(host)) == "discovery is blocked: others must type 10.7.0.1:7000"
    assert wait_for(lambda: problem(finder)).startswith("discovery is blocked: type the address")


@pytest.mark.corpus
def test_a_host_that_cannot_hear_itself_says_so_until_it_can(networks):
    machine = networks.machine_on(networks.switch(), "10.7.0.1")
    assert networks.python(machine, "-c", LIMIT_MULTICAST_GROUPS, "0").wait() == 0
    host = networks.python(machine, "-c", HOST, "Ann", "")
    assert wait_for(lambda: problem(host)).startswith("discovery is blocked")
    assert networks.python(machine, "-c", LIMIT_MULTICAST_GROUPS, "20").wait() == 0
    networks.plug(machine, networks.switch(), "10.8.0.1")
    wait_for(lambda: not problem(host))


def test_a_cable_that_is_down_is_no_network(networks):
    machine = networks.machine()
    cable = networks.plug(machine, networks.switch(), "10.7.0.1")
    networks.ip(machine, f"link set {cable} down")
    host = networks.python(machine, "-c", HOST, "Ann", "")
    assert problem(host).startswith("there is no network")
    networks.ip(machine, f"link set {cable} up")
    wait_for(lambda: not problem(host))


def read(addresses=("10.7.0.1",), own=(), **properties):
    properties = {"game": "blocks"} | properties
    service = ServiceInfo(
        SERVICE, f"x.{SERVICE}", 7000, properties=properties, parsed_addresses=list(addresses)
    )
    return found(service, list(map(IPv4Interface, own)))


def test_an_announcement_is_plain_and_bounded():
    game = read(name="\x1b[2J" + "漢" * 60, rules=b"\xff\n" + b"r" * 200, players="9" * 200)
    assert (game.name, game.rules, game.players) == ("[2J" + "漢" * 10, "� " + "r" * 22, 8)
    assert read(players="²", name=None) == FoundGame("10.7.0.1", "ws://10.7.0.1:7000", "", 0, 0, 0)


def test_another_game_or_one_with_no_address_is_not_listed():
    assert read(game="chess") is read(addresses=[]) is None


def test_of_several_addresses_the_one_that_leads_to_the_host_is_taken():
    addresses = ["10.0.0.9", "172.17.0.1", "192.168.1.5"]
    game = read(addresses, own=["172.17.0.1/16", "192.168.1.6/24"])
    assert game.url == "ws://192.168.1.5:7000"


def test_a_host_shows_the_addresses_that_others_can_reach(networks):
    switch, machine = networks.switch(), networks.machine()

    def adapter(name, address, *, live=True, options=""):
        networks.ip(machine, f"link add {name} {options} type veth peer name {name} netns {switch}")
        networks.ip(machine, f"address add {address}/24 dev {name}")
        networks.ip(machine, f"link set {name} up")
        networks.ip(switch, f"link set {name} {'up' if live else 'down'}")

    def shows(*hosts):
        wait_for(lambda: ask(host)[0] == [f"{each}:7000" for each in hosts], lambda: ask(host))

    adapter("unplugged", "10.7.1.1", live=False)
    adapter("docker0", "10.7.2.1")
    host = networks.python(machine, "-c", HOST, "Ann", "")
    shows("10.7.2.1")
    adapter("Ethernet2", "10.7.3.1", options="address 0a:00:27:00:00:05")  # VirtualBox's
    adapter("tailscale0", "10.7.4.1")
    adapter("wlan0", "10.7.5.1")
    shows("10.7.5.1", "10.7.4.1")
