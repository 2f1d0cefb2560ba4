import sys
import time
from urllib.parse import quote

import pytest

from tests.support.blocks import HADES, MODERN, PRACTICE, SPRINT, VERSUS
from tests.support.player import Player
from tests.support.waiting import wait_for
from tilecade.blocks import FumenPage, Game, encode_fumen
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES
from tilecade.blocks.match.position import Position
from tilecade.blocks.tbp.programs import Program
from tilecade.net.bots.opponents import BotSeat
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import Series
from tilecade.ui.events import Text

WELL = "GGGGGGGGG.\n" * 4


def playing(mode=PRACTICE, rules=MODERN, **more):
    series = Series(rules, mode, rules.first_level, 1, **more)
    player = Player(lambda app: GameScreen(app, series), start_program=Program)
    player.wait(COUNTDOWN_FRAMES)
    return player


def board(player):
    return player.view.game.boards[0]


def test_the_hint_says_to_hold_and_stays_put_once_that_is_done():
    player = playing(position=Position(WELL, "SZSZSZ", "I"))
    player.tap("h")
    player.until(lambda: board(player).hint, frames=120)
    hint = board(player).hint
    assert sorted(cell[:2] for cell in hint) == [(9, y) for y in range(4)]
    assert [callout.text for callout in board(player).callouts] == ["HOLD FIRST"]
    player.tap("c")
    assert (board(player).hint, board(player).callouts) == (hint, ())
    player.tap("h")
    assert not board(player).hint


def test_the_hint_goes_when_the_game_ends():
    player = playing()
    player.tap("h")
    player.until(lambda: board(player).hint, frames=120)
    player.tap("escape")
    player.choose("End the game")
    assert not board(player).hint


@pytest.mark.parametrize(
    ("mode", "rules", "shown"), [(SPRINT, MODERN, False), (PRACTICE, HADES, True)]
)
def test_only_practice_has_hints(mode, rules, shown):
    player = playing(mode, rules)
    player.tap("h")
    player.wait(120)
    assert bool(board(player).hint) is shown


def test_a_fumen_is_loaded_after_a_slip_is_mended_and_is_copied_back():
    fumen, player = Game(board=WELL, queue="TIOSZJ", hold="L").fumen(), playing()
    player.tap("escape")
    player.choose("Load a fumen")
    player.type(fumen + "!")
    player.tap("enter")
    assert "cannot have '!'" in player.view.notice
    player.tap("backspace", "enter")
    player.wait(COUNTDOWN_FRAMES)
    player.tap("escape")
    player.choose("Copy as a fumen")
    assert player.view.page.copied == fumen
    assert fumen in player.words.replace(" ", "")
    player.tap("escape")
    player.choose("Start from an empty field")
    assert not any(map(any, board(player).rows))


def test_faults_show_live_go_with_undo_and_are_in_the_results():
    player = playing()
    player.tap("space", "left", "right", "space")
    assert board(player).stats[-2:] == (("Faults", "1"), ("Finesse", "50%"))
    player.tap("u", "escape")
    player.choose("End the game")
    assert {("Faults", "0"), ("Finesse", "100%")} <= set(player.rows)


def test_the_results_say_why_a_program_forfeited():
    player = playing(VERSUS, bot=BotSeat((sys.executable, "-c", "print('hello')")))
    wait_for(lambda: player.wait(1) or player.title)
    assert "The bot forfeits: it" in player.words


def test_a_program_plays_under_the_name_that_it_sends(tmp_path):
    command = (sys.executable, "-m", "tilecade", "blocks", "tbp", "--strength", "2")
    player = playing(VERSUS, bot=BotSeat(command, log=tmp_path / "log"))
    wait_for(
        lambda: (
            time.sleep(0.02)
            or player.wait(1)
            or player.app.view().game.boards[1].name == "tilecade 2"
        )
    )
    player.app.screen.close()
    assert (tmp_path / "log").read_text().startswith('< {"type":"info"')


def test_a_long_percent_encoded_link_is_pasted_whole():
    pages = [FumenPage(WELL.strip(), comment=f"{number:~>1300}") for number in range(20)]
    player = playing()
    player.tap("escape")
    player.choose("Load a fumen")
    player.app.handle(Text(f"https://example.org/?d={quote(encode_fumen(pages), safe='')}#en"))
    player.tap("enter")
    assert player.app.screen.recording.match.setup.position == Position(WELL.strip())
