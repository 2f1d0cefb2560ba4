import subprocess
import sys
from pathlib import Path

from tests.support.chips import level_from_picture
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.model.pack import Pack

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


def add_pack(folder, *pictures):
    levels = [
        level_from_picture(picture, number=number, title=f"Room {number}", password=f"PAS{number}")
        for number, picture in enumerate(pictures, 1)
    ]
    path = folder / "rooms.dat"
    path.write_bytes(encode_dat(Pack(levels=tuple(levels))))
    subprocess.run([TILECADE, "chips", "add", path], check=True)


def open_the_pack(tmux):
    tmux.wait_for_text("▸ Blocks")
    tmux.press("Down", "Enter")
    tmux.wait_for_text("Add a pack")
    click(tmux, "rooms")
    tmux.wait_for_text("▸ Play")


def click(tmux, text):
    lines = enumerate(tmux.screen().splitlines(), 1)
    x, y = min((line.index(text) + 1, y) for y, line in lines if text in line)
    tmux.type(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")


def test_real_keys_win_a_level_go_on_to_the_next_and_find_the_progress_after_a_restart(tmp_path):
    add_pack(tmp_path, "@$SX", "@..X", "@X")
    with Tmux("sh", "-c", '"$0" --ui terminal; echo "left with $?"; cat', TILECADE) as tmux:
        open_the_pack(tmux)
        tmux.wait_for_text("0 of 3 won")
        tmux.press("Enter")
        tmux.wait_for_text("Move to start")
        tmux.press("Right", "Right", "Right")
        tmux.wait_for_text("▸ Next level")
        tmux.press("Enter")
        tmux.wait_for_text("Room 2")
        tmux.press("C-c")
        tmux.wait_for_text("left with 0")
        assert tmux.state("mouse_any_flag") == "0"
    with Tmux(TILECADE, "--ui", "terminal") as tmux:
        open_the_pack(tmux)
        tmux.wait_for_text("1 of 3 won")
        tmux.press("Enter")
        tmux.wait_for_text("Room 2")
        tmux.wait_for_text("Move to start")
        click(tmux, "EXIT")
        tmux.wait_for_text("Level complete")
