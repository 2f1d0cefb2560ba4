"""What the player is shown of rules with grades, surges, spins by any piece and fixed handling."""

import pytest

from tests.support.player import Player
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DOWN
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import S_PIECE
from tilecade.blocks.engine.rotation import FULL_SPIN, MINI_SPIN
from tilecade.blocks.engine.scoring import Lock
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.play.blocks.feedback import Feedback
from tilecade.play.blocks.meters import meters_of
from tilecade.play.blocks.scene import field_view
from tilecade.store.settings.file import Settings
from tilecade.ui.views.blocks import Meter


def game_of(name, level=0):
    return Game(RULE_SETS.built_in(name), 1, level=level)


def test_spins_chains_and_surges_are_called_out_and_metered():
    game, feedback = game_of("league"), Feedback()

    def clear(spin):
        lock = Lock(((0, 0, S_PIECE),), [0], spin, False)
        game.tally.combo = -1
        game.tally.count(game.rules, lock, 1)
        feedback.note(events.Event(events.LOCKED, lock=lock), game)
        return [callout.text for callout in feedback.callouts()], *meters_of(game)

    assert clear(MINI_SPIN) == (["MINI S-SPIN", "SINGLE"], Meter("Chain", "0", 0, "4"))
    assert clear(FULL_SPIN) == (["CHAIN 1", "S-SPIN", "SINGLE"], Meter("Chain", "1", 0.25, "4"))
    assert [clear(MINI_SPIN) for _ in range(3)][-1][1] == Meter("Surge", "4", 1, charged=True)
    sent = game.tally.attack
    assert clear(0) == (["SURGE 4"], Meter("Chain", "0", 0, "4"))
    assert game.tally.attack == sent + 4


@pytest.mark.parametrize(("level", "stop"), [(0, "100"), (299, "300"), (900, "999"), (999, "999")])
def test_master_shows_its_grade_and_the_sections_stop(level, stop):
    grade, section = meters_of(game_of("master", level))
    assert (grade.value, section.value, section.limit) == ("9", str(level), stop)


def test_only_retro_changes_its_colours_with_the_level():
    def looks(name):
        return {field_view(game_of(name, level), Settings.load()).look for level in (1, 2, 3)}

    assert [len(looks(name)) for name in ("retro", "modern", "master")] == [3, 1, 1]


@pytest.mark.parametrize(("rules", "is_fixed"), [("retro", True), ("league", False)])
def test_the_handling_page_says_what_the_rules_fix(rules, is_fixed):
    player = Player()
    player.choose("Blocks")
    player.set("Rules", rules)
    player.choose("Start")
    player.tap("escape")
    player.choose("Settings", "Handling")
    assert ("rules have their own DAS, ARR, soft drop" in player.words) == is_fixed
    assert ("From the next game" in player.words) != is_fixed


@pytest.mark.parametrize("rules", RULE_SETS.built_in_paths)
def test_taps_of_down_lower_a_piece_as_in_a_terminal_with_no_releases(rules):
    player = Player()
    player.choose("Blocks")
    player.set("Rules", rules)
    player.choose("Start")
    player.until(lambda: player.view.game.boards[0].piece)
    [game] = player.app.screen.recording.match.games
    if DOWN in game.rules.actions:
        start = game.piece.y
        player.tap(*["down"] * 3)
        assert game.piece.y == start - 3
    else:
        assert "Down" not in [hint.key for hint in player.view.hints]
