"""A level on a phone: the map, a small status above or beside it, and cards over it."""

from functools import lru_cache

from tilecade.chips.definitions.tiles import Tile
from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.chips import panel
from tilecade.pixels.chips.builtin import builtin_tileset
from tilecade.pixels.chips.legend import legend_panel
from tilecade.pixels.chips.maps import resized
from tilecade.pixels.chips.painter import FRAME, LevelPainter
from tilecade.pixels.chips.tileset import Tileset
from tilecade.pixels.palette import CYAN, GREEN, NIGHT, RED, SLATE, STONE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Rect, Size
from tilecade.pixels.viewport import Viewport
from tilecade.ui.views.chips import LevelView, Status
from tilecade.ui.views.map import VIEW_CELLS

_TILE = 32
_CASE = VIEW_CELLS * _TILE + 2 * FRAME
_STATUS_HEIGHT = 46
_COUNTER = Rect(0, 0, 66, 24)
_ICON = 16
_SLOTS = 8
_TALLEST_CARD = 4 * _TILE + FRAME  # so that the middle row stays in sight


def size_needed(is_upright: bool) -> Size:
    return panel.PANEL_WIDTH + 4, _CASE + 4 + (_STATUS_HEIGHT + 2) * is_upright


def draw_level(
    canvas: Canvas, stage: Rect, side: Rect, level: LevelView, painter: LevelPainter, scale: float
) -> Viewport:
    """The status goes in `side`, or if that is empty, above the map."""
    tileset = painter.tileset_of(level.map)
    case = Rect(0, 0, _CASE, _CASE).centred_on(*stage.center)
    if not side.width:
        spare = stage.height - _CASE - _STATUS_HEIGHT
        side = Rect(case.x, stage.y + 2 + spare // 8, _CASE, _STATUS_HEIGHT)
        case = case._replace(y=side.bottom + 2)
    viewport = painter.draw_case(canvas, case, level, scale, int(_TILE * scale))
    canvas.blit(_status(level.status, panel.is_flashing(level), tileset, side.size), side)
    left = stage.centerx - panel.PANEL_WIDTH // 2
    if level.legend:
        canvas.blit(legend_panel(level.legend, case.height, tileset), (left, case.y))
    elif level.card:
        card = panel.card_picture(level.card, _TALLEST_CARD)
        y = min(case.bottom + 3, stage.bottom - card.rect.height)
        player = case.y + FRAME + (level.focus[1] - level.corner(VIEW_CELLS, VIEW_CELLS)[1]) * _TILE
        canvas.blit(card, (left, case.y if player + _TILE // 2 > y else y))
    return viewport


@lru_cache(maxsize=2)
def _status(status: Status, flashing: bool, tileset: Tileset, size: Size) -> Canvas:
    canvas = blank(*size)
    inside = canvas.rect.inflate(-8, -6)
    line, tags = inside.with_height(font.HEIGHT + 2), " ".join(status.tags or (status.ruleset,))
    is_strip = inside.width >= 4 * _COUNTER.width
    if is_strip:
        tag_line, clock = line, _COUNTER.move(inside.x, line.bottom + 3)
        line = line.with_width(line.width - font.PLAIN.width(tags) - font.WIDTH)
        pitch, columns = (inside.width - 2 * _COUNTER.width - 6) // _SLOTS, _SLOTS
        first = Rect(inside.right - _SLOTS * pitch + 1, clock.y + 3, _ICON + 2, _ICON + 2)
    else:
        tag_line = line.move(0, line.height)
        clock = _COUNTER.move(inside.x, tag_line.bottom + 3)
        pitch, columns = min(_TILE + 3, inside.width // 4), 4
        first = Rect(inside.x, clock.bottom + 4, pitch - 1, pitch - 1)
    places = (divmod(index, columns) for index in range(_SLOTS))
    slots = [first.move(x * pitch, y * pitch) for y, x in places]
    box(
        canvas,
        canvas.rect.with_height(max(clock.bottom, slots[-1].bottom) + 4),
        NIGHT.base,
        SLATE.dark,
    )
    number = font.write(canvas, f"{status.number} ", line, CYAN.base, font.BOLD)
    title = Rect(number.right, line.y, line.right - number.right, line.height)
    font.write(canvas, status.title, title, WHITE, font.BOLD)
    font.write(canvas, tags, tag_line, YELLOW.light if status.tags else SLATE.base, align=is_strip)
    seconds, ink = panel.clock_of(status)
    _draw_counter(canvas, clock, sprite("panel", "stopwatch"), seconds, ink, flashing)
    chip = builtin_tileset(tileset.definitions).frame(Tile.CHIP)
    ink = YELLOW.base if status.chips else GREEN.base
    _draw_counter(canvas, clock.move(clock.width + 2, 0), chip, str(status.chips), ink, False)
    panel.fill_slots(canvas, slots, panel.inventory(status, tileset), tileset)
    return canvas.finished()


def _draw_counter(
    canvas: Canvas, rect: Rect, icon: Canvas, value: str, ink: Colour, flashing: bool
) -> None:
    box(canvas, rect, RED.shadow if flashing else NIGHT.shadow, NIGHT.light)
    badge = Rect(rect.x + 3, rect.y + 3, _ICON + 2, _ICON + 2)
    box(canvas, badge, STONE.base, STONE.base, radius=2)
    canvas.blit(resized(icon, icon.rect.size, _ICON), badge.inflate(-2, -2))
    digits = Rect(badge.right + 1, rect.y + 1, rect.right - badge.right - 4, rect.height)
    style = font.first_fit(value, digits.width, font.LARGE, font.TALL)
    font.write(canvas, value, digits, WHITE if flashing else ink, style, align=1)
