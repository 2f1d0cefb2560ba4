import subprocess
import sys
from pathlib import Path

from tests.support.tmux import Tmux
from tests.support.waiting import wait_for

TILECADE = str(Path(sys.executable).with_name("tilecade"))


def test_real_keys_play_from_the_menu_to_a_stored_high_score_at_80_by_24():
    with Tmux("sh", "-c", '"$0" --ui terminal; echo "left with $?"; cat', TILECADE) as tmux:
        tmux.wait_for_text("▸ Blocks")
        tmux.press("Enter")
        tmux.wait_for_text("▸ Start")
        tmux.press("Enter")
        tmux.wait_for_text("NEXT")
        tmux.press("Escape")
        tmux.wait_for_text("Paused")
        tmux.press("Enter")

        def drop_until_asked_for_a_name():
            tmux.press("Space")
            return "Name" in tmux.screen()

        wait_for(drop_until_asked_for_a_name, tmux.screen)
        tmux.type("Zoë 日本x")
        tmux.press("BSpace", "Enter")
        tmux.wait_for_text("Place 1 in the high scores.")
        tmux.press("C-c")
        tmux.wait_for_text("left with 0")
        assert (tmux.state("alternate_on"), tmux.state("cursor_flag")) == ("0", "1")
    scores = subprocess.check_output([TILECADE, "blocks", "scores"], encoding="utf-8")
    assert "Zoë 日本 " in scores
