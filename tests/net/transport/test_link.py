import asyncio
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest
from websockets.sync.server import serve

from tests.support.needs import program
from tests.support.sockets import Guests
from tests.support.waiting import wait_for
from tilecade.net.protocol import limits
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport.background import Background
from tilecade.net.transport.link import SocketLink
from tilecade.net.transport.server import HostedServer


@contextmanager
def websocket_server(handler, **options):
    with serve(handler, "127.0.0.1", 0, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


@contextmanager
def dialled(url):
    with closing(SocketLink(url)) as link:
        link.dial()
        yield link


def echo(connection):
    with suppress(Exception):
        for message in connection:
            connection.send(message)


def collect(link, count):
    items = []
    wait_for(lambda: items.extend(link.poll()) or len(items) >= count, lambda: items)
    return items


def failure(url):
    with dialled(url) as link:
        (error,) = collect(link, 1)
    assert isinstance(error, ConnectionError)
    return str(error)


def test_what_is_sent_before_the_connection_is_up_arrives_in_order():
    sent = [bytes([number]) for number in range(50)]
    with websocket_server(echo) as url, dialled(url) as link:
        for data in sent:
            link.send(data)
        assert collect(link, 50) == sent


def test_dialling_again_drops_what_was_unread():
    greetings = [b"second", b"first"]
    with (
        websocket_server(lambda peer: (peer.send(greetings.pop()), echo(peer))) as url,
        dialled(url) as link,
    ):
        wait_for(lambda: len(greetings) == 1)
        link.dial()
        assert collect(link, 1) == [b"second"]


def test_the_last_words_come_before_the_error():
    with websocket_server(lambda peer: peer.send(b"bye")) as url, dialled(url) as link:
        assert list(map(str, collect(link, 2))) == ["b'bye'", "the host closed the connection"]


def test_the_last_message_gets_out_although_the_program_ends_at_once():
    heard = []
    code = "link = SocketLink(sys.argv[1]); link.dial(); link.send(b'leave'); link.close()"
    with websocket_server(heard.extend) as url:
        imports = "import sys; from tilecade.net.transport.link import SocketLink; "
        subprocess.run([sys.executable, "-c", imports + code, url], check=True, timeout=60)
        assert wait_for(lambda: heard) == [b"leave"]


def test_a_closed_port_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unused.getsockname()[1]}"
        assert failure(f"ws://{place}").startswith(f"nothing answers at {place}")


def test_a_web_server_is_not_a_host():
    with websocket_server(echo, process_request=lambda peer, _: peer.respond(404, "")) as url:
        assert "answers HTTP 404, not as a tilecade host" in failure(url)


def test_a_server_of_text_is_not_a_host():
    with websocket_server(lambda peer: peer.send("hello")) as url:
        assert "not a tilecade host" in failure(url)


def test_an_oversized_reply_ends_the_connection(monkeypatch):
    monkeypatch.setattr(limits, "MOST_REPLY_BYTES", 100)
    with websocket_server(lambda peer: (peer.send(bytes(101)), echo(peer))) as url:
        assert "closed" in failure(url)


def test_a_configured_proxy_is_not_used(monkeypatch):
    with socket.socket() as proxy, websocket_server(echo) as url:
        proxy.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ws_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        with dialled(url) as link:
            link.send(b"direct")
            assert collect(link, 1) == [b"direct"]


@pytest.fixture
def behind_tls(tmp_path):
    """A server behind a reverse proxy: the proxy's URL and certificate."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = HostedServer(HostOptions(dedicated=True), "127.0.0.1", 0, "test")
    listener = socket.create_server(("127.0.0.1", 0))

    async def pump(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(4096):
                writer.write(data)

    async def forward(reader, writer):
        inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pump(reader, inner_writer), pump(inner_reader, writer))

    async def run(stopping):
        with closing(await asyncio.start_server(forward, sock=listener, ssl=context)):
            await stopping.wait()

    proxy = Background(run)
    yield f"wss://127.0.0.1:{listener.getsockname()[1]}/games/blocks", certificate
    server.stop()
    proxy.stop()


def test_a_match_is_played_through_a_tls_proxy(behind_tls, monkeypatch):
    url, certificate = behind_tls
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with closing(Guests(url)) as guests:
        ann, bob = guests.start_match()
        bob.leave()
        guests.until(lambda: ann.stage is Stage.RESULTS)
        assert [result.place for result in ann.results.results] == [1, 2]


def test_a_host_with_no_tls_is_told_from_one_that_is_absent(monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.2)
    server = HostedServer(HostOptions(), "127.0.0.1", 0, "test")
    assert "does not speak TLS" in failure(server.local_url.replace("ws:", "wss:"))
    server.stop()


def test_an_unknown_certificate_is_not_trusted(behind_tls):
    assert "is not trusted: self" in failure(behind_tls[0])
