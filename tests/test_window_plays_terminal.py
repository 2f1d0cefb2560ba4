"""A window under Xvfb and a terminal in tmux play each other over loopback, with real keys."""

import json
import re
import sys

from tests.support import xvfb
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for

# The program as shipped, which also says what each picture was of.
WATCHED = """
import json
from tilecade.cli import main
from tilecade.window.face import Window

def draw(self, view, draw=Window.draw):
    draw(self, view)
    boards = view.game.boards if view.game else ()
    print(json.dumps({
        "title": view.page and view.page.title,
        "rows": [row.cells for row in view.page.rows] if view.page else [],
        "falling": bool(boards) and all(board.piece and not board.banner for board in boards),
        "stacked": {board.name: any(map(any, board.rows)) for board in boards},
    }), flush=True)

Window.draw = draw
main()
"""


def test_a_window_and_a_terminal_play_from_the_lobby_to_the_same_results(tmp_path):
    log = tmp_path / "pictures"

    def window():
        whole_lines = log.read_text().split("\n")[:-1]
        return json.loads(whole_lines[-1]) if whole_lines else {"rows": []}

    def see(**wanted):
        wait_for(lambda: wanted.items() <= window().items(), lambda: f"{wanted} in {window()}")

    host = ("blocks", "host", "--bind", "127.0.0.1", "--port", "0", "--name", "Ada")
    with (
        xvfb.desktop(800, 600) as desktop,
        log.open("w") as pictures,
        desktop.started(sys.executable, "-c", WATCHED, "--ui", "window", *host, stdout=pictures),
    ):
        address = wait_for(lambda: re.search(r"127\.0\.0\.1:\d+", str(window())), window)[0]
        desktop.focus()
        join = ("-m", "tilecade", "--ui", "terminal", "blocks", "join", address)
        with Tmux("env", f"TILECADE_HOME={tmp_path / 'guest'}", sys.executable, *join) as tmux:
            tmux.wait_for_text("Your name")
            tmux.press(*["BSpace"] * len("Player"), *"Grace", "Enter")
            tmux.wait_for_text("Waiting for Ada")
            wait_for(lambda: ["2", "Grace"] in (row[:2] for row in window()["rows"]), window)
            desktop.press("Return")
            see(falling=True)
            desktop.press("space")
            see(stacked={"Ada": True, "Grace": False})

            def drop_until_the_results():
                screen = tmux.screen()
                if "Ada wins" not in screen and "GAME OVER" not in screen:
                    tmux.press("Space")
                return "Ada wins" in screen and "Leave" in screen and screen

            results = wait_for(drop_until_the_results, tmux.screen)
            see(title="Ada wins", stacked={"Ada": True, "Grace": True})
            table = [row[:5] for row in window()["rows"] if row[0] in ("1", "2")]
            assert [row[1] for row in table] == ["Ada", "Grace"]
            assert all(int(score) > 0 for *_, score in table)
            assert all(re.search(" +".join(row) + " ", results) for row in table)
