"""Addresses, proxies and web pages, on real sockets. 127.0.0.1 is the proxy."""

import logging
import re
import socket
import sys
from contextlib import ExitStack, suppress

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.support.namespaces import Process
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.net.protocol import limits
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport import connections
from tilecade.net.transport.server import HostedServer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 1000)
    server = HostedServer(HostOptions(dedicated=True), "127.0.0.1", 0, "test")
    yield server
    server.stop()


@pytest.fixture
def dial():
    with ExitStack() as stack:
        yield lambda port, source: stack.enter_context(
            socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS, (source, 0))
        )


def shake_hands(tcp, host="127.0.0.1:7432", **headers):
    """Return the HTTP status."""
    request = ClientProtocol(parse_uri(f"ws://{host}")).connect()
    request.headers.update({name.replace("_", "-"): value for name, value in headers.items()})
    tcp.sendall(request.serialize())
    return int(tcp.recv(4096).split()[1])


def addresses(server, count):
    clients = server._connections.hub._clients
    wait_for(lambda: len(clients) == count)
    return [client.address for client in clients.values()]


def test_the_forwarding_header_counts_only_from_the_proxy(server, dial):
    shake_hands(dial(server.port, "127.0.0.1"), X_Forwarded_For="2001:db8::5")
    shake_hands(dial(server.port, "127.0.0.1"))
    shake_hands(dial(server.port, "127.0.0.2"), X_Forwarded_For="192.0.2.7")
    assert addresses(server, 3) == ["2001:db8::/64", "127.0.0.1", "127.0.0.2"]


@pytest.mark.parametrize(
    ("source", "host", "origin", "status"),
    [
        ("127.0.0.2", "127.0.0.1:7432", "http://127.0.0.1:7432", 101),
        ("127.0.0.2", "127.0.0.1:7432", "https://other.example", 403),
        ("127.0.0.2", "127.0.0.1:7432", "null", 403),
        ("127.0.0.1", "rebound.example:7432", "http://rebound.example:7432", 403),
        ("127.0.0.1", "games.example.org", "https://games.example.org", 101),
        ("127.0.0.2", "games.example.org", "https://games.example.org", 403),
    ],
)
def test_only_the_hosts_own_page_may_connect(server, dial, caplog, source, host, origin, status):
    caplog.set_level(logging.INFO, "tilecade.net")
    tcp = dial(server.port, source)
    assert shake_hands(tcp, host, Origin=origin, X_Forwarded_For="192.0.2.7") == status
    assert (origin in caplog.text) == (status == 403)
    while status == 403 and tcp.recv(4096):
        pass  # until the host hangs up


def test_a_flood_of_half_open_sockets_pushes_out_only_its_own(server, dial, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PENDING", 4)
    slow = dial(server.port, "127.0.0.2")
    flood = [dial(server.port, "127.0.0.3") for _ in range(12)]
    with suppress(ConnectionResetError):
        assert flood[8].recv(1) == b""
    assert shake_hands(slow) == 101


def serve_with_open_files(soft, hard, *options):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"
    command = ("blocks", "serve", "--bind", "127.0.0.1", "--port", "0", *options)
    return Process("-c", f"{limit}; import tilecade.cli as cli; cli.main()", *command)


def logged(process, pattern):
    return wait_for(lambda: re.search(pattern, "\n".join(process.errors)))[1]


def test_a_server_takes_the_open_files_it_can_and_believes_a_named_proxy(dial):
    with serve_with_open_files(32, 400, "--trusted-proxy", "127.0.0.8/30") as process:
        port = int(logged(process, r"listening on \S+:(\d+)"))
        assert logged(process, r"allows (\d+) connections") == "100"
        assert {shake_hands(dial(port, "127.0.0.2")) for _ in range(40)} == {101}
        shake_hands(dial(port, "127.0.0.9"), Origin="null", X_Forwarded_For="192.0.2.7")
        assert logged(process, r"refused (\S+),") == "192.0.2.7"
