"""A falling-blocks game: each board with its case, side panels and callouts."""

from functools import lru_cache
from typing import NamedTuple

from pygame import RLEACCEL, Rect, Surface

from tilecade.blocks.engine.pieces import NORTH, SHAPES
from tilecade.pixels import font
from tilecade.pixels.art import blank, box
from tilecade.pixels.looks import TITLE_HEIGHT, Look, look_named
from tilecade.pixels.palette import NIGHT, SLATE, WHITE
from tilecade.play.blocks.views import BoardView, MatchView
from tilecade.window.wells import Well, field_size, greyed

BOARD_WIDTH = 316
_PANEL_WIDTH = 70
_CASE_MARGIN = 8
_GUTTER = 10  # between a panel and the field; the garbage meter stands in it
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


def draw_match(canvas: Surface, area: Rect, match: MatchView, colour_blind: bool) -> None:
    """Draw the boards side by side, in the middle of an area."""
    alone = len(match.boards) == 1
    pitch = min(area.width // len(match.boards), BOARD_WIDTH + 40)
    for index, board in enumerate(match.boards):
        x = area.centerx + pitch * (2 * index + 1 - len(match.boards)) // 2
        look = look_named(board.look, colour_blind)
        case = _draw_board(canvas, (x, area.centery + _ABOVE_FIELD), board, look)
        source = f"· rows from {board.attacker}" if board.attacker else ""
        _draw_name_plate(canvas, case, board.name, match.caption if alone else source)
    if not alone:
        line = Rect(area.x, area.centery - 156, area.width, font.HEIGHT)
        font.write(canvas, match.caption, line, SLATE.light, align=0.5)


def _draw_board(canvas: Surface, centre: tuple[int, int], board: BoardView, look: Look) -> Rect:
    width, height = field_size(board)
    size = (BOARD_WIDTH, height + (2 * _CASE_MARGIN if board.lamps is None else 36))
    hold = board.hold is not None
    plan = _Plan(look, (width, height), size, hold, len(board.previews), len(board.stats))
    case = Rect((0, 0), size)
    case.center = centre
    canvas.blit(_furniture(plan), case)
    places = _places(plan, case)
    if board.hold:
        _draw_slot(canvas, places.hold, 0, board.hold, look, board.hold_used)
    for index, kind in enumerate(board.previews):
        _draw_slot(canvas, places.previews, index, kind, look, board.lost)
    _draw_stats(canvas, places.stats, board, look)
    Well(canvas, places.field, board, look).draw()
    _draw_callouts(canvas, places.callouts, board, look)
    return case


def _places(plan: _Plan, case: Rect) -> _Places:
    field = Rect((0, 0), plan.field)
    field.midleft = (case.x + _CASE_MARGIN + _PANEL_WIDTH + _GUTTER, case.centery)
    left = case.x + _CASE_MARGIN
    hold = Rect(left, field.y, _PANEL_WIDTH, (TITLE_HEIGHT + _SLOT_HEIGHT + 2) * plan.hold)
    previews = Rect(field.right + _GUTTER, field.y, _PANEL_WIDTH, TITLE_HEIGHT + 2)
    previews.height += _SLOT_HEIGHT * plan.previews
    stats = Rect(left, 0, _PANEL_WIDTH, _stat_height(plan.stats) * plan.stats + 10)
    stats.bottom = field.bottom + 2
    callouts = Rect(left, hold.bottom + 2, _PANEL_WIDTH, stats.top - hold.bottom - 4)
    return _Places(field, hold, previews, stats, callouts)


@lru_cache(maxsize=8)
def _furniture(plan: _Plan) -> Surface:
    surface = blank(*plan.case)
    places = _places(plan, surface.get_rect())
    plan.look.draw_case(surface, surface.get_rect())
    if plan.hold:
        plan.look.draw_panel(surface, places.hold, "HOLD")
    if plan.previews:
        plan.look.draw_panel(surface, places.previews, "NEXT")
    if plan.stats:
        plan.look.draw_panel(surface, places.stats, "")
    surface.set_alpha(255, RLEACCEL)  # it is all clear or solid, and so is copied quickly
    return surface


def _draw_slot(canvas: Surface, panel: Rect, index: int, kind: int, look: Look, grey: bool) -> None:
    piece = _small_piece(look, kind, grey)
    middle = panel.y + TITLE_HEIGHT + index * _SLOT_HEIGHT + _SLOT_HEIGHT // 2
    canvas.blit(piece, piece.get_rect(center=(panel.centerx, middle)))


@lru_cache(maxsize=64)
def _small_piece(look: Look, kind: int, grey: bool) -> Surface:
    size = _SMALL_CELL
    surface = blank(4 * size, 4 * size)
    for x, y, cell in SHAPES[kind][NORTH]:
        surface.blit(look.tile(greyed(cell) if grey else cell, size), (x * size, (3 - y) * size))
    return surface.subsurface(surface.get_bounding_rect())


def _stat_style(count: int) -> font.Style:
    return font.TALL if count <= _MOST_TALL_STATS else font.BOLD


def _stat_height(count: int) -> int:
    return font.HEIGHT + _stat_style(count).height + 3


def _draw_stats(canvas: Surface, panel: Rect, board: BoardView, look: Look) -> None:
    usual = _stat_style(len(board.stats))
    line = Rect(panel.x + 3, panel.y + 7, panel.width - 7, font.HEIGHT)
    for index, (label, value) in enumerate(board.stats):
        font.write(canvas, label.upper(), line, look.label, align=1)
        place = Rect(line.bottomleft, (line.width, usual.height))
        style = font.first_fit(value, line.width, usual)
        font.write(canvas, value, place, look.ink if index else look.accent, style, align=1)
        line.y += _stat_height(len(board.stats))


def _draw_name_plate(canvas: Surface, case: Rect, name: str, detail: str) -> None:
    name = font.shorten(name, case.width // 3, font.BOLD)
    taken = (len(name) + bool(name and detail)) * font.BOLD.pitch
    detail = font.shorten(detail, case.width - taken - 12)
    if width := taken + len(detail) * font.WIDTH:
        line = Rect(case.centerx - width // 2, case.bottom + 1, width, font.HEIGHT)
        box(canvas, line.inflate(12, 2).move(0, 1), NIGHT.shadow, NIGHT.shadow)
        font.write(canvas, name, line.move(0, 1), WHITE, font.BOLD)
        font.write(canvas, detail, line.move(0, 1), SLATE.light, align=1)


def _draw_callouts(canvas: Surface, area: Rect, board: BoardView, look: Look) -> None:
    roomy = len(board.callouts) * (font.TALL.height - 2) <= area.height
    styles = (font.LARGE, font.TALL, font.BOLD) if roomy else (font.BOLD,)
    y = area.y
    for callout in board.callouts:
        style = font.first_fit(callout.text, area.width + _CASE_MARGIN, *styles)
        colour = look.material(callout.kind).base if callout.kind else look.ink
        text = font.outlined(callout.text, colour, look.ground, style).copy()
        text.set_alpha(round(255 * min(1.0, 4 * (1 - callout.age))))
        slide = round(200 * max(0.0, 0.08 - callout.age))
        canvas.blit(text, text.get_rect(midtop=(area.centerx + slide, y)))
        y += style.height + (1 if style.down == 1 else -2)
