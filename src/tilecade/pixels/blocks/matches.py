"""A falling-blocks game: each board with its case, side panels and callouts."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tilecade.blocks.engine.pieces import NORTH, SHAPES
from tilecade.pixels import font
from tilecade.pixels.art import box
from tilecade.pixels.blocks import rivals
from tilecade.pixels.blocks.looks import TITLE_HEIGHT, Look, painter_of
from tilecade.pixels.blocks.playfield import Playfield, field_size, greyed
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, Colour
from tilecade.pixels.rect import Rect
from tilecade.ui.views.blocks import BoardView, MatchView

BOARD_WIDTH = 316
_PANEL_WIDTH = 70
_CASE_MARGIN = 8
_GUTTER = 10  # between a panel and the field; the garbage meter stands in it
_NARROW_FIELD = 140
_NARROW_WIDTH = BOARD_WIDTH - _PANEL_WIDTH
_SMALL_CELL = 12
_SLOT_HEIGHT = 32
_MOST_TALL_STATS = 5
_ABOVE_FIELD = 10  # the pieces come in over the top, so the field sits this far below the middle


class _Plan(NamedTuple):
    """What decides the parts of a board that never move."""

    look: Look
    field: tuple[int, int]
    case: tuple[int, int]
    hold: bool
    previews: int
    stats: int


class _Places(NamedTuple):
    field: Rect
    hold: Rect
    previews: Rect
    stats: Rect
    callouts: Rect


class _Words(NamedTuple):
    text: str
    colour: Colour
    style: font.Style = font.PLAIN


def draw_match(canvas: Canvas, area: Rect, match: MatchView, colour_blind: bool) -> None:
    """Draw our boards side by side in the middle of an area, and any others around them."""
    look = painter_of((match.boards or match.others)[0].look, colour_blind)
    count, crowded = len(match.boards), bool(match.others)
    line = Rect(area.x + 4, max(1, area.centery - 156), area.width - 8, font.HEIGHT)
    if not count:
        rivals.draw_ring(canvas, area.inflate(0, -24).move(0, 12), match.others, look)
        font.write(canvas, match.caption, line, SLATE.light, align=0.5)
        return
    narrow = crowded and count * BOARD_WIDTH + 2 * rivals.NARROWEST > area.width
    pitch = _NARROW_WIDTH if narrow else BOARD_WIDTH
    if crowded:
        side = area.with_width((area.width - count * pitch) // 2).move(0, _ABOVE_FIELD + 6)
        sides = (side, side.with_right(area.right))
        rivals.draw_around(canvas, sides, match.others, match.boards, look)
    else:
        pitch = min(area.width // count, BOARD_WIDTH + 40)
    alone = count == 1 and not crowded
    for index, board in enumerate(match.boards):
        x = area.centerx + pitch * (2 * index + 1 - count) // 2
        look = painter_of(board.look, colour_blind)
        case = _draw_board(canvas, (x, area.centery + _ABOVE_FIELD), board, look, narrow)
        if words := tuple(
            each for each in _plate(board, match.caption if alone else "") if each.text
        ):
            plate = _name_plate(words, case.width)
            canvas.blit(plate, (case.centerx - plate.rect.centerx, case.bottom + 1))
    if not alone:
        # Pieces come in over the middle of a field, so the caption keeps clear of that.
        font.write(canvas, match.caption, line, SLATE.light, align=0 if count == 1 else 0.5)


def _draw_board(
    canvas: Canvas, centre: tuple[int, int], board: BoardView, look: Look, narrow: bool
) -> Rect:
    width, height = field_size(board)
    if narrow:
        cell = _NARROW_FIELD // board.width
        width, height = board.width * cell, board.height * cell
        board = replace(board, stats=board.stats[: 1 if board.hold is not None else None])
    margins = 2 * _CASE_MARGIN if board.lamps is None else 36
    size = (_NARROW_WIDTH if narrow else BOARD_WIDTH, height + margins)
    hold = board.hold is not None
    plan = _Plan(look, (width, height), size, hold, len(board.previews), len(board.stats))
    case = Rect(0, 0, *size).centred_on(*centre)
    canvas.blit(_background(plan), case)
    places = _places(plan, case)
    if board.hold:
        _draw_slot(canvas, places.hold, 0, board.hold, look, board.hold_used)
    for index, kind in enumerate(board.previews):
        if kind:
            _draw_slot(canvas, places.previews, index, kind, look, board.lost)
    _draw_stats(canvas, places.stats, board, look)
    Playfield(canvas, places.field, board, look).draw()
    _draw_callouts(canvas, places.callouts, board, look)
    return case


@lru_cache(maxsize=8)
def _places(plan: _Plan, case: Rect) -> _Places:
    """A narrow case has all its panels on the right, and its callouts over the field."""
    narrow = case.width == _NARROW_WIDTH
    x = case.x + _CASE_MARGIN + _PANEL_WIDTH * (not narrow) + _GUTTER
    field = Rect(x, case.centery - plan.field[1] // 2, *plan.field)
    left = field.right + _GUTTER if narrow else case.x + _CASE_MARGIN
    hold = Rect(left, field.y, _PANEL_WIDTH, (TITLE_HEIGHT + _SLOT_HEIGHT + 2) * plan.hold)
    slots = _SLOT_HEIGHT * plan.previews
    previews = Rect(field.right + _GUTTER, field.y, _PANEL_WIDTH, TITLE_HEIGHT + slots + 2)
    stats = Rect(left, 0, _PANEL_WIDTH, _stat_height(plan.stats) * plan.stats + 10)
    stats = stats.with_bottom(field.bottom + 2)
    callouts = Rect(left, hold.bottom + 2, _PANEL_WIDTH, stats.y - hold.bottom - 4)
    if narrow:
        previews = previews.move(0, (hold.height + 6) * plan.hold)
        callouts = Rect(field.x, field.y + 30, field.width, 0)
    return _Places(field, hold, previews, stats, callouts)


@lru_cache(maxsize=8)
def _background(plan: _Plan) -> Canvas:
    canvas = blank(*plan.case)
    places = _places(plan, canvas.rect)
    plan.look.draw_case(canvas, canvas.rect)
    if plan.hold:
        plan.look.draw_panel(canvas, places.hold, "HOLD")
    if plan.previews:
        plan.look.draw_panel(canvas, places.previews, "NEXT")
    if plan.stats:
        plan.look.draw_panel(canvas, places.stats, "")
    return canvas.finished()


def _draw_slot(canvas: Canvas, panel: Rect, index: int, kind: int, look: Look, grey: bool) -> None:
    piece = _small_piece(look, kind, grey)
    middle = panel.y + TITLE_HEIGHT + index * _SLOT_HEIGHT + _SLOT_HEIGHT // 2
    canvas.blit(piece, piece.rect.centred_on(panel.centerx, middle))


@lru_cache(maxsize=64)
def _small_piece(look: Look, kind: int, grey: bool) -> Canvas:
    size, shape = _SMALL_CELL, SHAPES[kind][NORTH]
    columns, rows = {x for x, _, _ in shape}, {y for _, y, _ in shape}
    canvas = blank(len(columns) * size - look.gap, len(rows) * size - look.gap)
    for x, y, cell in shape:
        place = ((x - min(columns)) * size, (max(rows) - y) * size)
        canvas.blit(look.tile(greyed(cell) if grey else cell, size), place)
    return canvas


def _stat_style(count: int) -> font.Style:
    return font.TALL if count <= _MOST_TALL_STATS else font.BOLD


def _stat_height(count: int) -> int:
    return font.HEIGHT + _stat_style(count).height + 3


def _draw_stats(canvas: Canvas, panel: Rect, board: BoardView, look: Look) -> None:
    count, width = len(board.stats), panel.width - 7
    for index, (label, value) in enumerate(board.stats):
        stat = _stat(label, value, look.label, look.ink if index else look.accent, width, count)
        canvas.blit(stat, (panel.x + 3, panel.y + 7 + index * stat.rect.height))


@lru_cache(maxsize=64)
def _stat(label: str, value: str, label_ink: Colour, ink: Colour, width: int, count: int) -> Canvas:
    canvas, usual = blank(width, _stat_height(count)), _stat_style(count)
    font.write(canvas, label.upper(), Rect(0, 0, width, font.HEIGHT), label_ink, align=1)
    style = font.first_fit(value, width, usual)
    font.write(canvas, value, Rect(0, font.HEIGHT, width, usual.height), ink, style, align=1)
    return canvas


def _plate(board: BoardView, caption: str) -> list[_Words]:
    name = _Words(font.shorten(board.name, BOARD_WIDTH // 3, font.BOLD), WHITE, font.BOLD)
    if caption or board.attacker == board.target:
        detail = f"· rows from {board.attacker}" if board.attacker else ""
        return [name, _Words(caption or detail, SLATE.light)]
    if board.lost:
        return [name]
    source, target = _Words(board.attacker, rivals.ATTACKER), _Words(board.target, rivals.TARGET)
    return [source, source._replace(text="→"), name, target._replace(text="→"), target]


@lru_cache(maxsize=4)
def _name_plate(plate: tuple[_Words, ...], room: int) -> Canvas:
    widths = [words.style.width(words.text) for words in plate]
    gaps = font.WIDTH * (len(plate) - 1)
    while sum(widths) + gaps > room - 12:
        widths[widths.index(max(widths))] -= font.WIDTH
    canvas, x = blank(sum(widths) + gaps + 12, font.HEIGHT + 2), 6
    box(canvas, canvas.rect, NIGHT.shadow, NIGHT.shadow)
    for words, width in zip(plate, widths, strict=True):
        font.write(canvas, words.text, Rect(x, 1, width, font.HEIGHT), words.colour, words.style)
        x += width + font.WIDTH
    return canvas.finished()


def _draw_callouts(canvas: Canvas, area: Rect, board: BoardView, look: Look) -> None:
    roomy = len(board.callouts) * (font.TALL.height - 2) <= area.height
    styles = (font.LARGE, font.TALL, font.BOLD) if roomy else (font.BOLD,)
    y = area.y
    for callout in board.callouts:
        style = font.first_fit(callout.text, area.width + _CASE_MARGIN, *styles)
        colour = look.material(callout.kind).base if callout.kind else look.ink
        text = font.outlined(callout.text, colour, look.ground, style)
        slide = round(200 * max(0.0, 0.08 - callout.age))
        place = (area.centerx + slide - text.rect.width // 2, y)
        canvas.blit(text, place, opacity=min(1.0, 4 * (1 - callout.age)))
        y += style.height + (1 if style.down == 1 else -2)
