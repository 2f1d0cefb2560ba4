"""Using the level editor through its logic, with no face."""

from tests.support.player import Player
from tilecade.play.editor.screen import Editor
from tilecade.ui.events import Command, Mouse, Shortcut, Touch


class Author(Player):
    def __init__(self, pack=None):
        super().__init__(has_editor=True)
        self.editor = Editor(self.app, pack)
        self.editor.open()

    @property
    def level(self):
        return self.editor.document.level

    @property
    def report(self):
        return self.view.editor.report

    def press(self, *chords):
        for chord in chords:
            self.app.handle(Shortcut(chord))
            self.release(chord.rpartition("+")[2])
            self.wait(1)

    def point(self, cell):
        self.app.handle(Mouse(Touch.MOVE, *cell))

    def drag(self, *cells, **held):
        self.app.handle(Mouse(Touch.PRESS, *cells[0], **held))
        for cell in cells[1:]:
            self.app.handle(Mouse(Touch.MOVE, *cell, **held))
            self.app.view()
        self.app.handle(Mouse(Touch.RELEASE, *cells[-1], **held))
        self.wait(1)

    def paint(self, tile, *cells, **held):
        self.app.handle(Command("tile", tile))
        self.drag(*cells, **held)

    def write(self, words):
        self.type(words)
        self.tap("enter")

    def save_as(self, path):
        self.press("ctrl+shift+s")
        self.choose("Another name")
        self.write(str(path))
