"""Painting a field to practise on, and setting its queue and hold."""

import re
from collections.abc import Callable
from dataclasses import replace

from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import GREY, LETTERS
from tilecade.blocks.match.position import Position, position_of
from tilecade.play.app import App
from tilecade.play.blocks.scene import field_view
from tilecade.play.keys import ARROW_BUTTONS, NAV, Nav
from tilecade.play.widgets.menu import cycled
from tilecade.play.widgets.repeating import RepeatingScreen
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.text import sentence
from tilecade.ui.events import Event, Interrupted, Key, Pick
from tilecade.ui.key_names import key_label
from tilecade.ui.views.blocks import MatchView
from tilecade.ui.views.screen import Button, KeyHint, View

_STEPS = {Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0), Nav.UP: (0, 1), Nav.DOWN: (0, -1)}
_KEYS = {  # by what they do: a key, and a pad's button
    "paint": ("space", "pad_a"),
    "play": ("enter", "pad_start"),
    "row": ("f", "pad_y"),
    "queue": ("q", "pad_lb"),
    "hold": ("c", "pad_rb"),
    "colour": ("x", "pad_x"),
    "cancel": ("escape", "pad_b"),
    "clear": ("delete", "pad_back"),
}
_DOES = {key: does for does, keys in _KEYS.items() for key in keys}
_PLACES = {"paint": "a", "row": "b", "colour": "c", "hold": "corner"}
_EMPTY = "."
_BLINK_FRAMES = 20
_QUEUE_SHOWN = 7


class Painting(RepeatingScreen):
    def __init__(self, app: App, game: Game, done: Callable[[Position], None]) -> None:
        super().__init__(app)
        self._rules = rules = game.rules
        self._level, self._done = game.level, done
        board, self._queue, self._hold = position_of(game)
        rows = board.split()[::-1]
        self._rows = [list(row) for row in rows]
        self._rows += [[_EMPTY] * rules.width for _ in range(rules.height - len(rows))]
        self._x = self._y = self._frames = 0
        self._brush = GREY
        self._stroke: str | None = None  # what the held paint key leaves where the cursor goes
        self._on_pad = False

    def position(self) -> Position:
        rows = ["".join(row) for row in self._rows]
        while rows and not rows[-1].strip(_EMPTY):
            rows.pop()
        return Position("\n".join(reversed(rows)), self._queue, self._hold)

    def handle(self, event: Event) -> None:
        if isinstance(event, Key):
            self._on_pad = event.pad is not None
            if not event.down and _DOES.get(event.name) == "paint":
                self._stroke = None
        elif isinstance(event, Pick):
            self._stroke = None
            self._move(event.x - self._x, event.y - self._y)
            self.press(_KEYS["paint"][0])
            self._stroke = None
        elif isinstance(event, Interrupted):
            self._stroke = None
        super().handle(event)

    def cover(self) -> None:
        super().cover()
        self._stroke = None

    def tick(self) -> None:
        super().tick()
        self._frames += 1

    def repeats(self, key: str) -> bool:
        return NAV.get(key) in _STEPS

    def press(self, key: str) -> None:
        rules, brush = self._rules, LETTERS[self._brush]
        self._frames = 0
        match _DOES.get(key):
            case "paint":
                self._stroke = brush if self._rows[self._y][self._x] == _EMPTY else _EMPTY
                self._paint()
            case "row":
                row = [_EMPTY if x == self._x else brush for x in range(rules.width)]
                self._rows[self._y] = [_EMPTY] * rules.width if row == self._rows[self._y] else row
            case "colour":
                self._brush = cycled([GREY, *rules.kinds], self._brush, 1)
            case "hold" if rules.has_hold:
                self._hold = cycled(["", *(LETTERS[kind] for kind in rules.kinds)], self._hold, 1)
            case "queue":
                self._ask_queue(self._queue[:_QUEUE_SHOWN])
            case "clear":
                self._rows = [[_EMPTY] * rules.width for _ in self._rows]
            case "play":
                self.app.leave(self)
                self._done(self.position())
            case "cancel":
                self.app.leave(self)
            case None if key in NAV and NAV[key] in _STEPS:
                self._move(*_STEPS[NAV[key]])

    def view(self) -> View:
        game = Game(self._rules, 0, level=self._level, countdown=1)
        self.position().arrange(game)
        game.queue.is_closed = True
        cursor = ((self._x, self._y, self._brush),)
        is_lit = self._rows[self._y][self._x] == _EMPTY or self._frames // _BLINK_FRAMES % 2 == 1
        field = field_view(game, self.app.settings)
        rows = [bytearray(row) for row in field.rows]
        if is_lit:  # over a cell, the mark would not be seen
            rows[self._y][self._x] = 0
        board = replace(
            field,
            rows=tuple(map(bytes, rows)),
            hint=cursor if is_lit else (),
            ghost=cursor if is_lit else (),
            stats=(
                ("Colour", "grey" if self._brush == GREY else LETTERS[self._brush]),
                ("Column", str(self._x + 1)),
                ("Row", str(self._y + 1)),
            ),
            lamps=self._with_cursor(field.lamps) if field.lamps and is_lit else field.lamps,
            meters=(),
            danger=False,
        )
        hints = tuple(
            KeyHint(key_label(keys[self._on_pad]), does)
            for does, keys in _KEYS.items()
            if does != "hold" or self._rules.has_hold
        )
        buttons = tuple(
            Button(keys[0], does.capitalize(), _PLACES.get(does, ""))
            for does, keys in _KEYS.items()
            if does != "hold" or self._rules.has_hold
        )
        match = MatchView("Paint the field", (board,), takes_clicks=True)
        return View(match, hints=hints, buttons=(*ARROW_BUTTONS, *buttons))

    def _with_cursor(self, picture: bytes) -> bytes:
        lit = bytearray(picture)
        lit[(self._rules.visible - 1 - self._y) * self._rules.width + self._x] = lamps.RED
        return bytes(lit)

    def _move(self, dx: int, dy: int) -> None:
        self._x = max(0, min(self._x + dx, self._rules.width - 1))
        self._y = max(0, min(self._y + dy, self._rules.visible - 1))
        self._paint()

    def _paint(self) -> None:
        if self._stroke:
            row = self._rows[self._y][:]
            row[self._x] = self._stroke
            if _EMPTY in row:
                self._rows[self._y] = row
            else:
                self.app.notify("A row needs a gap.")

    def _ask_queue(self, suggestion: str) -> None:
        prompt = "The pieces to come, as letters such as TIO. Random ones follow."
        self.app.push(TextEntry(self.app, "Queue", prompt, "Pieces", self._set_queue, suggestion))

    def _set_queue(self, typed: str) -> None:
        queue = re.sub(r"[\s,]", "", typed).upper()
        if fault := Position(queue=queue).fault_under(self._rules):
            self.app.notify(sentence(fault))
            self._ask_queue(typed)
        elif queue != self._queue[:_QUEUE_SHOWN]:
            self._queue = queue
