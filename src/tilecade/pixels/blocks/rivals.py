"""The other boards of a large match, drawn small, and who sends rows to whom."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import box
from tilecade.pixels.blocks.painters import painter_of
from tilecade.pixels.blocks.playfield import CELL, Playfield
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.palette import NIGHT, RED, SLATE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Position, Rect, Size
from tilecade.ui.views.blocks import BoardView

NARROWEST = 74  # a whole name
ATTACKER = RED.base
TARGET = YELLOW.base
_WIDEST = 130
LINE = font.HEIGHT + 1
_LEFT, _RIM = 6, 3  # round a field: its meter, and its frame


def draw_around(
    canvas: Canvas,
    sides: tuple[Rect, Rect],
    others: Sequence[BoardView],
    ours: Sequence[BoardView],
    colour_blind: bool,
) -> None:
    size, slots = _slots(sides, len(others), others[0].width, others[0].height)
    for board, slot in zip(others, slots, strict=True):
        draw_rival(canvas, slot, board, colour_blind, size, role_of(board, ours))


@lru_cache(maxsize=2)
def _slots(sides: tuple[Rect, Rect], count: int, across: int, down: int) -> tuple[int, list[Rect]]:
    """The ring leaves our boards at the top right, goes round, and comes back at the top left."""
    left, right = sides
    half = -(-count // 2)
    most_columns = max(1, left.width // NARROWEST)
    shapes = [(columns, -(-half // columns)) for columns in range(1, most_columns + 1)]

    def size_of(shape: tuple[int, int]) -> int:
        width, height = min(_WIDEST, left.width // shape[0]), left.height // shape[1]
        return cell_size_for(across, down, width, height - 2 * LINE)

    columns, rows = max(shapes, key=size_of)
    size = size_of((columns, rows))
    width = min(_WIDEST, left.width // columns)
    height = down * size + 2 * (LINE + _RIM)
    pitch = min(height + LINE, left.height // rows)
    top = left.centery - (pitch * (rows - 1) + height) // 2
    slots = []
    for index in range(count):
        is_outward = index < half
        row, column = divmod(index if is_outward else count - 1 - index, columns)
        away = (columns - 1 - column if row % 2 else column) * width
        x = right.x + away if is_outward else left.right - away - width
        slots.append(Rect(x, top + row * pitch, width, height))
    return size, slots


def role_of(board: BoardView, ours: Sequence[BoardView]) -> tuple[str, Colour] | None:
    role = board.role_for(ours)
    return (role, TARGET if role == "TARGET" else ATTACKER) if role else None


def cell_size(board: BoardView, width: int, height: int) -> int:
    return cell_size_for(board.width, board.height, width, height)


def cell_size_for(across: int, down: int, width: int, height: int) -> int:
    return max(1, min((width - _LEFT - _RIM) // across, (height - 2 * _RIM) // down, CELL - 1))


def draw_rival(
    canvas: Canvas,
    slot: Rect,
    board: BoardView,
    colour_blind: bool,
    size: int,
    role: tuple[str, Colour] | None,
) -> None:
    """The slot has a line for the role above the field, and one for the name below it."""
    canvas.blit_all(_placed(slot, board, colour_blind, size, role))


@lru_cache(maxsize=16)
def _placed(
    slot: Rect, board: BoardView, colour_blind: bool, size: int, role: tuple[str, Colour] | None
) -> list[tuple[Canvas, Position]]:
    picture = small_picture(board, colour_blind, size)
    labels = _labels(slot.size, picture.rect, board.name, board.lost, role)
    return [(each, each.rect.centred_on(*slot.center).topleft) for each in (labels, picture)]


@lru_cache(maxsize=16)
def _labels(
    size: Size, board: Rect, name: str, lost: bool, role: tuple[str, Colour] | None
) -> Canvas:
    """Return what goes behind and around a board, with the same centre."""
    canvas = blank(max(size[0], NARROWEST) + 2 * _RIM, board.height + 2 * (LINE + 1))
    slot, place = (each.centred_on(*canvas.rect.center) for each in (Rect(0, 0, *size), board))
    plate = Rect(slot.centerx - NARROWEST // 2, place.bottom + 1, NARROWEST, LINE)
    ink = SLATE.dark if lost else WHITE
    if role:
        word, ink = role
        card = place.inflate(2, 2).union(place.move(0, -LINE))
        card = card.inflate(max(0, font.PLAIN.width(word) + 2 - card.width), 0)
        box(canvas, card, ink, ink, radius=1)
        tag = Rect(slot.x, card.y, slot.width, LINE)
        style = font.first_fit(word, card.width, font.BOLD)
        font.write(canvas, word, tag, NIGHT.shadow, style, 0.5)
    font.write(canvas, name, plate, ink, align=0.5)
    return canvas.finished()


def small_picture(board: BoardView, colour_blind: bool, size: int) -> Canvas:
    return _picture(_simplified(board), colour_blind, size)


def _simplified(board: BoardView) -> BoardView:
    """Leave out what a small board does not show, so that its picture lasts for many frames."""
    return BoardView(
        board.look,
        board.width,
        board.height,
        board.rows[: board.height],
        board.piece,
        garbage_ready=board.garbage_ready,
        garbage_young=board.garbage_young,
        blinking=board.blinking,
        lamps=board.lamps,
        banner="OUT" if board.lost else board.banner,
        progress=board.progress,
        danger=board.danger,
        lost=board.lost,
    )


@lru_cache(maxsize=16)
def _picture(board: BoardView, colour_blind: bool, size: int) -> Canvas:
    look = painter_of(board.look, colour_blind)
    field = Rect(_LEFT, _RIM, board.width * size, board.height * size)
    canvas = solid(field.right + _RIM, field.bottom + _RIM, look.ground)
    Playfield(canvas, field, board, look).draw()
    return canvas
