"""One player's board: its case, field, side panels and callouts."""

from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.art import tint
from tilecade.pixels.blocks import layout
from tilecade.pixels.blocks.layout import CASE_MARGIN, PANEL_WIDTH, SLOT_HEIGHT, Plan
from tilecade.pixels.blocks.looks import TITLE_HEIGHT, LookPainter
from tilecade.pixels.blocks.painters import painter_of
from tilecade.pixels.blocks.playfield import Playfield, greyed
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Rect, Size
from tilecade.ui.views.blocks import BoardView, Cell, Meter

_SMALL_CELL = 12
_GRADE_STYLES = (font.Style(bold=True, across=4, down=4), font.LARGE)


def sample_size(board: BoardView) -> Size:
    """A sample beside a page has a narrow case, or none if it has no figures."""
    if board.stats:
        return _sample_plan(board).case.size
    size = layout.cell_size(board.look, (board.width, board.height), layout.NARROW_WIDTH)
    return board.width * size, board.height * size


def draw_sample(canvas: Canvas, place: Rect, board: BoardView, colour_blind: bool) -> None:
    if board.stats:
        draw_board(canvas, place, _sample_plan(board), board, colour_blind)
    else:
        Playfield(canvas, place, board, painter_of(board.look, colour_blind)).draw()


def _sample_plan(board: BoardView) -> Plan:
    return layout.plan_of(board, layout.NARROW_WIDTH, narrow=True)


def draw_board(
    canvas: Canvas, case: Rect, plan: Plan, board: BoardView, colour_blind: bool
) -> None:
    look = painter_of(board.look, colour_blind)
    meters = board.meters[: len(plan.meters)]
    canvas.blit(_background(plan, look), case)
    plan = _moved(plan, case.x, case.y)
    if board.hold:
        canvas.blit(_slots((board.shapes[board.hold],), look, board.hold_used), plan.hold)
    if board.previews:
        shapes = tuple([board.shapes[kind] for kind in board.previews])
        canvas.blit(_slots(shapes, look, board.lost), plan.previews)
    for meter, panel in zip(meters, plan.meters, strict=True):
        canvas.blit(_meter(meter, panel.size, look), panel)
    _draw_stats(canvas, plan.stats, board.stats_beside(meters)[: plan.stat_count], look)
    Playfield(canvas, plan.field, board, look).draw()
    _draw_callouts(canvas, plan.callouts, board, look)


@lru_cache(maxsize=8)
def _moved(plan: Plan, x: int, y: int) -> Plan:
    return plan._replace(
        field=plan.field.move(x, y),
        hold=plan.hold.move(x, y),
        previews=plan.previews.move(x, y),
        meters=tuple(meter.move(x, y) for meter in plan.meters),
        stats=plan.stats.move(x, y),
        callouts=plan.callouts.move(x, y),
    )


@lru_cache(maxsize=8)
def _background(plan: Plan, look: LookPainter) -> Canvas:
    canvas = blank(*plan.case.size)
    look.draw_case(canvas, canvas.rect)
    for panel, title in ((plan.hold, "HOLD"), (plan.previews, "NEXT"), (plan.stats, "")):
        if panel.height:
            look.draw_panel(canvas, panel, title)
    return canvas.finished()


@lru_cache(maxsize=16)
def _slots(shapes: tuple[tuple[Cell, ...], ...], look: LookPainter, grey: bool) -> Canvas:
    canvas = blank(PANEL_WIDTH, TITLE_HEIGHT + len(shapes) * SLOT_HEIGHT)
    for index, shape in enumerate(shapes):
        if shape:
            piece = small_piece(look, shape, grey, (PANEL_WIDTH, SLOT_HEIGHT - 2))
            middle = TITLE_HEIGHT + index * SLOT_HEIGHT + SLOT_HEIGHT // 2
            canvas.blit(piece, piece.rect.centred_on(PANEL_WIDTH // 2, middle))
    return canvas.finished()


@lru_cache(maxsize=64)
def small_piece(look: LookPainter, shape: tuple[Cell, ...], grey: bool, room: Size) -> Canvas:
    columns, rows = {x for x, _, _ in shape}, {y for _, y, _ in shape}
    size = min(_SMALL_CELL, room[0] // max(4, len(columns)), room[1] // len(rows))
    canvas = blank(len(columns) * size - look.gap, len(rows) * size - look.gap)
    for x, y, cell in shape:
        place = ((x - min(columns)) * size, (max(rows) - y) * size)
        canvas.blit(look.tile(greyed(cell) if grey else cell, size), place)
    return canvas


@lru_cache(maxsize=16)
def _meter(meter: Meter, size: Size, look: LookPainter) -> Canvas:
    canvas = blank(*size)
    look.draw_panel(canvas, canvas.rect, meter.label.upper())
    inside = Rect(5, TITLE_HEIGHT + 1, size[0] - 10, size[1] - TITLE_HEIGHT - 2)
    if meter.fraction is None:
        style = font.first_fit(meter.value, inside.width, *_GRADE_STYLES)
        font.write(canvas, meter.value, inside.move(0, 2), look.accent, style, 0.5)
        return canvas
    line, ink = inside.with_height(font.TALL.height), look.alarm if meter.charged else look.accent
    if meter.limit:
        font.write(canvas, meter.value, line, look.ink, font.TALL)
        font.write(canvas, f"/{meter.limit}", line.move(0, 3), look.label, align=1)
    else:
        font.write(canvas, meter.value, line, ink, font.LARGE, 0.5)
    bar = Rect(inside.x, line.bottom + 1, inside.width, 6)
    tint(canvas, bar, look.label, 0.25)
    canvas.fill(ink, bar.with_width(round(bar.width * meter.fraction)))
    return canvas


def _draw_stats(
    canvas: Canvas, panel: Rect, stats: tuple[tuple[str, str], ...], look: LookPainter
) -> None:
    count = len(stats)
    for index, (label, value) in enumerate(stats):
        stat = _stat(label, value, look.label, look.ink if index else look.accent, count)
        canvas.blit(stat, (panel.x + 3, panel.y + 7 + index * stat.rect.height))


@lru_cache(maxsize=64)
def _stat(label: str, value: str, label_ink: Colour, ink: Colour, count: int) -> Canvas:
    width, usual = PANEL_WIDTH - 7, layout.stat_style(count)
    canvas = blank(width, layout.stat_height(count))
    font.write(canvas, label.upper(), Rect(0, 0, width, font.HEIGHT), label_ink, align=1)
    style = font.first_fit(value, width, usual)
    font.write(canvas, value, Rect(0, font.HEIGHT, width, usual.height), ink, style, align=1)
    return canvas


def _draw_callouts(canvas: Canvas, area: Rect, board: BoardView, look: LookPainter) -> None:
    roomy = len(board.callouts) * (font.TALL.height - 2) <= area.height
    styles = (font.LARGE, font.TALL, font.BOLD) if roomy else (font.BOLD,)
    y = area.y
    for callout in board.callouts:
        style = font.first_fit(callout.text, area.width + CASE_MARGIN, *styles)
        colour = look.material(callout.kind).base if callout.kind else look.ink
        text = font.outlined(callout.text, colour, look.ground, style)
        slide = round(200 * max(0.0, 0.08 - callout.age))
        place = (area.centerx + slide - text.rect.width // 2, y)
        canvas.blit(text, place, opacity=min(1.0, 4 * (1 - callout.age)))
        y += style.height + (1 if style.down == 1 else -2)
