"""Using the level editor in a real window, with a real mouse and keyboard."""

import contextlib
import json
import sys

from tests.support.waiting import wait_for

# The program as shipped, which also says what each picture was of, and where things were in it.
WATCHED = """
import json
from tilecade.cli import main
from tilecade.window.face import Window

def draw(self, view, draw=Window.draw):
    draw(self, view)
    page, editor = view.page, view.editor
    seen = {
        "title": page and page.title,
        "row": page and page.selected is not None and page.rows[page.selected].cells[0],
        "playing": view.game is not None,
        "focus": view.game and view.game.focus,
    }
    if editor:
        painter, (left, top) = self._scene.editor, self._window.position
        places = painter._controls._places
        seen |= {
            "cell": painter.camera.rect_of((0, 0)).move(*painter.frame.topleft).move(left, top),
            "places": {
                f"{command.name} {command.value}": [
                    left + int(painter.scale * rect.centerx),
                    top + int(painter.scale * rect.centery),
                ]
                for rect, command in places
            },
            "modified": editor.modified,
            "cursor": editor.workspace.cursor,
            "runs": [note.kind.name for note in editor.report.runs],
            "solver": editor.report.solver.kind.name,
            "name": editor.workspace.level.title,
        }
    print(json.dumps(seen), flush=True)

Window.draw = draw
main()
"""


class Designer:
    def __init__(self, desktop, log, process):
        self.desktop = desktop
        self.process = process
        self._log = log

    @property
    def seen(self):
        whole_lines = self._log.read_text().rsplit("\n", 2)[:-1]
        return json.loads(whole_lines[-1]) if whole_lines else {}

    def see(self, **wanted):
        def is_shown():
            assert self.process.poll() is None, "the program has ended"
            seen = self.seen
            return all(seen.get(name) == value for name, value in wanted.items())

        wait_for(is_shown, lambda: f"{wanted}, at {self.seen}")

    def press(self, *keys, **then):
        self.desktop.press(*keys)
        self.see(**then)

    def click(self, name, value=0):
        place = wait_for(lambda: self.seen["places"].get(f"{name} {value:d}"), name)
        self.desktop.xdotool("mousemove", *place, "click", 1)

    def point(self, cell):
        self.desktop.xdotool(*self._move_to(cell))

    def drag(self, first, *others, button=1):
        moves = [word for cell in others for word in self._move_to(cell)]
        self.desktop.xdotool(*self._move_to(first), "mousedown", button, *moves, "mouseup", button)

    def paint(self, tile, *cells):
        self.click("tile", tile)
        self.drag(*cells)

    def type(self, text):
        self.desktop.xdotool("type", "--delay", 2, text)

    def _move_to(self, cell):
        left, top, size, _ = self.seen["cell"]
        return "mousemove", left + cell[0] * size + size // 2, top + cell[1] * size + size // 2


@contextlib.contextmanager
def designing(desktop, log, *arguments):
    """The program is killed at the end."""
    command = (sys.executable, "-c", WATCHED, *map(str, arguments))
    with log.open("w") as output, desktop.started(*command, stdout=output) as process:
        designer = Designer(desktop, log, process)
        wait_for(lambda: designer.seen or process.poll() is not None, "the first picture")
        assert designer.seen
        desktop.focus()
        yield designer
