import pytest

from tests.support.party import column, is_playing, replays, table
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import QUICK_STRENGTH
from tilecade.blocks.formats import replay_file
from tilecade.ui.events import Quit


def names(boards):
    return [board.name for board in boards]


def started(party, *guests, **chosen):
    players = [party.host(), *map(party.guest, guests)]
    party.choose(players[0], "Options")
    for label, value in chosen.items():
        players[0].set(label.replace("_", " "), value)
    party.choose(players[0], "Done", "Start")
    party.run(120)
    return players


def test_a_host_who_gives_up_keeps_hosting_and_watches_the_live_boards(party):
    ana, ben, cy, di = started(party, "Ben", "Cy", "Di")
    ana.tap("escape")
    party.choose(ana, "Give up")
    party.run(120)
    assert (ana.view.game.boards, names(ana.view.game.others)) == ((), ["Ben", "Cy", "Di"])
    assert [board.target for board in ana.view.game.others] == ["Cy", "Di", "Ben"]
    assert names(ben.view.game.others) == ["Cy", "Di", "Ana"]
    party.top_out(cy)
    party.run(120)
    assert names(ana.view.game.boards) == names(cy.view.game.boards) == ["Ben", "Di"]
    party.lose(di)
    assert column(ana, "#") == {"Ben": "1", "Di": "2", "Cy": "3", "Ana": "4"}


def test_the_leader_ends_a_match_that_only_bots_still_play(party):
    ana = party.host()
    party.choose(ana, "Add a bot", "Add a bot", "Start")
    ana.tap("escape")
    assert "End the match" not in ana.words
    ana.tap("escape")
    party.top_out(ana)
    assert "Only bots" in ana.view.game.caption
    ana.tap("escape")
    party.choose(ana, "End the match")
    party.run(120)
    assert column(ana, "#")["Ana"] == "3"


def test_a_player_whose_link_is_down_is_marked_until_it_is_back(party):
    ana, ben = started(party, "Ben")
    party.players.remove(ben)
    party.run(5 * 60)
    assert [board.banner for board in ana.view.game.boards] == ["", "NO LINK"]
    party.players.append(ben)
    party.run(60)
    assert [board.banner for board in ana.view.game.boards] == ["", ""]


def test_sudden_death_is_announced(party):
    ana, _ = started(party, "Ben", Sudden_death="after 0:30")
    party.until(lambda: "Sudden death" in ana.view.game.caption)
    assert [each.text for each in ana.view.game.boards[0].callouts] == ["SUDDEN DEATH"]
    assert ana.ears.heard[-1] == "blocks.warning"


def test_a_race_shows_progress_and_times(party):
    ana = party.host()
    party.choose(ana, "Add a bot", "Options")
    ana.set("Game", "sprint race")
    ana.set("Length", "10 rows")
    party.choose(ana, "Done", "Start")
    party.top_out(ana)
    party.until(lambda: 0 < ana.view.game.boards[1].progress < 1)
    party.until(lambda: ana.title)
    assert [board.progress for board in ana.view.game.boards] == [0, 1]
    times = column(ana, "Time")
    assert times["Ana"] == "10 to go" and times["Bot A (3)"].startswith("0:")


def test_a_racer_who_has_finished_watches_the_rest(party):
    ana, _, _ = started(party, "Ben", "Cy", Game="dig race", Length="5 rows")
    ana.app.screen._bot_players[0] = BotPlayer(QUICK_STRENGTH, 1)  # plays for her
    party.until(lambda: not ana.view.game.boards)
    shown = [(board.name, board.banner) for board in ana.view.game.others]
    assert shown == [("Ana", "COMPLETE"), ("Ben", ""), ("Cy", "")]


def test_a_series_is_won_and_whoever_comes_during_the_vote_plays_next(party):
    ana, ben = started(party, "Ben", Series="first to 2")
    party.lose(ben)
    cy = party.guest("Cy")
    party.run(120)
    assert cy.title == "Ana wins" and "a seat in the next match" in cy.words
    for player in (cy, ana, ben):
        if "Rematch" in player.words:
            party.choose(player, "Rematch")
    assert is_playing(cy)
    party.lose(ben, cy)
    assert {player.title for player in party.players} == {"Ana wins the series"}
    assert column(cy, "Wins") == {"Ana": "2", "Ben": "0", "Cy": "0"}


def test_the_vote_counts_down_and_the_leader_need_not_wait(party):
    ana, ben, cy = started(party, "Ben", "Cy")
    party.lose(ben, cy)
    for player in (ana, ben):
        party.choose(player, "Rematch")
    assert "Waiting for Cy" in ana.words and " s left" in cy.words
    party.choose(ana, "End the vote")
    assert names(ana.view.game.boards) == ["Ana", "Ben"] and not is_playing(cy)


@pytest.mark.parametrize("quits", [False, True])
def test_closing_warns_first_and_all_get_the_results_and_the_replay(party, quits):
    ana, ben = started(party, "Ben")
    ben.tap("space")
    for answer in ("Keep it open", "Close it"):
        if quits:
            ana.app.handle(Quit())
        else:
            ana.title or ana.tap("escape")
            ana.choose("Close the room")
        assert ana.title == "Close the room?" and "1 guest" in ana.words
        party.choose(ana, answer)
        assert is_playing(ben) == (answer == "Keep it open")
    party.run(120)
    assert ana.app.running != quits
    assert (
        ben.title == "No winner" and "closed" in ben.words and table(ben).keys() == {"Ana", "Ben"}
    )
    assert replays(ana) == replays(ben)
    replay = replay_file.decode(replays(ben)[0])
    assert replay.audit() == (replay.results, [])
    ben.choose("Leave")
    assert ben.title == "Join"


def test_a_host_quits_at_once_if_alone_or_told_twice(party):
    alone = party.host()
    alone.app.handle(Quit())
    ana, _ = party.host(), party.guest("Ben")
    ana.app.handle(Quit())
    assert ana.app.running and not alone.app.running
    ana.app.handle(Quit())
    assert not ana.app.running
