import logging
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from types import SimpleNamespace

import pytest

from tests.support.sockets import Guests
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.net.protocol import limits
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport import connections, downloads
from tilecade.net.transport.page import File
from tilecade.net.transport.server import HostedServer

LARGE = bytes(range(256)) * 4000
FILES = {
    "index.html": File({"ETag": '"1"'}, b"page", b"squeezed"),
    "app/1/large.bin": File({"ETag": '"2"'}, LARGE),
}
PROXIED = {"X-Forwarded-For": "192.0.2.7"}


@pytest.fixture
def page():
    return SimpleNamespace(problem="", files=FILES, prepare=lambda: None)


@pytest.fixture
def server(page, caplog):
    server = HostedServer(HostOptions(dedicated=True), "127.0.0.1", 0, "test", page)
    yield server
    server.stop()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def fetch(server, path, headers=(), method="GET"):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, path, headers=dict(headers))
        response = connection.getresponse()
        return response.status, response.read(), response.headers


@pytest.fixture
def ask(server):
    """Ask for the large file, and read none of it yet."""

    def ask(client="192.0.2.7"):
        phone = stack.enter_context(socket.socket())
        phone.settimeout(PATIENCE_SECONDS)
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**14)
        phone.connect(("127.0.0.1", server.port))
        phone.sendall(
            b"GET /app/1/large.bin HTTP/1.1\r\nX-Forwarded-For: %b\r\n\r\n" % client.encode()
        )
        response = stack.enter_context(HTTPResponse(phone))
        response.begin()
        return response

    with ExitStack() as stack:
        yield ask


def test_only_the_tables_files_are_served(server):
    assert fetch(server, "/")[:2] == fetch(server, "/index.html?x=/")[:2] == (200, b"page")
    assert fetch(server, "/app/1/large.bin")[:2] == (200, LARGE)
    for path in ("/app", "/app/1/", "/../pyproject.toml", "/app/1/../../index.html", "/%2e%2e/"):
        assert fetch(server, path)[0] == 404
    assert fetch(server, "/", method="DELETE")[0] == 405


def test_head_gzip_and_revalidation(server):
    status, body, headers = fetch(server, "/", method="HEAD")
    assert (status, body, headers["Content-Length"]) == (200, b"", "4")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert fetch(server, "/", {"Accept-Encoding": "gzip, br"})[1] == b"squeezed"
    assert fetch(server, "/", {"Accept-Encoding": "gzip;q=0, br"})[1] == b"page"
    assert fetch(server, "/", {"If-None-Match": '"1"'})[:2] == (304, b"")
    assert fetch(server, "/", {"If-None-Match": '"0"'})[0] == 200


def test_a_proxy_may_put_it_under_any_path(server):
    assert fetch(server, "/games/blocks/", PROXIED)[1] == b"page"
    assert fetch(server, "/games/blocks/app/1/large.bin", PROXIED)[1] == LARGE
    status, _, headers = fetch(server, "/games/blocks", PROXIED)
    assert (status, headers["Location"]) == (302, "./blocks/")
    assert fetch(server, "/games/blocks/app/0/large.bin", PROXIED)[0] == 404


def test_with_no_page_the_address_says_why(server, page):
    page.files, page.problem = {}, "run this"
    assert fetch(server, "/")[:2] == (503, b"Run this.\n")


def test_slow_downloads_and_handshakes_leave_each_other_alone(server, ask, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PENDING", 2)
    slow = [ask() for _ in range(8)]
    with closing(Guests(server.local_url)) as guests:
        guests.start_match()
    assert all(each.read() == LARGE for each in slow)


def test_a_download_outlasts_the_deadline_of_a_handshake(server, ask, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.3)
    slow = ask()
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as silent:
        assert silent.recv(1) == b""
    assert slow.read() == LARGE


def test_an_address_with_too_many_downloads_loses_its_own(ask, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_DOWNLOADS", 3)
    phone, greedy = ask("192.0.2.8"), [ask() for _ in range(3)]
    assert phone.read() == greedy[2].read() == LARGE
    with pytest.raises((IncompleteRead, ConnectionError)):
        greedy[0].read()


def test_a_stalled_download_is_dropped(server, ask, monkeypatch):
    stalled = ask()
    monkeypatch.setattr(downloads, "STALLED_SECONDS", 0.05)
    wait_for(lambda: not server._connections.downloads.open)
    with pytest.raises((IncompleteRead, ConnectionError)):
        stalled.read()
