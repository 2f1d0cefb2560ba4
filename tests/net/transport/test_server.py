import logging
import socket
from contextlib import ExitStack, closing, suppress

import msgspec
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.sockets import Guests
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.blocks.engine.events import SURVIVED
from tilecade.net.address import NetError
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import Closed, Hello, Ping, encode
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport import connections
from tilecade.net.transport.server import HostedServer


@pytest.fixture
def server(caplog):
    server = HostedServer(HostOptions(dedicated=True), "127.0.0.1", 0, "test")
    yield server
    server.stop()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def guests(server):
    with closing(Guests(server.local_url)) as guests:
        yield guests


def frame(data, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class Raw(socket.socket):
    """A WebSocket that sends any bytes, and reads only when it is told to."""

    def __init__(self, server):
        super().__init__()
        self.settimeout(PATIENCE_SECONDS)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.connect(("127.0.0.1", server.port))
        self._protocol = ClientProtocol(parse_uri(server.local_url))
        self._protocol.send_request(self._protocol.connect())
        self.sendall(b"".join(self._protocol.data_to_send()))
        while not self._protocol.events_received():
            self._protocol.receive_data(self.recv(1))

    def last_words(self):
        """Read until the host hangs up. Return its last message, if any, and its close code."""
        while data := self.recv(65536):
            self._protocol.receive_data(data)
        frames = [each for each in self._protocol.events_received() if each.opcode is Opcode.BINARY]
        last = messages.decode_reply(bytes(frames[-1].data)) if frames else None
        return last, self._protocol.close_rcvd.code


def is_closed(stranger):
    stranger.settimeout(PATIENCE_SECONDS)
    with suppress(ConnectionResetError):
        while stranger.recv(4096):
            pass
    return True


def assert_match_goes_on(guests, ann, bob):
    known = ann.match.copies[1].known
    guests.until(lambda: ann.match.copies[1].known > known)
    assert ann.stage is bob.stage is Stage.MATCH


def test_a_host_on_loopback_knows_its_address_and_who_can_join(server):
    address = f"127.0.0.1:{server.port}"
    assert server.addresses == [address]
    assert server.problem == f"only this machine can join, at {address}"
    assert server.local_url == f"ws://127.0.0.1:{server.port}"


def test_a_port_in_use_names_the_option(server):
    with pytest.raises(NetError, match=f"port {server.port} is in use: pass --port"):
        HostedServer(HostOptions(), "127.0.0.1", server.port, "second")


def test_the_port_is_free_as_soon_as_the_host_stops(server, guests):
    guests.join("Ann")
    server.stop()
    again = HostedServer(HostOptions(dedicated=True), "127.0.0.1", server.port, "again")
    assert [seat.name for seat in guests.join("Bob").lobby.seats] == ["Bob"]
    again.stop()


def test_a_host_that_stops_says_so_and_the_replay_is_kept(server, guests):
    ann, bob = guests.start_match()
    server.stop()
    guests.until(lambda: ann.stage is bob.stage is Stage.GONE)
    assert ann.farewell == bob.farewell == "the host has left"
    replay = ann.take_ended_matches()[0].replay()
    assert [result.ending for result in replay.audit()[0]] == [SURVIVED, SURVIVED]


def test_a_killed_client_frees_its_seats_in_the_lobby(server, guests):
    ann = guests.join("Ann")
    with Raw(server) as raw:
        raw.sendall(frame(encode(Hello(players=2))))
        guests.until(lambda: len(ann.lobby.seats) == 3)
    guests.until(lambda: len(ann.lobby.seats) == 1)
    assert ann.lobby.seats[0].name == "Ann"


def test_a_silent_client_frees_its_seats(server, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.1)
    with Raw(server) as raw:
        raw.sendall(frame(encode(Hello())))
        assert raw.last_words() == (Closed("nothing was heard for too long", True), 1000)


def test_a_client_whose_connection_breaks_in_a_match_carries_on(server, guests):
    ann, bob = guests.start_match()
    server._background.call(lambda: server._connections.peers[1].cut_off())
    guests.until(lambda: not bob.online)
    guests.until(lambda: bob.online)
    frame_now = bob.match.shown.frame
    guests.until(lambda: ann.match.copies[1].known > frame_now)
    assert ann.stage is bob.stage is Stage.MATCH


def test_a_refusal_says_which(guests):
    assert guests.join(version=99).refusal == "version"
    assert guests.join(token="stale").refusal == "expired"
    ann = guests.join("Ann")
    ann.send(messages.Lock(True))
    guests.until(lambda: ann.lobby.locked)
    assert guests.join().refusal == "locked"


def test_a_connection_beyond_the_limit_is_told_so(server, guests):
    server._connections.hub.most_connections = 1
    guests.join()
    assert guests.join().refusal == "busy"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (frame(b"\xc1"), "malformed"),
        (frame(b"hello", Opcode.TEXT), "a text message"),
        (frame(encode(Hello())), "a second hello"),
        (frame(encode(Ping())) * 5000, "too many messages"),
        (frame(b"", Opcode.PING) * 5000, "too many frames"),
        (frame(b"", fin=False) + frame(b"", Opcode.CONT, fin=False) * 5000, "too many frames"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_closes_only_that_connection(server, guests, data, cause):
    ann, bob = guests.start_match()
    with Raw(server) as raw:
        raw.sendall(frame(encode(Hello(room="other"))) + data)
        assert cause in raw.last_words()[0].reason
    assert_match_goes_on(guests, ann, bob)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (frame(bytes(limits.MOST_REQUEST_BYTES + 1)), 1009),
        (b"\x82\xff" + (2**40).to_bytes(8), 1009),
        (frame(bytes(9000), fin=False) + frame(bytes(9000), Opcode.CONT), 1009),
        (b"\xff" * 20, 1002),
    ],
    ids=["oversized", "a huge promise", "oversized in parts", "not a frame"],
)
def test_a_bad_frame_closes_only_that_connection(server, guests, data, code):
    ann, bob = guests.start_match()
    with Raw(server) as raw:
        raw.sendall(frame(encode(Hello(players=0))) + data)
        assert raw.last_words()[1] == code
    assert_match_goes_on(guests, ann, bob)


