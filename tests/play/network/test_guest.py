"""A guest in a browser's tab, which sleeps and is loaded again."""

from dataclasses import replace

import pytest

from tests.support.party import Party, column, is_playing, replays
from tests.support.platform import memory_platform
from tests.support.player import Player
from tilecade.net.protocol.room import HostOptions
from tilecade.play.network.guest import GuestMenu


class Tab:
    text = ""

    def recall(self):
        return self.text

    def remember(self, text):
        self.text = text


@pytest.fixture
def party(monkeypatch, tmp_path):
    return Party(monkeypatch, tmp_path)


def load(party, tab, room=""):
    party._monkeypatch.setenv("TILECADE_HOME", str(party._folder / "phone"))
    phone = Player(platform=replace(memory_platform(party.lan), tab=tab))
    phone.app.push(menu := GuestMenu(phone.app, tab, "ws://test", room))
    menu.come_back()
    party.players.append(phone)
    party.run(10)
    return phone


def join(party, name="Pia", room=""):
    phone = load(party, Tab(), room)
    party.choose(phone, "Play")
    party.name(phone, name)
    return phone


def reload(party, phone, seconds=0):
    party.players.remove(phone)
    phone.app.screens[2].client._link.reset()
    pass_time(party, seconds)
    return load(party, phone.app.platform.tab)


def pass_time(party, seconds):
    for _ in range(4 * seconds):
        party.lan.network.now += 0.25
        party.run(1)


def sleep(party, phone, seconds):
    party.players.remove(phone)
    pass_time(party, seconds)
    party.players.append(phone)
    party.run(20)


def test_a_phone_that_slept_comes_back_to_a_locked_room_with_its_wins(party):
    host, phone = party.host(), join(party)
    party.choose(host, "Start")
    party.lose(host)
    party.run(60)
    party.choose(host, "Lobby")
    party.choose(phone, "Lobby")
    host.app.screen.client.lock(True)
    sleep(party, phone, 15)
    assert column(phone, "Wins") == column(host, "Wins") == {"Ana": "0", "Pia": "1"}
    assert len(party.lan.network.room.members) == 2


@pytest.mark.parametrize("seconds", [1, 12])
def test_a_page_that_is_loaded_again_still_sits_out(party, seconds):
    host, phone = party.host(), join(party)
    party.choose(phone, "Sit out")
    phone = reload(party, phone, seconds)
    assert phone.title == "Lobby"
    members = host.app.screen.client.lobby.members
    assert [(each.name, each.role) for each in members[1:]] == [("Pia", "sitting_out")]


def test_a_match_goes_on_after_a_reload_and_is_kept_once(party):
    host, phone = party.host(), join(party)
    party.choose(host, "Start")
    party.run(200)
    phone.tap("space")
    phone.hold("left")
    party.run(20)
    phone = reload(party, phone, 1)
    assert is_playing(phone)
    party.lose(phone)
    phone = reload(party, phone, 1)
    party.until(lambda: phone.title == host.title == "Ana wins")
    assert replays(phone) == replays(host) != []


def test_whoever_was_away_for_long_watches_the_rest_of_the_match(party):
    host, phone = party.host(), join(party)
    party.guest("Bo")
    party.choose(host, "Start")
    sleep(party, phone, 11)
    assert not is_playing(phone)
    assert phone.view.game.caption == "Watching: you have a seat in the next match"


def test_whoever_left_or_was_removed_stays_out(party):
    host, phone = party.host(), join(party)
    phone.tap("escape")
    assert (phone.title, phone.app.platform.tab.text) == ("tilecade", "")
    party.choose(phone, "Play")
    party.name(phone, "Pia")
    party.players.remove(phone)
    client = host.app.screen.client
    client.remove(client.lobby.members[1].id)
    party.run(5)
    phone = load(party, phone.app.platform.tab)
    pass_time(party, 3)
    assert "removed you" in phone.words
    assert len(client.lobby.members) == 1


def test_the_password_is_asked_for_once_and_is_in_no_link(party):
    party.open_server(HostOptions(dedicated=True, password="sesame"))
    phone = load(party, Tab(), "the attic")
    party.choose(phone, "Play")
    party.until(lambda: phone.title == "Password")
    phone.type("sesame")
    phone.tap("enter")
    party.name(phone, "Pia")
    phone = load(party, party.players.pop().app.platform.tab)
    assert phone.title == "Room the attic"
    assert "http://test#room=the+attic" in phone.words
    assert "sesame" not in phone.words
