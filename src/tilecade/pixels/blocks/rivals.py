"""The other boards of a large match, drawn small, and who sends rows to whom."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.blocks.looks import Look
from tilecade.pixels.blocks.playfield import CELL, Playfield
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.palette import NIGHT, RED, SLATE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Rect, Size
from tilecade.ui.views.blocks import BoardView

NARROWEST = 74  # a whole name
ATTACKER = RED.base
TARGET = YELLOW.base
_WIDEST = 130
_LINE = font.HEIGHT + 1
_LEFT, _RIM = 6, 3  # round a field: its meter, and its frame
_FIGURES = 3
_ARROWS_HEIGHT = 30


def draw_around(
    canvas: Canvas,
    sides: tuple[Rect, Rect],
    others: Sequence[BoardView],
    ours: Sequence[BoardView],
    look: Look,
) -> None:
    """The ring leaves our boards at the top right, goes round, and comes back at the top left."""
    left, right = sides
    half = -(-len(others) // 2)
    shapes = [(columns, -(-half // columns)) for columns in range(1, left.width // NARROWEST + 1)]

    def cell_size(shape: tuple[int, int]) -> int:
        width, height = min(_WIDEST, left.width // shape[0]), left.height // shape[1]
        return _cell_size(others[0], width, height - 2 * _LINE)

    columns, rows = max(shapes, key=cell_size)
    size = cell_size((columns, rows))
    width = min(_WIDEST, left.width // columns)
    height = others[0].height * size + 2 * (_LINE + _RIM)
    pitch = min(height + _LINE, left.height // rows)
    top = left.centery - (pitch * (rows - 1) + height) // 2
    for boards, outward in ((others[:half], True), (others[half:][::-1], False)):
        for index, board in enumerate(boards):
            row, column = divmod(index, columns)
            away = (columns - 1 - column if row % 2 else column) * width
            x = right.x + away if outward else left.right - away - width
            slot = Rect(x, top + row * pitch, width, height)
            _draw_rival(canvas, slot, board, look, size, _role(board, ours))


def draw_ring(canvas: Canvas, area: Rect, boards: Sequence[BoardView], look: Look) -> None:
    """For a watcher: every board in a row, with its figures, under arrows that follow the rows."""
    width = area.width // len(boards)
    around = _ARROWS_HEIGHT + (1 + _FIGURES) * _LINE + 4
    size = _cell_size(boards[0], width, area.height - around)
    height = boards[0].height * size + 2 * _RIM
    top = area.centery - (height + around) // 2 + _ARROWS_HEIGHT
    slots = [Rect(area.x + i * width, top, width, height) for i in range(len(boards))]
    playing = {each.name: slot for each, slot in zip(boards, slots, strict=True) if not each.lost}
    for board, slot in zip(boards, slots, strict=True):
        _draw_rival(canvas, slot.inflate(0, 2 * _LINE), board, look, size, None)
        width = max(NARROWEST - 2 * _RIM, board.width * size)
        _draw_figures(canvas, Rect(slot.centerx - width // 2, slot.bottom + _LINE, width, 0), board)
        if not board.lost and board.target in playing:
            _draw_arrow(canvas, slot, playing[board.target])


def _role(board: BoardView, ours: Sequence[BoardView]) -> tuple[str, Colour] | None:
    playing = [own for own in ours if not (own.lost or board.lost)]
    attacks = any(own.attacker == board.name for own in playing)
    if any(own.target == board.name for own in playing):
        return ("RIVAL", ATTACKER) if attacks else ("TARGET", TARGET)
    return ("ATTACKER", ATTACKER) if attacks else None


def _cell_size(board: BoardView, width: int, height: int) -> int:
    across, down = (width - _LEFT - _RIM) // board.width, (height - 2 * _RIM) // board.height
    return min(across, down, CELL - 1)


def _draw_rival(
    canvas: Canvas,
    slot: Rect,
    board: BoardView,
    look: Look,
    size: int,
    role: tuple[str, Colour] | None,
) -> None:
    """The slot has a line for the role above the field, and one for the name below it."""
    picture = _picture(_simplified(board), look, size)
    labels = _labels(slot.size, picture.rect, board.name, board.lost, role)
    for each in (labels, picture):
        canvas.blit(each, each.rect.centred_on(*slot.center))


@lru_cache(maxsize=16)
def _labels(
    size: Size, board: Rect, name: str, lost: bool, role: tuple[str, Colour] | None
) -> Canvas:
    """Return what goes behind and around a board, with the same centre."""
    canvas = blank(max(size[0], NARROWEST) + 2 * _RIM, board.height + 2 * (_LINE + 1))
    slot, place = (each.centred_on(*canvas.rect.center) for each in (Rect(0, 0, *size), board))
    plate = Rect(slot.centerx - NARROWEST // 2, place.bottom + 1, NARROWEST, _LINE)
    ink = SLATE.dark if lost else WHITE
    if role:
        word, ink = role
        card = place.inflate(2, 2).union(place.move(0, -_LINE))
        box(canvas, card, ink, ink, radius=1)
        tag = Rect(slot.x, card.y, slot.width, _LINE)
        style = font.first_fit(word, card.width, font.BOLD)
        font.write(canvas, word, tag, NIGHT.shadow, style, 0.5)
    font.write(canvas, name, plate, ink, align=0.5)
    return canvas.finished()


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
        danger=board.danger,
        lost=board.lost,
    )


@lru_cache(maxsize=16)
def _picture(board: BoardView, look: Look, size: int) -> Canvas:
    field = Rect(_LEFT, _RIM, board.width * size, board.height * size)
    canvas = solid(field.right + _RIM, field.bottom + _RIM, look.ground)
    Playfield(canvas, field, board, look).draw()
    return canvas


def _draw_figures(canvas: Canvas, under: Rect, board: BoardView) -> None:
    line = Rect(under.x + 2, under.y + 4, under.width - 4, _LINE)
    for label, value in board.stats[:_FIGURES]:
        taken = font.write(canvas, value, line, SLATE.dark if board.lost else TARGET, align=1)
        if len(label) * font.WIDTH < taken.x - line.x:
            font.write(canvas, label, line, SLATE.dark if board.lost else SLATE.base)
        line = line.move(0, _LINE)


def _draw_arrow(canvas: Canvas, source: Rect, target: Rect) -> None:
    """The one that closes the ring goes back over all the others."""
    start, end, foot = source.centerx + 14, target.centerx - 12, source.y - 3
    level = foot - (12 if start < end else 22)
    path = [(start, foot), (start, level), (end, level), (end, foot - 2)]
    canvas.lines(ATTACKER, path)
    head = sprite("marks", "down", ATTACKER)
    canvas.blit(head, head.rect.centred_on(end, foot).with_bottom(foot + 1))
