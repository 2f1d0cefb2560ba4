import logging

import pytest

from tests.support.network import HOST_TOKEN, Network, Puppet, reckless
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import AddBot, Configure, RemoveBot, Start
from tilecade.net.protocol.room import HostOptions, Phase
from tilecade.text import NAME_WIDTH, width


def names(machine):
    return [seat.name for seat in machine.client.lobby.seats]


def test_an_accepted_name_appears_at_once_in_every_list():
    net = Network()
    ann, watcher = net.join("Ann"), net.join()
    pair = net.join("Bo", "Cy")
    assert names(ann) == names(watcher) == names(pair) == ["Ann", "Bo", "Cy"]
    assert ann.client.lobby.watchers == 1


@pytest.mark.parametrize(
    "alike",
    ["Zoé B", " zoé b ", "ZOE\u0301 B", "Ｚｏé B", "Zoé   B", "Zo\u200bé B", "Zoé B\ufe0f\u3164"],
)
def test_a_taken_name_is_refused_and_another_can_be_picked_without_reconnecting(alike):
    net = Network()
    first, second = net.join("Zoé B"), net.join(alike)
    (seat,) = second.client.own_seats
    assert second.client.refused_names[seat.id].endswith("is taken")
    assert names(first) == ["Zoé B", ""]
    second.client.name_seat(seat.id, "Yan")
    net.settle()
    assert names(first) == ["Zoé B", "Yan"]
    assert (second.link.dials, second.client.refused_names) == (1, {})


@pytest.mark.parametrize("blank", ["", "  ", "\x1b\x07", "\u200b", "\u3164", "\u2800", "\u0301"])
def test_a_name_that_shows_nothing_is_refused(blank):
    assert [*Network().join(blank).client.refused_names.values()] == ["a name is needed"]


@pytest.mark.parametrize(
    "name", ["\x1b[2Jx\x9b\r\ny", "界" * 100, "a" + "\u0301" * 100, "\u202eab", "<b>%s{0}</b>"]
)
def test_a_name_stays_plain_and_narrow_in_lists_and_logs(name, caplog):
    net = Network()
    with caplog.at_level(logging.INFO):
        net.join(name, room="\x1b[1m\nden")
    (seat,) = net.room.seats
    assert seat.name.isprintable()
    assert 0 < width(seat.name) <= NAME_WIDTH
    assert caplog.messages == [f"[1m den: {seat.name} took a seat"]


def test_eight_play_and_watchers_come_on_top():
    net = Network()
    leader = net.join("A", "B")
    net.join("C", "D"), net.join("E", "F"), net.join("G")
    assert net.join("H", "I").client.refusal == "full"
    leader.client.send(AddBot("Bot"))
    leader.client.send(AddBot("Ninth"))
    watcher = net.join()
    assert net.join("J").client.refusal == "full"
    leader.client.send(Start())
    net.settle()
    assert [seat.name for seat in watcher.client.match.started.seats] == [*"ABCDEFG", "Bot"]


def test_a_match_starts_only_with_two_seats_and_a_name_on_each():
    net = Network()
    ann = net.join("Ann")
    ann.client.send(Start())
    late = net.join(None)
    ann.client.send(Start())
    net.settle()
    assert net.room.phase is Phase.LOBBY
    late.client.name_seat(late.client.own_seats[0].id, "Bo")
    net.settle()
    ann.client.send(Start())
    net.settle()
    assert late.client.stage is Stage.MATCH


@pytest.mark.parametrize("wish", [Start(), Configure("hades", "last"), AddBot("B"), RemoveBot(1)])
def test_only_the_leader_changes_the_lobby(wish):
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    bo.client.send(wish)
    net.settle()
    assert "only the leader" in bo.client.farewell
    assert (names(ann), ann.client.lobby.rules) == (["Ann"], "modern")


def test_the_hosting_machine_leads_whenever_it_comes():
    net = Network(HostOptions(host_token=HOST_TOKEN))
    guest, host = net.join("Bo"), net.join("Ann", token=HOST_TOKEN)
    assert (host.client.leads, guest.client.leads) == (True, False)


def test_on_a_dedicated_server_the_next_player_takes_the_lead():
    net = Network()
    _, ann, bo = net.join(), net.join("Ann"), net.join("Bo")
    assert ann.client.leads
    ann.client.leave()
    net.settle()
    assert bo.client.leads


def test_a_bot_with_a_taken_name_gets_another_and_only_a_bot_can_be_removed():
    net = Network()
    ann = net.join("Ann")
    for name in ("ann", ""):
        ann.client.send(AddBot(name))
    net.settle()
    assert names(ann) == ["Ann", "Bot 1", "Bot 2"]
    for seat in ann.client.own_seats[:2]:
        ann.client.send(RemoveBot(seat.id))
    net.settle()
    assert names(ann) == ["Ann", "Bot 2"]


def test_a_room_starts_by_itself_at_its_number_and_bots_cannot_overfill_it():
    net = Network(HostOptions(start_at=3, dedicated=True))
    ann, late = net.join("Ann"), net.join(None)
    for name in ("One", "Two"):
        ann.client.send(AddBot(name))
    net.settle()
    assert names(ann) == ["Ann", "", "One"]
    late.client.name_seat(late.client.own_seats[0].id, "Bo")
    net.settle()
    assert ann.client.match.own_places == [0, 2]


@pytest.mark.parametrize("number", [-1, 1, 9])
def test_a_room_cannot_wait_for_a_number_that_makes_no_match(number):
    with pytest.raises(ValueError, match="2 to 8 players"):
        HostOptions(start_at=number)


def test_a_host_that_only_runs_bots_still_votes_for_them():
    net = Network(HostOptions(host_token=HOST_TOKEN))
    host, bo = net.join(token=HOST_TOKEN), net.join("Bo")
    host.client.send(AddBot("Bot"))
    host.client.send(Start())
    bo.keys = reckless
    net.until(lambda: bo.ended)
    bo.client.vote(True)
    net.settle()
    assert net.room.phase is Phase.VOTE
    host.client.vote(True)
    net.settle()
    assert net.room.phase is Phase.MATCH


@pytest.mark.parametrize(
    ("mishap", "seconds"),
    [
        (lambda machine: machine.client.leave(), 0),
        (lambda machine: machine.link.reset(60), 0),
        (lambda machine: machine.link.cut(), 10),
    ],
    ids=["quits", "is killed", "goes silent"],
)
def test_seats_in_the_lobby_are_freed(mishap, seconds):
    net = Network()
    ann, pair = net.join("Ann"), net.join("Bo", "Cy")
    mishap(pair)
    assert net.until(lambda: names(ann) == ["Ann"]) == pytest.approx(seconds, abs=0.2)


def test_naming_another_s_seat_closes_that_connection():
    net = Network()
    ann = net.join("Ann")
    liar = Puppet(net, messages.Hello(), messages.Name(ann.client.own_seats[0].id, "Fool"))
    assert "someone else's seat" in liar.heard(messages.Closed)[0].reason
    assert names(ann) == ["Ann"]
