"""The "rgb_array" pictures. Only this module of the package needs pygame."""

from collections.abc import Sequence

import numpy as np

from tilecade import blocks, chips
from tilecade.blocks.engine.pieces import LETTERS, NORTH, SHAPES
from tilecade.blocks.match.modes import RULES
from tilecade.blocks.model.vocabulary import KINDS
from tilecade.chips.api.game import engine_of
from tilecade.envs.common import Pixels
from tilecade.pixels.blocks.looks import painter_of
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.chips.pictures import picture_of_game
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.ui.looks import LOOKS

_CELL = 16
_SMALL_CELL = 8  # of hold and the previews
_SIDE = 3 * _CELL
_ROWS_ABOVE = 3  # where pieces come in


def chips_pixels(game: chips.Game) -> Pixels:
    return _pixels_of(PygameCanvas(picture_of_game(engine_of(game), whole_map=True)))


def blocks_pixels(games: Sequence[blocks.Game]) -> Pixels:
    return np.hstack([_pixels_of(_picture_of_blocks(game)) for game in games])


def _picture_of_blocks(game: blocks.Game) -> PygameCanvas:
    rules = RULES[game.rules]
    field = Rect(_SIDE, _ROWS_ABOVE * _CELL, rules.width * _CELL, rules.visible * _CELL)
    picture = PygameCanvas.new((field.right + _SIDE, field.bottom + _CELL), NIGHT.dark)
    _draw_blocks(picture, field, game)
    return picture


def _draw_blocks(picture: Canvas, field: Rect, game: blocks.Game) -> None:
    rules, board, look = RULES[game.rules], game.board, painter_of(LOOKS["modern"], False)
    picture.blit(look.field(rules.width, rules.visible, _CELL), field)
    look.draw_frame(picture, field, look.alarm if game.over else look.edge)

    letters = {(x, y): board[x, y] for y in range(len(board.rows)) for x in range(board.width)}
    letters |= dict.fromkeys(game.piece_cells, game.piece or "")
    for (x, y), letter in letters.items():
        if letter:
            place = (field.x + x * _CELL, field.bottom - (y + 1) * _CELL)
            picture.blit(look.tile(LETTERS.index(letter), _CELL), place)

    rising = min(game.incoming, rules.visible) * _CELL
    picture.fill(look.alarm, (field.x - 7, field.bottom - rising, 4, rising))
    if game.hold:
        _draw_small(picture, game.hold, _SMALL_CELL, field.y)
    for index, piece in enumerate(game.queue):
        _draw_small(picture, piece, field.right + _SMALL_CELL, field.y + index * 2 * _CELL)


def _draw_small(picture: Canvas, piece: blocks.Piece, left: int, top: int) -> None:
    shape, tile = SHAPES[KINDS[piece]][NORTH], painter_of(LOOKS["modern"], False).tile
    highest = max(y for _, y, _ in shape)
    for x, y, cell in shape:
        place = (left + x * _SMALL_CELL, top + (highest - y) * _SMALL_CELL)
        picture.blit(tile(cell, _SMALL_CELL), place)


def _pixels_of(picture: PygameCanvas) -> Pixels:
    width, height = picture.rect.size
    return np.ndarray((height, width, 3), np.uint8, bytearray(picture.to_rgb()))
