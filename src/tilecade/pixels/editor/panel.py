"""Beside the map: the level's details, playing and solving it, and the findings."""

from tilecade.chips.editing import count_chips
from tilecade.pixels import font
from tilecade.pixels.editor.controls import BUTTON_HEIGHT, LINE, Controls
from tilecade.pixels.editor.map import NOTE_COLOURS
from tilecade.pixels.palette import GREEN, NIGHT, SLATE, WHITE
from tilecade.pixels.rect import Rect
from tilecade.text import plain
from tilecade.ui.views.editor import Note, NoteKind

_GAP = 2
_BULLET = 7


class Panel:
    """Is drawn from the top down."""

    def __init__(self, controls: Controls, area: Rect) -> None:
        self._controls = controls
        self._canvas = controls.canvas
        self._view = controls.view
        self._rest = area

    def draw(self) -> None:
        view, level = self._view, self._view.workspace.level
        details = self._take(2 * LINE + _GAP)
        self._controls.place(details, "properties")
        line = details.with_height(LINE)
        font.write(self._canvas, plain(level.title) or "(no title)", line, WHITE, font.BOLD)
        time = f"{level.time_limit} s" if level.time_limit else "untimed"
        chips = f"Needs {level.chips_needed}/{count_chips(level)} chips"
        font.write(self._canvas, f"{chips}, {time}", line.move(0, LINE), SLATE.light)
        self._buttons(("properties", ""), ("wires", "Wires"))
        self._take(2 * _GAP)
        self._buttons(("play", ""), ("play_here", ""))
        self._buttons(("solve", ""), ("rules", view.ruleset))
        for note in (*view.report.runs, view.report.solver):
            self._note(note, self._take(LINE))
        self._take(2 * _GAP)
        self._findings()

    def _findings(self) -> None:
        findings = self._view.report.findings
        title = self._take(LINE + _GAP)
        self._controls.heading(f"Checks for {self._view.ruleset}", title)
        self._controls.place(title, "findings")
        if not findings:
            font.write(self._canvas, "Nothing is amiss.", self._take(LINE), GREEN.base)
        for index, note in enumerate(findings):
            height = len(font.wrap(note.text, self._rest.width - _BULLET)) * LINE + _GAP
            if height + LINE * (index + 1 < len(findings)) > self._rest.height:
                more = self._take(LINE)
                ink = WHITE if self._controls.place(more, "findings") else SLATE.base
                font.write(self._canvas, f"and {len(findings) - index} more (F9)", more, ink)
                break
            rect = self._take(height)
            if self._controls.place(rect, "finding", index):
                self._canvas.fill(NIGHT.light, rect.inflate(4, 0))
            self._note(note, rect)

    def _note(self, note: Note, rect: Rect) -> None:
        self._canvas.fill(NOTE_COLOURS[note.kind], (rect.x, rect.y + 4, 4, 4))
        line = Rect(rect.x + _BULLET, rect.y, rect.width - _BULLET, LINE)
        ink = SLATE.base if note.kind is NoteKind.PLAIN else SLATE.light
        for text in font.wrap(note.text, line.width) if rect.height > LINE else [note.text]:
            font.write(self._canvas, text, line, ink)
            line = line.move(0, LINE)

    def _buttons(self, *buttons: tuple[str, str]) -> None:
        row = self._take(BUTTON_HEIGHT + _GAP)
        pitch = (row.width + _GAP) // len(buttons)
        for index, (name, label) in enumerate(buttons):
            rect = Rect(row.x + index * pitch, row.y, pitch - _GAP, BUTTON_HEIGHT)
            self._controls.button(rect, name, label)

    def _take(self, height: int) -> Rect:
        taken = self._rest.with_height(height)
        self._rest = Rect(taken.x, taken.bottom, taken.width, self._rest.height - height)
        return taken
