import gc
import logging
import tracemalloc

import msgspec
import pytest

from tests.support.network import Network, Puppet
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.messages import Batch, Closed, Hello, Inputs, Ping, Refused, encode
from tilecade.net.protocol.room import HostOptions


@pytest.mark.parametrize(
    ("hello", "code", "words"),
    [
        ({"version": 1}, "version", "version 2, and you have 1"),
        ({"game": "chips"}, "game", "only blocks"),
        ({"password": "guess"}, "password", "wrong"),
        ({"password": ""}, "password", "missing"),
        ({"token": "stale"}, "expired", "away for too long"),
    ],
)
def test_a_refusal_says_why_and_leaves_no_room_behind(hello, code, words):
    net = Network(HostOptions(dedicated=True, password="sésame"))
    client = net.join("Ann", **{"password": "sésame"} | hello).client
    assert (client.stage, client.refusal) == (Stage.GONE, code)
    assert words in client.farewell
    assert not net.hub.rooms


def test_a_later_version_is_told_so_whatever_its_hello_holds():
    future = Puppet(Network(), msgspec.msgpack.encode({"version": 7, "players": ["x"]}))
    assert future.heard(Refused)[0].code == "version"


def test_the_password_lets_in_and_is_never_logged(caplog):
    net = Network(HostOptions(dedicated=True, password="sésame"))
    with caplog.at_level(logging.DEBUG):
        ann = net.join("Ann", password="sésame")
        assert ann.client.stage is Stage.LOBBY
        ann.client.send(Hello(password="sésame"))
        net.settle()
    assert "a second hello" in caplog.text
    assert "sésame" not in caplog.text


@pytest.mark.parametrize(("dedicated", "rooms"), [(True, ["main", "Den"]), (False, ["main"])])
def test_only_a_dedicated_server_has_named_rooms(dedicated, rooms):
    net = Network(HostOptions(dedicated=dedicated))
    for room in ("", " ", "Den", " DEN "):
        net.join(None, room=room)
    assert [room.name for room in net.hub.rooms.values()] == rooms


@pytest.mark.parametrize(
    ("limit", "code"),
    [("MOST_CONNECTIONS", "busy"), ("MOST_ROOMS", "no_room"), ("MOST_WATCHERS", "full")],
)
def test_a_limit_refuses_until_someone_leaves(limit, code, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    net = Network()
    rooms = "abcd" if limit == "MOST_ROOMS" else "aaaa"
    first, _, third = (net.join(room=room) for room in rooms[:3])
    assert third.client.refusal == code
    first.client.leave()
    net.settle()
    assert net.join(room=rooms[3]).client.stage is Stage.LOBBY


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([b"\xc1"], "malformed"),
        ([b""], "malformed"),
        ([bytes(limits.MOST_REQUEST_BYTES + 1)], "too large"),
        ([Ping()] * 2 * limits.REQUEST_BURST, "too many messages"),
        ([Hello()], "a second hello"),
        ([Inputs(1, [Batch(0, 0, 1, "")])], "someone else's seat"),
    ],
)
def test_a_bad_message_closes_that_connection_and_nobody_else_notices(words, cause):
    net = Network(step=0.125)
    players = net.start("Ann", "Bo")
    pest = Puppet(net, Hello(players=0), *words)
    assert cause in pest.heard(Closed)[0].reason
    assert pest.hung_up
    assert all(each.client.stage is Stage.MATCH and each.link.dials == 1 for each in players)
    token = pest.heard(messages.Welcome)[0].token
    assert net.join(token=token).client.refusal == "expired"


@pytest.mark.parametrize(
    "stale", [Inputs(2, [Batch(0, 0, 1, "")]), messages.Vote(1, True), messages.Start()]
)
def test_a_message_that_crosses_a_change_of_phase_is_ignored(stale):
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    ann.client.send(stale)
    net.settle()
    assert (ann.client.stage, ann.client.match.started.match) == (Stage.MATCH, 1)


@pytest.mark.parametrize("words", [[], [Ping()], [b"GET / HTTP/1.1"]])
def test_a_connection_that_says_no_hello_is_closed(words):
    net = Network()
    stranger = Puppet(net, *words)
    net.advance(limits.HELLO_SECONDS)
    assert "hello" in stranger.heard(Closed)[0].reason


def test_a_client_that_never_reads_can_be_expelled_and_is_sent_no_more():
    net = Network()
    ann, deaf, _ = net.start("Ann", "Deaf", "Cy")
    deaf.running = False
    net.hub.expel(deaf.link.connection, "it does not read", net.now)
    net.advance(2)
    *_, last_word, end = deaf.link.poll()
    assert "does not read" in messages.decode_reply(last_word).reason
    assert isinstance(end, ConnectionError)
    assert ann.client.match.shown.neighbour(0, 1) == 2


def test_a_seat_cannot_be_taken_up_again_without_end():
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    while ann.client.stage is Stage.MATCH:
        ann.link.reset()
        net.advance(1)
    assert (ann.client.refusal, ann.link.dials) == ("expired", limits.MOST_RETURNS_A_MATCH + 2)


def test_stopping_tells_everyone():
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    stranger = Puppet(net)
    net.hub.stop("the server was stopped", net.now)
    net.settle()
    assert ann.client.farewell == stranger.heard(Closed)[0].reason == "the server was stopped"


def growth(work):
    gc.collect()
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_visitors_leave_nothing_behind():
    hub = Hub(HostOptions(dedicated=True))

    def come_and_go():
        for number in range(1000):
            hub.connect(number, str(number), number)
            hub.receive(number, encode(Hello(room=str(number))), number)
            if number % 2:
                hub.receive(number, encode(messages.Leave()), number)
            hub.tick(number)
            hub.take_outgoing()
        hub.tick(2000), hub.tick(2001), hub.take_outgoing()

    assert growth(come_and_go) < 20_000


def test_the_record_of_a_match_takes_a_few_bytes_an_input_however_it_is_batched():
    hub = Hub(HostOptions(start_at=2))
    hub.connect(1, "here", 0)
    for message in (Hello(players=2), messages.Name(1, "Ann"), messages.Name(2, "Bo")):
        hub.receive(1, encode(message), 0)

    def play():
        for frame in range(2000):
            batches = [Batch(place, frame, frame + 1, "0l") for place in (0, 1)]
            hub.receive(1, encode(Inputs(1, batches)), frame / 60)
            hub.take_outgoing()

    assert growth(play) < 20_000
    assert hub.rooms["main"].referee.story_so_far(40).so_far.batches[1].end == 2000


@pytest.mark.parametrize(("crowd", "relays"), [(2, 16), (0, 8)])
def test_a_crowded_host_relays_less_often(crowd, relays, monkeypatch):
    monkeypatch.setattr(limits, "CROWD", crowd)
    hub = Hub(HostOptions(start_at=2))
    hub.connect(1, "here", 0)
    hub.tick(0)
    for message in (Hello(players=2), messages.Name(1, "Ann"), messages.Name(2, "Bo")):
        hub.receive(1, encode(message), 0)
    hub.tick(0)
    for frame in range(64):
        hub.receive(1, encode(Inputs(1, [Batch(0, frame, frame + 1, "")])), frame / 64)
    replies = [messages.decode_reply(data) for _, data in hub.take_outgoing()]
    assert sum(isinstance(reply, messages.Relay) for reply in replies) == relays
