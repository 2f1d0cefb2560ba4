import pytest

from tests.support.party import column, replays, table
from tests.support.player import Player
from tilecade.blocks.formats import replay_file
from tilecade.net.protocol.announcements import FoundGame
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.start import JoinMenu


def test_from_the_menus_through_a_taken_name_a_match_and_a_rematch_to_a_no(party):
    ana = party.host()
    assert "192.0.2.1:7432" in ana.words
    ben = party.guest(" ANA")
    assert "ANA is taken" in ben.words
    party.name(ben, "Ben")
    assert ("2", "Ben", "0", "-", "") in ana.rows

    ana.choose("Start")
    party.run(10)
    assert [board.name for board in ben.view.game.boards] == ["Ben", "Ana"]
    party.lose(ben)
    assert ana.title == ben.title == "Ana wins"
    assert {"#", "Attack", "APM", "PPS", "VS", "Wins"} < table(ana)["Ben"].keys()
    assert replays(ana) == replays(ben) and len(replays(ana)) == 1

    for player in (ana, ben):
        player.choose("Rematch")
    party.run(10)
    party.lose(ana)
    party.choose(ana, "Rematch")
    assert "Waiting for Ben" in ana.words
    assert column(ben, "Again") == {"Ana": "yes", "Ben": "..."}
    party.choose(ben, "Lobby")
    assert ana.title == ben.title == "Lobby"
    assert column(ana, "Wins") == column(ben, "Wins") == {"Ana": "1", "Ben": "1"}


def test_bots_fill_the_ring_and_a_latecomer_watches(party):
    ana = party.host()
    ana.choose(*["Add a bot"] * 7)
    party.run(10)
    ana.choose("Start")
    party.run(200)
    late = party.guest("Cy")
    party.run(60)
    assert late.view.game.caption.startswith("Watching: you")
    assert (len(ana.view.game.boards), len(ana.view.game.others)) == (1, 7)
    assert (len(late.view.game.boards), len(late.view.game.others)) == (0, 8)
    assert any(any(board.rows[0]) for board in late.view.game.others)


def test_when_the_host_goes_the_guest_is_told_and_keeps_the_replay(party):
    ana, ben = party.host(), party.guest("Ben")
    ana.choose("Start")
    party.run(120)
    ben.tap("space")
    party.run(10)
    ana.app.quit()
    party.players.remove(ana)
    party.until(lambda: ben.title)
    assert "host" in ben.words and "The replay is kept." in ben.words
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
    assert ben.title == cy.title != "Network game"
    if in_match:
        assert [board.name for board in ana.view.game.boards] == ["Ben", "Cy"]
    else:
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
