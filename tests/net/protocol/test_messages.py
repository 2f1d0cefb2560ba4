import random
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from tests.support.network import Network, Puppet, match_options, reckless
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import Batch, PeerError, Relay, Seat, encode

SEATS = [Seat(1, 1, "Ann"), Seat(2, 2, "Bö", bot=True)]
RELAY = Relay([Batch(1, 0, 120, "95L3lD2(4)")], [messages.Attack(1, 0, 2)], 130)
REQUESTS = [
    messages.Ping(),
    messages.Hello(room="main", password="secret"),
    messages.Name(1, "Ann"),
    messages.AddBot("Bot"),
    messages.RemoveBot(3),
    messages.Configure(match_options("hades")),
    messages.SetHandling(1, messages.Handling(das=80)),
    messages.TakeSeat(2),
    messages.SitOut(),
    messages.Watch(),
    messages.Remove(2),
    messages.Lock(True),
    messages.SetHandicap(1, -2),
    messages.EndMatch(1),
    messages.EndVote(1),
    messages.HandOver(2),
    messages.Close(),
    messages.Start(),
    messages.Inputs(1, [Batch(0, 0, 6, "2L1l")]),
    messages.Vote(1, True),
    messages.Leave(),
]
REPLIES = [
    messages.Ping(),
    messages.Welcome(1, "token", "main"),
    messages.Refused("full", "the room is full"),
    messages.NameRefused(1, "Ann is taken"),
    messages.Lobby(match_options(), "lobby", [messages.Attendee(1, "player", "Ann")], SEATS),
    messages.Started(2, match_options(), 7, 90, SEATS, RELAY),
    RELAY,
    messages.Results(1, [messages.Result("Ann", 1, 2, 300, 1)] * 2),
    messages.Closed("the host has left"),
]
SIDES = pytest.mark.parametrize(
    ("examples", "decode", "kinds"),
    [
        (REQUESTS, messages.decode_request, messages.Request),
        (REPLIES, messages.decode_reply, messages.Reply),
    ],
    ids=["requests", "replies"],
)


def mutated(chance, examples):
    data = bytearray(encode(chance.choice(examples)))
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(len(data) + 1)
        junk = chance.choice([chance.randbytes(chance.randrange(3)), bytes([chance.randrange(9)])])
        data[at : at + chance.choice([0, 1, 1, 1, 9])] = junk
    return bytes(data)


@SIDES
def test_every_message_survives_the_wire(examples, decode, kinds):
    assert {type(each) for each in examples} == set(get_args(kinds))
    assert [decode(encode(each)) for each in examples] == examples


@SIDES
def test_the_protocol_page_has_every_message_with_its_fields(examples, decode, kinds):
    page = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    for each in examples:
        fields = msgspec.msgpack.decode(encode(each))
        (row,) = re.findall(rf"^\| `{fields.pop('type')}` \|(.*?)\|", page, re.MULTILINE)
        assert re.findall(r"`(\w+)`", row) == list(fields)


@SIDES
def test_a_mutated_message_raises_only_peer_error(examples, decode, kinds):
    chance, outcomes = random.Random(1), Counter()
    for _ in range(20_000):
        try:
            outcomes[isinstance(decode(mutated(chance, examples)), kinds)] += 1
        except PeerError:
            outcomes["refused"] += 1
    assert set(outcomes) == {True, "refused"}


@pytest.mark.parametrize(
    "decode", [messages.decode_request, messages.decode_reply, messages.version_of]
)
@pytest.mark.parametrize(
    "data", [b"\x81\xa1x" + b"\x91" * 100_000, b"\xdf\xff\xff\xff\xff", b"\x81\xa4type\xa1\xff"]
)
def test_deep_huge_and_undecodable_messages_are_refused(decode, data):
    with pytest.raises(PeerError):
        decode(data)


def test_mutated_requests_never_upset_a_host_or_its_other_clients():
    chance, net = random.Random(2), Network(step=0.125)
    ann, bo = net.start("Ann", "Bo")
    for number in range(300):
        hello = messages.Hello(room="main" if number % 2 else "den", players=chance.randrange(3))
        words = [encode(chance.choice(REQUESTS)) for _ in range(chance.randrange(3))]
        first = encode(hello) if number % 5 else mutated(chance, [hello])
        Puppet(net, first, *words, mutated(chance, REQUESTS)).link.close()
        ann.client.vote(True), bo.client.vote(True)
    ann.keys = reckless
    net.until(lambda: ann.client.stage is bo.client.stage is Stage.RESULTS)
    assert ann.ended[-1].results == bo.ended[-1].results
    assert ann.link.dials == bo.link.dials == 1


def test_mutated_replies_never_crash_a_client():
    chance, stages = random.Random(3), set()
    for _ in range(300):
        net = Network()
        ann, _ = net.start("Ann", "Bo")
        replies = [encode(chance.choice(REPLIES[4:8])), mutated(chance, REPLIES)]
        ann.link.poll = lambda replies=replies: [replies.pop(0)] if replies else []
        net.settle()
        stages.add(ann.client.stage)
    assert stages >= {Stage.LOBBY, Stage.MATCH, Stage.RESULTS, Stage.GONE}