def test_a_message_may_come_in_parts(server, guests):
    ann, hello = guests.join("Ann"), encode(Hello(players=0))
    with Raw(server) as raw:
        raw.sendall(frame(hello[:5], fin=False) + frame(hello[5:], Opcode.CONT))
        guests.until(lambda: len(ann.lobby.members) == 2)
        assert ann.lobby.members[1].role == "watcher"


def test_a_client_that_never_reads_is_expelled(server, guests, monkeypatch, caplog):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    caplog.set_level(logging.INFO, "tilecade.net")
    ann, names = guests.join("Ann"), ["Ann"]
    with Raw(server) as deaf:
        deaf.sendall(frame(encode(Hello(players=2))))
        guests.until(lambda: len(ann.lobby.seats) == 3)

        def fill_the_post():
            with suppress(OSError):
                deaf.sendall(frame(encode(Ping())))
            seat = ann.own_seats[0]
            if seat.name == names[-1]:  # she herself has read everything
                names.extend([f"Ann {len(names) + turn}" for turn in range(10)])
                for name in names[-10:]:
                    ann.name_seat(seat.id, name)
            return len(ann.lobby.seats) == 1

        guests.until(fill_the_post)
    assert "it does not read its messages" in caplog.text
    assert ann.stage is Stage.LOBBY


def test_half_open_handshakes_make_way_for_real_clients(server, guests, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PENDING", 4)
    monkeypatch.setattr(limits, "HELLO_SECONDS", 1000)
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        strangers = [stack.enter_context(socket.create_connection(address)) for _ in range(12)]
        assert all(is_closed(stranger) for stranger in strangers[:8])
        assert guests.join("Ann").stage is Stage.LOBBY


def test_a_handshake_that_never_ends_is_cut_off(server, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", server.port)) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\n")
        assert is_closed(stranger)


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\nHost: x\r\n\r\n",
        b"\x16\x03\x01 TLS\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + (b"Filler: " + b"x" * 1000 + b"\r\n") * 20,
    ],
    ids=["a browser", "noise", "endless headers"],
)
def test_what_is_not_a_websocket_is_closed_at_once(server, guests, monkeypatch, data):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 1000)
    with socket.create_connection(("127.0.0.1", server.port)) as stranger:
        stranger.sendall(data)
        assert is_closed(stranger)
    assert guests.join("Ann").stage is Stage.LOBBY


def test_nothing_is_kept_of_those_who_have_gone(server, guests):
    guests.start_match()
    guests.join(version=99)
    guests.close()
    owner = server._connections
    wait_for(lambda: not (owner.peers or owner.pending or owner.hub.rooms))
    assert not owner.hub._clients


def test_bytes_that_only_look_like_a_message_are_read_as_part_of_their_frame(server):
    decoy = frame(encode(messages.Leave()))
    # With a mask of zeros, the text crosses the wire as it is.
    hello = msgspec.msgpack.encode({"pad": bytes(200) + decoy, "type": "hello", "version": 99})
    header = bytes([0x82, 0xFE]) + len(hello).to_bytes(2) + bytes(4)
    with Raw(server) as raw:
        (peer,) = wait_for(lambda: list(server._connections.peers.values()))
        before, _, after = (header + hello).partition(decoy)
        for sent, part in ((0, before), (len(before), decoy), (len(before + decoy), after)):
            wait_for(lambda sent=sent: peer._unfinished_bytes == sent)
            raw.sendall(part)
        assert raw.last_words()[0].code == "version"
