import pytest

from tests.support.evenings import EVENTS, RULES, simulate
from tilecade.net.protocol import limits
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.protocol.room import Room
from tilecade.net.protocol.series import Series


def check_that_much_happened(counts):
    evenings = counts["evenings"]
    assert all(counts[kind] for kind in (*EVENTS, *RULES, "versus", "sprint", "dig", "series won"))
    assert counts["attacks"] >= evenings
    assert counts["redials"] >= evenings
    assert counts["results"] >= 6 * evenings
    assert counts["lobbies compared"] >= evenings
    assert counts["boards compared"] >= 20 * evenings


def test_no_machines_disagree_and_no_room_sticks_in_forty_evenings():
    check_that_much_happened(simulate(range(40)))


@pytest.mark.corpus
@pytest.mark.parametrize("first", range(100, 500, 100))
def test_no_machines_disagree_and_no_room_sticks_in_a_hundred_more(first):
    check_that_much_happened(simulate(range(first, first + 100)))


def test_the_simulation_sees_a_board_that_takes_an_attack_twice(monkeypatch):
    take = RemoteMatch.take

    def take_twice(match, relay, now):
        take(match, relay, now)
        for attack in relay.attacks:
            if attack.target in match.own_places:
                match.shown.games[attack.target].receive(attack.rows)

    monkeypatch.setattr(RemoteMatch, "take", take_twice)
    with pytest.raises(AssertionError, match="differs at"):
        simulate(range(200))


def test_the_simulation_sees_a_change_that_is_not_told(monkeypatch):
    obey = Room._obey

    def obey_quietly(room, leader, order, now):
        obey(room, leader, order, now)
        room._has_changed = False

    monkeypatch.setattr(Room, "_obey", obey_quietly)
    with pytest.raises(AssertionError, match="lobbies differ"):
        simulate(range(200))


def test_the_simulation_sees_wins_that_are_lost(monkeypatch):
    monkeypatch.setattr(Series, "count_win", lambda *_: None)
    with pytest.raises(AssertionError, match="wins differ"):
        simulate(range(200))


def test_the_simulation_sees_an_idle_leader_who_is_never_replaced(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_LEADER_SECONDS", 1e9)
    monkeypatch.setattr(limits, "NAMELESS_LEADER_SECONDS", 1e9)
    monkeypatch.setitem(EVENTS, "doze", 0)
    for event in ("leave", "die", "hand_over"):
        monkeypatch.setitem(EVENTS, event, 0)
    with pytest.raises(AssertionError, match="stuck"):
        simulate(range(200))
