import pytest

from tests.support.platform import Lan, memory_platform
from tests.support.player import Player
from tilecade.blocks.formats import replay_file
from tilecade.net.protocol.announcements import FoundGame
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.start import JoinMenu
from tilecade.store.database.games import Games


class Party:
    """Several machines, each with a profile of its own, on one clock."""

    def __init__(self, monkeypatch, folder):
        self.lan, self._monkeypatch, self._folder = Lan(), monkeypatch, folder
        self.players = []

    def machine(self, *menus):
        self._monkeypatch.setenv("TILECADE_HOME", str(self._folder / str(len(self.players))))
        self.players.append(player := Player(platform=memory_platform(self.lan)))
        player.choose("Blocks", *menus)
        return player

    def host(self, name="Ana"):
        player = self.machine("Host", "Open the game")
        self.lan.found = [FoundGame("Ana's game", "ws://test", "modern", 1, False, False)]
        self.name(player, name)
        return player

    def guest(self, name=None):
        player = self.machine("Join", "Ana's game")
        self.name(player, name) if name else self.run(10)
        return player

    def name(self, player, name):
        self.until(lambda: player.title.endswith("name"))
        player.type(name)
        player.tap("enter")
        self.run(10)

    def run(self, frames):
        for _ in range(frames):
            self.lan.network.advance(1 / 60)
            for player in self.players:
                player.wait(1)

    def until(self, condition, player=None, key=None):
        for _ in range(600):
            if condition():
                return
            if player:
                player.hold(key)
                player.release(key)
            self.run(3)
        raise AssertionError([each.view.page for each in self.players])

    def lose(self, player):
        self.until(lambda: player.view.game.boards[0].lost, player, "space")
        self.until(lambda: all(each.title for each in self.players))


@pytest.fixture
def party(monkeypatch, tmp_path):
    return Party(monkeypatch, tmp_path)


def replays(player):
    games = Games(player.app.database)
    return [games.replay(game.id) for game in games.recent()]


def test_from_the_menus_through_a_taken_name_a_match_and_a_rematch_to_a_no(party):
    ana = party.host()
    assert "192.0.2.1:7432" in ana.words
    ben = party.guest(" ANA")
    assert "ANA is taken" in ben.words
    party.name(ben, "Ben")
    assert ("2", "Ben", "Ana", "Ana", "") in ana.rows

    ana.choose("Start")
    party.run(10)
    assert [board.name for board in ben.view.game.boards] == ["Ben", "Ana"]
    party.lose(ben)
    assert ana.title == ben.title == "Ana wins" and "Ben lost." in ana.words
    assert replays(ana) == replays(ben) and len(replays(ana)) == 1

    for player in (ana, ben):
        player.choose("Rematch")
    party.run(10)
    party.lose(ana)
    ben.choose("Leave")
    party.run(10)
    assert ben.title == "Join" and ana.title == "Ben wins" and "Rematch" not in ana.words


def test_bots_fill_the_ring_and_a_latecomer_watches(party):
    ana = party.host()
    ana.choose(*["Add a bot"] * 7)
    party.run(10)
    ana.choose("Start")
    party.run(200)
    late = party.guest()
    assert "under way" in late.words
    late.choose("Watch")
    party.run(60)
    assert (len(ana.view.game.boards), len(ana.view.game.others)) == (1, 7)
    assert (len(late.view.game.boards), len(late.view.game.others)) == (0, 8)
    assert any(any(board.rows[0]) for board in late.view.game.others)


def test_when_the_host_goes_the_guest_is_told_and_keeps_the_replay(party):
    ana, ben = party.host(), party.guest("Ben")
    ana.choose("Start")
    party.run(120)
    ben.tap("space")
    ana.app.quit()
    party.players.remove(ana)
    party.until(lambda: ben.title == "Join")
    assert "host" in ben.view.notice
    replay = replay_file.decode(replays(ben)[0])
    assert replay.results[1].pieces == 1 and replay.audit() == (replay.results, [])


@pytest.mark.parametrize("in_match", [False, True])
def test_a_host_that_stands_still_past_the_grace_keeps_the_room_open(party, in_match):
    """As it does on Windows, while its title bar is held."""
    ana, ben, cy = party.host(), party.guest("Ben"), party.guest("Cy")
    if in_match:
        ana.choose("Start")
    party.run(10)
    party.players.remove(ana)
    party.run(11 * 60)
    party.players.append(ana)
    party.run(30)
    assert ben.title == cy.title != "Join"
    if in_match:
        ana.choose("Watch")
        party.run(30)
        assert len(ana.view.game.others) == 3
    else:
        party.name(ana, "Ana")
        assert ana.title == ben.title and "Start" in ana.words


def test_a_match_left_in_its_countdown_is_not_recorded(party, tmp_path):
    ana, ben = party.host(), party.machine()
    ben.app.push(JoinMenu(ben.app, JoinOptions(record_to=tmp_path / "best.json")))
    ben.choose("Ana's game")
    party.name(ben, "Ben")
    ana.choose("Start")
    party.run(10)
    assert ben.view.game.boards[0].banner
    ben.app.quit()
    assert not (tmp_path / "best.json").exists()


def test_a_locked_game_asks_for_its_password_and_hides_it(party):
    ana = party.machine("Host", "Password")
    ana.type("sesame")
    assert "sesame" not in ana.words
    ana.tap("enter")
    ana.choose("Open the game")
    party.lan.found = [FoundGame("Ana's game", "ws://test", "modern", 1, True, False)]
    ben = party.guest()
    ben.choose("Enter the password")
    ben.type("sesame")
    ben.tap("enter")
    party.name(ben, "Ben")
    assert ben.title == "Lobby"


def test_a_bot_is_the_opponent_in_a_local_game():
    player = Player()
    player.choose("Blocks")
    player.set("Mode", "versus")
    player.set("Against", "bot, strength 3")
    player.choose("Start")
    player.wait(400)
    assert any(player.view.game.boards[1].rows[0])
    player.until(lambda: player.title, "space")
    assert player.title == "Bot (3) wins" and "blocks.lose" in player.ears.heard
