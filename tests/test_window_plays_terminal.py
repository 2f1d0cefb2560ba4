"""A window under Xvfb and a terminal in tmux play each other over loopback, with real keys."""

import re
import sys

from tests.support import watched_window, xvfb
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for


def test_a_window_and_a_terminal_play_from_the_lobby_to_the_same_results(tmp_path):
    log = tmp_path / "pictures"
    watched = watched_window.Pictures(log)
    window, see = watched.latest, watched.see
    host = ("blocks", "host", "--bind", "127.0.0.1", "--port", "0", "--name", "Ada")
    with (
        xvfb.desktop(800, 600) as desktop,
        log.open("w") as pictures,
        desktop.started(*watched_window.COMMAND, *host, stdout=pictures),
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
            table = [row[:-1] for row in window()["rows"] if row[0] in ("1", "2")]
            assert [row[1] for row in table] == ["Ada", "Grace"]
            assert all(int(score) > 0 for _, _, score, *_ in table)
            assert all(re.search(" +".join(map(re.escape, row)) + " ", results) for row in table)
