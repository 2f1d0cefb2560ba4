import logging

import pytest

from tests.support.network import HOST_TOKEN, Network, Puppet, match_options, reckless
from tilecade.net.protocol import limits, messages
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
    assert [each.role for each in ann.client.lobby.members] == ["player", "watcher", "player"]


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


def test_a_match_needs_two_named_seats_and_starts_without_the_nameless_and_the_absent():
    net = Network()
    ann, idler, absent = net.join("Ann"), net.join(None), net.join("Cy")
    absent.link.reset(60)
    ann.client.start()
    net.settle()
    assert net.room.phase is Phase.LOBBY
    net.join("Bo", None)
    ann.client.start()
    net.settle()
    assert [seat.name for seat in idler.client.match.started.seats] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "wish",
    [
        *(Start(), Configure(match_options("hades")), AddBot("B"), RemoveBot(2)),
        *(messages.Remove(1), messages.Lock(True), messages.SetHandicap(1, 2)),
        *(messages.HandOver(2), messages.Close(), messages.Name(1, "Fool")),
        messages.SetHandling(1, messages.Handling(das=999)),
    ],
    ids=lambda wish: type(wish).__name__,
)
def test_a_request_that_is_not_one_s_own_to_make_is_ignored(wish):
    net = Network()
    ann = net.join("Ann")
    ann.client.add_bot("Bot")
    bo = net.join("Bo")
    before = ann.client.lobby
    bo.client.send(wish)
    net.settle()
    assert ann.client.lobby == bo.client.lobby == before
    assert bo.client.stage is Stage.LOBBY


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


def test_a_nameless_seat_gives_way_in_a_full_room():
    net = Network(HostOptions(start_at=2, dedicated=True))
    idler, _, bo = net.join(None), net.join("Ann"), net.join("Bo")
    assert [seat.name for seat in bo.client.match.started.seats] == ["Ann", "Bo"]
    assert idler.client.role == "waiting"


@pytest.mark.parametrize("number", [-1, 1, 9])
def test_a_room_cannot_wait_for_a_number_that_makes_no_match(number):
    with pytest.raises(ValueError, match="2 to 8 players"):
        HostOptions(start_at=number)


def test_a_host_that_only_runs_bots_does_not_hold_up_the_vote():
    net = Network(HostOptions(host_token=HOST_TOKEN))
    host, bo = net.join(token=HOST_TOKEN), net.join("Bo")
    host.client.send(AddBot("Bot"))
    host.client.send(Start())
    bo.keys = reckless
    net.until(lambda: bo.ended)
    bo.client.vote(True)
    net.settle()
    assert net.room.phase is Phase.MATCH


@pytest.mark.parametrize(
    ("mishap", "seconds"),
    [
        (lambda machine: machine.client.leave(), 0),
        (lambda machine: machine.link.reset(60), 10),
        (lambda machine: machine.link.cut(), 10),
    ],
    ids=["quits", "is killed", "goes silent"],
)
def test_seats_in_the_lobby_are_freed(mishap, seconds):
    net = Network()
    ann, pair = net.join("Ann"), net.join("Bo", "Cy")
    mishap(pair)
    assert net.until(lambda: names(ann) == ["Ann"]) == pytest.approx(seconds, abs=0.2)


def test_a_seat_in_the_lobby_is_marked_and_kept_through_a_short_break():
    net = Network()
    ann, bo = net.join("Ann"), net.join(None)
    bo.link.reset(2)
    bo.client.name_seat(bo.client.own_seats[0].id, "Bo")
    net.settle()
    assert [seat.offline for seat in ann.client.lobby.seats] == [False, True]
    net.advance(4)
    assert [(seat.name, seat.offline) for seat in ann.client.lobby.seats][1] == ("Bo", False)


def test_a_program_that_is_killed_and_started_again_gets_its_name_at_once():
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    bo.link.reset(60)
    assert net.join("Bo").client.refused_names
    net.join("Bo", address=bo.link.address)
    assert names(ann) == ["Ann", "", "Bo"]


def test_a_member_sits_out_watches_and_plays_again():
    net = Network()
    ann, pair = net.join("Ann"), net.join("Bo", "Cy")
    for change, role, ring in [
        (pair.client.sit_out, "sitting_out", ["Ann"]),
        (pair.client.take_seat, "player", ["Ann", "Bo", "Cy"]),
        (pair.client.watch, "watcher", ["Ann"]),
        (pair.client.take_seat, "player", ["Ann", ""]),
    ]:
        change()
        net.settle()
        seen = ann.client.attendee(pair.client.member)
        assert (seen.role, seen.name, names(ann)) == (role, "Bo", ring)


def test_options_handicaps_and_handling_reach_the_match():
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    options, handling = match_options("hades", first_to=3), messages.Handling(das=50)
    (seat,) = bo.client.own_seats
    bo.client.set_handling(seat.id, handling)
    net.settle()
    ann.client.configure(options)
    ann.client.set_handicap(seat.id, -2)
    ann.client.start()
    net.settle()
    started = bo.client.match.started
    assert (started.options, started.seats[1].handicap, started.seats[1].handling) == (
        options,
        -2,
        handling,
    )


def test_damaged_rules_never_reach_the_others():
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    ann.client.configure(match_options(definition="{"))
    net.settle()
    assert "damaged" in ann.client.farewell
    assert bo.client.lobby.options == match_options()


def test_a_flood_of_changes_is_one_message_to_the_others():
    net = Network()
    ann, other = net.join("Ann"), Puppet(net, messages.Hello())
    before = len(other.heard(messages.Lobby))
    for number in range(limits.REQUEST_BURST // 2):
        ann.client.name_seat(ann.client.own_seats[0].id, str(number))
    net.settle()
    assert len(other.heard(messages.Lobby)) == before + 1
