"""Seconds and scores, where a pack's own rules change the time limit."""

from tests.play.chips.test_screens import browsing, steps
from tests.support.own_things import own_level
from tilecade import chips
from tilecade.play.chips.pack_level import open_level

HOURGLASS = "[tile.hourglass]\nrules = ['enter: time +10, become floor']"


def test_the_clock_the_win_and_the_total_count_the_seconds_gained():
    level = own_level(HOURGLASS, "@1X", {"1": "hourglass"}, "time = 100")
    pack = chips.Pack(levels=(level,), name="Trial")
    player = browsing(pack, chips.Ruleset.MS)  # as when it was last played without definitions
    open_level(player.playthrough, 0)
    steps(player, "right")
    assert player.view.game.status.seconds == 110
    steps(player, "right")
    player.until(lambda: player.title)
    assert ("Score", str(500 + 10 * 110)) in player.rows
    assert browsing(pack).playthrough.total_score() == 500 + 10 * 110


def test_the_total_counts_a_slower_win_that_has_more_seconds_left():
    level = own_level(HOURGLASS, "1@X", {"1": "hourglass"}, "time = 100")
    pack = chips.Pack(levels=(level,), name="Trial")
    for moves, left in ((["right"], 100), (["left", "right", "right"], 110), (["right"], 110)):
        player = browsing(pack, chips.Ruleset.LYNX)
        open_level(player.playthrough, 0)
        steps(player, *moves)
        player.until(lambda player=player: player.title)
        assert player.playthrough.total_score() == 500 + 10 * left
