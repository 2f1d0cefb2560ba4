"""A large match for a watcher: the boards in a row, under arrows that follow the grey rows."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.blocks.boards import small_piece
from tilecade.pixels.blocks.looks import LookPainter
from tilecade.pixels.blocks.painters import painter_of
from tilecade.pixels.blocks.rivals import ATTACKER, LINE, NARROWEST, TARGET, cell_size, draw_rival
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import NIGHT, SLATE
from tilecade.pixels.rect import Rect
from tilecade.ui.views.blocks import BoardView, Cell

_FIGURES = 3
_ARROWS_HEIGHT = 30
_LOWEST_ARROW, _ARROW_PITCH = 10, 3
_PANEL_WIDTH = 46
_PANEL_PREVIEWS, _STRIP_PREVIEWS = 3, 2
_PANEL_SLOT, _STRIP_SLOT = Rect(0, 0, _PANEL_WIDTH - 4, 22), Rect(0, 0, 20, 14)
_STRIP_HEIGHT = _STRIP_SLOT.height + 2
_PANEL_HEIGHT = 2 * (LINE + 2) + (1 + _PANEL_PREVIEWS) * _PANEL_SLOT.height + 2 * LINE * _FIGURES


def draw_all(canvas: Canvas, area: Rect, boards: Sequence[BoardView], colour_blind: bool) -> None:
    """Pieces and figures go beside each field or over and under it, whichever leaves it larger."""
    first, pitch = boards[0], area.width // len(boards)
    room = area.height - _ARROWS_HEIGHT - LINE
    stacked = _STRIP_HEIGHT + _FIGURES * LINE + 4
    with_panel = cell_size(first, pitch - _PANEL_WIDTH - 2, room)
    size = max(with_panel, cell_size(first, pitch, room - stacked))
    beside = size == with_panel
    shape = Rect(0, 0, first.width * size + 9, first.height * size + 6)
    height = max(shape.height, _PANEL_HEIGHT) if beside else shape.height + stacked
    top = area.y + _ARROWS_HEIGHT + (room - height) // 2
    slots = {}
    for index, board in enumerate(boards):
        slot = slots[board.name] = Rect(area.x + index * pitch, top, pitch, height)
        look = painter_of(board.look, colour_blind)
        if beside:
            field = shape.move(slot.centerx - (shape.width + _PANEL_WIDTH) // 2, top)
            _draw_panel(canvas, Rect(field.right + 1, top, _PANEL_WIDTH, height), board, look)
        else:
            field = shape.move(slot.centerx - shape.width // 2, top + _STRIP_HEIGHT)
            wide = field.inflate(max(0, NARROWEST - field.width), 0)
            _draw_strip(canvas, wide.move(0, -_STRIP_HEIGHT), board, look)
            _draw_figures(canvas, Rect(wide.x + 4, field.bottom + LINE, wide.width - 8, 0), board)
        draw_rival(canvas, field.inflate(0, 2 * LINE), board, colour_blind, size, None)
    for index, board in enumerate(boards):
        if board.target in slots and not board.lost:
            _draw_arrow(canvas, slots[board.name], slots[board.target], index)


def _draw_panel(canvas: Canvas, panel: Rect, board: BoardView, look: LookPainter) -> None:
    place = panel.move(2, 0).with_width(_PANEL_SLOT.width).with_height(LINE)
    hold = () if board.hold is None else (board.hold,)
    previews = board.previews[:_PANEL_PREVIEWS]
    for title, kinds, grey in (("HOLD", hold, board.hold_used), ("NEXT", previews, board.lost)):
        if kinds:
            font.write(canvas, title, place, SLATE.base, align=0.5)
            slots = _slots(_shapes(board, kinds), look, grey, _PANEL_SLOT, across=False)
            canvas.blit(slots, (place.x, place.bottom))
            place = place.move(0, LINE + slots.rect.height + 2)
    for label, value in board.stats[:_FIGURES]:
        font.write(canvas, label, place, SLATE.base)
        font.write(canvas, value, place.move(0, LINE - 1), SLATE.dark if board.lost else TARGET)
        place = place.move(0, 2 * LINE)


def _draw_strip(canvas: Canvas, strip: Rect, board: BoardView, look: LookPainter) -> None:
    """Hold is on the left and the next pieces on the right, as on a player's own board."""
    if board.hold is not None:
        held = _slots(_shapes(board, (board.hold,)), look, board.hold_used, _STRIP_SLOT)
        canvas.blit(held, (strip.x + 3, strip.y))
    if kinds := board.previews[:_STRIP_PREVIEWS]:
        previews = _slots(_shapes(board, kinds), look, board.lost, _STRIP_SLOT)
        canvas.blit(previews, (strip.right - previews.rect.width, strip.y))


def _shapes(board: BoardView, kinds: Sequence[int]) -> tuple[tuple[Cell, ...], ...]:
    return tuple([board.shapes[kind] for kind in kinds])


@lru_cache(maxsize=32)
def _slots(
    shapes: tuple[tuple[Cell, ...], ...],
    look: LookPainter,
    grey: bool,
    slot: Rect,
    across: bool = True,
) -> Canvas:
    step = (slot.width, 0) if across else (0, slot.height)
    canvas = blank(*slot.inflate(*(each * (len(shapes) - 1) for each in step)).size)
    box(canvas, canvas.rect, look.ground, NIGHT.light)
    for shape in shapes:
        if shape:
            piece = small_piece(look, shape, grey, slot.inflate(-4, -4).size)
            canvas.blit(piece, piece.rect.centred_on(*slot.center))
        slot = slot.move(*step)
    return canvas.finished()


def _draw_figures(canvas: Canvas, under: Rect, board: BoardView) -> None:
    line = under.move(0, 4).with_height(LINE)
    for label, value in board.stats[:_FIGURES]:
        taken = font.write(canvas, value, line, SLATE.dark if board.lost else TARGET, align=1)
        if len(label) * font.WIDTH < taken.x - line.x:
            font.write(canvas, label, line, SLATE.dark if board.lost else SLATE.base)
        line = line.move(0, LINE)


def _draw_arrow(canvas: Canvas, source: Rect, target: Rect, index: int) -> None:
    """Those to the next board share the lowest level, and any other has a level of its own."""
    start, end, foot = source.centerx + 14, target.centerx - 12, source.y - 3
    level = foot - _LOWEST_ARROW - _ARROW_PITCH * (index + 1) * (target.x != source.right)
    canvas.lines(ATTACKER, [(start, foot), (start, level), (end, level), (end, foot - 2)])
    head = sprite("marks", "down", ATTACKER)
    canvas.blit(head, head.rect.centred_on(end, foot).with_bottom(foot + 1))
