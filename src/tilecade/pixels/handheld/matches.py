"""A falling-blocks game on a phone: one board with its rivals in a column, or all in a grid."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import box
from tilecade.pixels.blocks import rivals
from tilecade.pixels.blocks.boards import draw_board
from tilecade.pixels.blocks.layout import NARROW_WIDTH, plan_of
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, Colour
from tilecade.pixels.rect import Rect, Size
from tilecade.ui.views.blocks import BoardView, MatchView

_HEIGHT = 336  # a case, a line of figures above it, and the caption
_CAPTION = font.HEIGHT + 3
_LEAST_COLUMN, _WIDEST_COLUMN = 34, 110
_LARGEST_SMALL_CELL = 8
_MOST_FIGURES = 3


def size_needed(match: MatchView) -> Size:
    has_rivals = len(match.boards) + len(match.others) > 1
    return NARROW_WIDTH + 4 + _LEAST_COLUMN * has_rivals, _HEIGHT


def draw_match(
    canvas: Canvas, stage: Rect, match: MatchView, colour_blind: bool, is_watched: bool
) -> list[Rect]:
    """Return the field of the large board, if there is one."""
    boards = (*match.boards, *match.others)
    if not match.boards or (is_watched and len(boards) > 1):
        _draw_grid(canvas, stage.with_height(stage.height - _CAPTION), boards, colour_blind)
        _draw_caption(canvas, stage, stage.bottom - _CAPTION, match.caption)
        return []
    ours, *others = boards
    plan = plan_of(ours, NARROW_WIDTH, narrow=True)
    width = min(_WIDEST_COLUMN, stage.width - plan.case.width - 3) if others else 0
    case = plan.case.centred_on(stage.centerx - width // 2, stage.centery + 5)
    draw_board(canvas, case, plan, ours, colour_blind)
    if others:
        column = Rect(case.right + 1, stage.y + 1, width, case.bottom - stage.y - 2)
        _draw_grid(canvas, column, others, colour_blind, ours)
    _draw_caption(canvas, stage, case.bottom + 1, match.caption)
    left_out = ours.stats_beside(ours.meters[: len(plan.meters)])[plan.stat_count :]
    figures = "  ".join(f"{label} {value}" for label, value in left_out[:_MOST_FIGURES])
    line = Rect(case.x + 4, max(stage.y, case.y - _CAPTION - 10), case.width - 8, font.HEIGHT)
    font.write(canvas, figures, line, SLATE.light, align=0.5)
    return [plan.field.move(case.x, case.y)]


def _draw_grid(
    canvas: Canvas,
    area: Rect,
    boards: Sequence[BoardView],
    colour_blind: bool,
    ours: BoardView | None = None,
) -> None:
    if not boards:
        return
    size, has_names, slots = _slots(area, len(boards), boards[0].width, boards[0].height)
    size = min(size, _LARGEST_SMALL_CELL) if ours else size
    for board, slot in zip(boards, slots, strict=True):
        role = rivals.role_of(board, [ours]) if ours else None
        picture = _labelled(board, colour_blind, size, slot.width * has_names, role and role[1])
        canvas.blit(picture, picture.rect.centred_on(*slot.center))


@lru_cache(maxsize=2)
def _slots(area: Rect, count: int, across: int, down: int) -> tuple[int, bool, list[Rect]]:
    """Return the size of a cell, whether names have room, and each board's place."""

    def cell(columns: int, has_names: bool) -> int:
        height = area.height // -(-count // columns) - rivals.LINE * has_names
        return rivals.cell_size_for(across, down, area.width // columns - 2, height)

    columns = max(range(1, count + 1), key=lambda columns: cell(columns, has_names=False))
    has_names = cell(columns, True) > 1 or cell(columns, False) == 1
    size, rows = cell(columns, has_names), -(-count // columns)
    width, height = area.width // columns, min(area.height // rows, down * size + 3 * rivals.LINE)
    top = area.centery - rows * height // 2
    places = (divmod(index, columns) for index in range(count))
    slots = [Rect(area.x + x * width, top + y * height, width, height) for y, x in places]
    return size, has_names, slots


@lru_cache(maxsize=16)
def _labelled(
    board: BoardView, colour_blind: bool, size: int, name_width: int, role: Colour | None
) -> Canvas:
    picture = rivals.small_picture(board, colour_blind, size)
    width, height = picture.rect.size
    canvas = blank(max(width, name_width), height + rivals.LINE * bool(name_width))
    place = picture.rect.move((canvas.rect.width - width) // 2, 0)
    canvas.blit(picture, place)
    if role:
        canvas.rectangle(role, place, width=2)
    name = board.name[: name_width // font.WIDTH]
    ink = role or (SLATE.dark if board.lost else WHITE)
    font.write(canvas, name, Rect(0, height, canvas.rect.width, rivals.LINE), ink, align=0.5)
    return canvas


def _draw_caption(canvas: Canvas, stage: Rect, y: int, caption: str) -> None:
    if caption:
        plate = _plate(caption, stage.width)
        canvas.blit(plate, (stage.centerx - plate.rect.centerx, y))


@lru_cache(maxsize=2)
def _plate(caption: str, room: int) -> Canvas:
    canvas = blank(min(room, font.PLAIN.width(caption) + 6), font.HEIGHT + 2)
    box(canvas, canvas.rect, NIGHT.shadow, NIGHT.shadow)
    font.write(canvas, caption, canvas.rect, SLATE.light, align=0.5)
    return canvas.finished()
