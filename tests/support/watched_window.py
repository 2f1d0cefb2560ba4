"""The program as shipped, in a window that also says what each picture was of."""

import json
import sys

from tests.support.waiting import wait_for

_PROGRAM = """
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
        "banners": {b.name: b.banner for b in (*boards, *view.game.others)} if view.game else {},
        "keys": [hint.does for hint in view.hints],
    }), flush=True)

Window.draw = draw
main()
"""
COMMAND = (sys.executable, "-c", _PROGRAM, "--ui", "window")
_LONGEST_LINES = 16_000  # bytes, for two


class Pictures:
    """Reads the file that the program's output goes to."""

    def __init__(self, log):
        self._log = log

    def latest(self):
        with self._log.open("rb") as file:
            file.seek(max(0, self._log.stat().st_size - _LONGEST_LINES))
            whole_lines = file.read().split(b"\n")[:-1]
        return json.loads(whole_lines[-1]) if whole_lines else {"rows": []}

    def see(self, **wanted):
        wait_for(
            lambda: wanted.items() <= self.latest().items(), lambda: f"{wanted} in {self.latest()}"
        )
