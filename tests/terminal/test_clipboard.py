import os
import sys

from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.blocks import Game


def test_a_copied_position_reaches_the_clipboard_and_can_be_selected():
    fumen = Game(board="LL.GGZZ.SS\nOOGJJTTGG.\n" * 2, queue="TIOSZJ", hold="L").fumen()
    command = ("env", f"TILECADE_HOME={os.environ['TILECADE_HOME']}", sys.executable, "-m")
    with Tmux(*command, "tilecade", "blocks", "play", "--ui", "terminal", "--fumen", fumen) as tmux:
        tmux.run("set", "-g", "set-clipboard", "on")
        tmux.wait_for_text("FAULTS")
        wait_for(lambda: "0:00.00" not in tmux.screen())
        tmux.press("p")
        tmux.choose("Copy as a fumen")
        assert wait_for(lambda: tmux.run("show-buffer", check=False)) == fumen
        assert fumen in "".join(tmux.screen().split())
        wait_for(lambda: tmux.state("mouse_any_flag") == "0")
        tmux.press("Enter")
        wait_for(lambda: tmux.state("mouse_any_flag") == "1")
