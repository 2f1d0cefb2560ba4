"""The game laid out on 128 x 64 pixels: scores, the well, and the next piece."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.blocks.engine.pieces import NORTH

from .display import Display

if TYPE_CHECKING:
    from tilecade.blocks.arcade.cabinet import Cabinet
    from tilecade.blocks.engine.game import Game
    from tilecade.blocks.engine.pieces import Cells

    from .ssd1306 import Ssd1306

_NEXT_CELL: Final = 5
_WELL_MIDDLE: Final = 68
_MOST_WIDTH: Final = 32
_MOST_HEIGHT: Final = 60
_WELL_TOP: Final = 2
_RIGHT_SIDE: Final = 88
_LOWER_HALF: Final = 40
_LINE: Final = 11
_MOST_SHOWN: Final = 999_999


class Screen(Display):
    shows_points = True

    def __init__(self, panel: Ssd1306) -> None:
        self._panel = panel
        self._canvas = panel.canvas
        self._drawn: object = ()

    def show(self, cabinet: Cabinet, best: int) -> None:
        game = cabinet.game
        # Most frames change nothing, and drawing is slow on a small chip.
        state = game and (game.tally.pieces, game.piece_cells(), game.blinking_rows(), game.ending)
        if state != self._drawn:
            self._drawn = state
            self._draw(cabinet, best)
            self._panel.update()

    def switch_off(self) -> None:
        self._panel.switch_off()

    def _draw(self, cabinet: Cabinet, best: int) -> None:
        game, rules = cabinet.game, cabinet.rules
        score = game.tally.score if game else 0
        self._canvas.fill(0)
        cell = min(_MOST_WIDTH // rules.width, _MOST_HEIGHT // rules.visible)
        width, height = rules.width * cell, rules.visible * cell
        left = _WELL_MIDDLE - width // 2
        self._canvas.rect(left - 2, _WELL_TOP - 2, width + 4, height + 4, 1)
        self._write(0, 0, "SCORE", _figure(score))
        self._write(0, _LOWER_HALF, "BEST", _figure(max(best, score)))
        self._write(_RIGHT_SIDE, _LOWER_HALF, "ROWS", str(game.tally.lines if game else 0))
        if game is None:
            self._write(_RIGHT_SIDE, 0, "PRESS", "TURN")
            return
        self._draw_well(game, left, cell)
        if game.ending:
            self._write(_RIGHT_SIDE, 0, "GAME", "OVER")
        elif rules.previews:
            self._draw_next(rules.shapes[game.queue.peek(1)[0]][NORTH])

    def _draw_well(self, game: Game, left: int, cell: int) -> None:
        """Settled cells are rings, and the falling piece is solid."""
        rect = self._canvas.rect
        floor = _WELL_TOP + (game.rules.visible - 1) * cell
        blinking = game.blinking_rows()
        for y, row in enumerate(game.board.rows):
            if row and y < game.rules.visible and y not in blinking:
                for x in range(game.rules.width):
                    if row >> x & 1:
                        rect(left + x * cell, floor - y * cell, cell, cell, 1)
        for x, y, _ in game.piece_cells():
            if y < game.rules.visible:
                self._canvas.fill_rect(left + x * cell, floor - y * cell, cell, cell, 1)

    def _draw_next(self, cells: Cells) -> None:
        self._canvas.text("NEXT", _RIGHT_SIDE, 0)
        highest = max([y for _, y, _ in cells])
        for x, y, _ in cells:
            left, top = _RIGHT_SIDE + 1 + x * _NEXT_CELL, _LINE + 1 + (highest - y) * _NEXT_CELL
            self._canvas.fill_rect(left, top, _NEXT_CELL - 1, _NEXT_CELL - 1, 1)

    def _write(self, x: int, y: int, upper: str, lower: str) -> None:
        self._canvas.text(upper, x, y)
        self._canvas.text(lower, x, y + _LINE)


def _figure(score: int) -> str:
    return str(score) if score <= _MOST_SHOWN else f"{score // 1000}k"
