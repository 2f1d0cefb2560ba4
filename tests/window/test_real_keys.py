"""The whole program in a real window, steered by a real keyboard and mouse."""

import contextlib
import json
import subprocess
import sys

import pytest

from tests.support import xvfb
from tests.support.chips import level_from_picture
from tests.support.waiting import wait_for
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.model.pack import Pack

KEYCODE_OF_US_A = 38  # which moves left
# The program as shipped, which also says what each picture was of.
WATCHED = """
import json
from tilecade.cli import main
from tilecade.window.face import Window

def draw(self, view, draw=Window.draw):
    draw(self, view)
    page, board = view.page, getattr(view.game, "boards", [None])[0]
    status = getattr(view.game, "status", None)
    print(json.dumps({
        "title": page and page.title,
        "row": page and page.selected is not None and page.rows[page.selected].cells,
        "level": status and status.number,
        "chips": status and status.chips,
        "typed": "".join(typed),
        "falling": bool(board and board.piece),
        "left": min(x for x, _, _ in board.piece) if board and board.piece else None,
    }), flush=True)

def poll(self, poll=Window.poll):
    events = poll(self)
    typed.extend(event.text for event in events if hasattr(event, "text"))
    return events

typed = []
Window.draw, Window.poll = draw, poll
main()
"""


@pytest.fixture
def desktop(home):
    with xvfb.desktop(800, 600) as opened:
        yield opened


@pytest.fixture
def start(desktop, tmp_path):
    """Start the program, and return a function that waits until it shows something."""
    log = tmp_path / "pictures"

    def shown():
        whole_lines = log.read_text().split("\n")[:-1]
        return json.loads(whole_lines[-1]) if whole_lines else {}

    def see(**wanted):
        wait_for(lambda: all(shown().get(k) == v for k, v in wanted.items()), wanted)
        return shown()

    def started(*arguments):
        command = (sys.executable, "-c", WATCHED, "--ui", "window", *arguments)
        stack.close()  # a second start is a restart
        stack.enter_context(desktop.started(*command, stdout=stack.enter_context(log.open("w"))))
        wait_for(shown, "the first picture")
        desktop.focus()
        return see

    with contextlib.ExitStack() as stack:
        yield started


def test_a_game_from_the_menu_ends_in_a_stored_high_score(desktop, start):
    see = start()
    desktop.press("Return")
    see(title="Blocks")
    desktop.press("Return")
    see(falling=True)
    desktop.press(*["space"] * 24)
    see(title="High score")
    desktop.xdotool("type", "Ada L")
    see(row=["Name", "Ada L"])
    desktop.press("Return")
    see(title="Game over")
    command = [sys.executable, "-c", "from tilecade.cli import main; main()", "blocks", "scores"]

    def scores():
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert "modern marathon" in wait_for(lambda: "Ada L" in (s := scores()) and s, "the score")


def test_a_won_level_leads_to_the_next_and_is_still_won_after_a_restart(desktop, start, tmp_path):
    levels = tuple(
        level_from_picture(picture, number=number, chips_needed=1)
        for number, picture in enumerate(("@$SX", "XS$@"), 1)
    )
    (path := tmp_path / "Tiny.dat").write_bytes(encode_dat(Pack(levels=levels)))
    subprocess.run([sys.executable, "-m", "tilecade", "chips", "add", path], check=True)

    def open_pack(wins):
        see = start()
        desktop.press("Down", "Return")
        see(title="Chips")
        desktop.press("Down", "Down")
        see(row=["Tiny", "2", str(wins), "0"])
        desktop.press("Return")
        see(title="Tiny", row=["Play", f"level {wins + 1}"])
        return see

    see = open_pack(wins=0)
    desktop.press("Return")
    see(level=1, chips=1)
    desktop.xdotool("keydown", "Right")
    see(title="Level complete", row=["Next level"], chips=0)
    desktop.xdotool("keyup", "Right")
    desktop.press("Return")
    see(title=None, level=2, chips=1)
    open_pack(wins=1)


def test_an_azerty_keyboard_binds_by_position_and_types_only_into_a_field(desktop, start):
    desktop.run("setxkbmap", "fr")
    see = start("blocks", "play")
    left = see(falling=True)["left"]
    desktop.press(KEYCODE_OF_US_A)
    see(left=left - 1, typed="")
    desktop.press(*["space"] * 24)
    see(title="High score")
    desktop.press(KEYCODE_OF_US_A)
    see(row=["Name", "q"])


def test_a_held_key_slides_the_piece_and_losing_focus_pauses(desktop, start):
    see = start("blocks", "play", "--seed", "1")
    see(title=None, falling=True)
    desktop.xdotool("keydown", "Left")
    see(left=0)
    desktop.take_focus_away()
    see(title="Paused")


def test_the_mouse_selects_and_chooses(desktop, start):
    see = start()
    desktop.xdotool("mousemove", "--window", desktop.focus(), 320, 212)
    see(row=["Settings"])
    desktop.xdotool("click", 1)
    see(title="Settings")
    desktop.xdotool("click", 3)
    see(title="tilecade")
