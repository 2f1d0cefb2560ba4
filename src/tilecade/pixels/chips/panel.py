"""What stands beside the map: the level's name, its counters, the inventory and the card."""

from functools import lru_cache

from tilecade.chips.definitions.thing import Sort
from tilecade.chips.definitions.tiles import Tile
from tilecade.pixels import font
from tilecade.pixels.art import box, sprite, tint, title_bar
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.chips.builtin import builtin_tileset
from tilecade.pixels.chips.maps import resized
from tilecade.pixels.chips.tileset import Tileset
from tilecade.pixels.palette import CYAN, GREEN, NIGHT, RED, SLATE, STONE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Rect
from tilecade.ui.views.chips import CURSOR, Card, LevelView, Sheet, Status, Tone

PANEL_WIDTH = 304
_STATUS_HEIGHT = 156
_PADDING = 8
_SHADOW = 3
_ICON = 32
_SLOT = _ICON + 2
_SLOTS = 8
_BLINK_TICKS = 5
_LINE_PITCH = font.HEIGHT + 3
_CARD_TITLE_HEIGHT = 26
_DIGITS = font.Style(bold=True, across=3, down=3)
_TONES = {Tone.PLAIN: CYAN, Tone.HINT: YELLOW, Tone.BAD: RED}


def draw_panel(canvas: Canvas, area: Rect, level: LevelView, tileset: Tileset) -> None:
    canvas.blit(_status(level.status, is_flashing(level), tileset), area)
    top = area.y + _STATUS_HEIGHT + _PADDING
    if level.sheet:
        canvas.blit(_sheet(level.sheet, area.bottom - top), (area.x, top))
    elif level.card:
        canvas.blit(card_picture(level.card, area.bottom - top), (area.x, top))


def is_flashing(level: LevelView) -> bool:
    return level.status.hurry and level.map.clock // _BLINK_TICKS % 2 == 1


def clock_of(status: Status) -> tuple[str, Colour]:
    if status.clock:
        return status.clock, WHITE
    if status.seconds is None:
        return "---", SLATE.dark
    return str(status.seconds), RED.base if status.hurry else WHITE


def plate(height: int, edge: Colour) -> tuple[Canvas, Rect]:
    """Return an empty panel with its shadow, and the area within its padding."""
    canvas = blank(PANEL_WIDTH + _SHADOW, height + _SHADOW)
    rect = Rect(0, 0, PANEL_WIDTH, height)
    box(canvas, rect.move(_SHADOW, _SHADOW), NIGHT.shadow, NIGHT.shadow, radius=4)
    box(canvas, rect, NIGHT.base, edge, radius=4)
    return canvas, rect.inflate(-2 * _PADDING, -2 * _PADDING)


@lru_cache(maxsize=2)
def _status(status: Status, flashing: bool, tileset: Tileset) -> Canvas:
    canvas, inside = plate(_STATUS_HEIGHT, SLATE.dark)
    _draw_heading(canvas, inside, status)
    clock = Rect(inside.x, 54, inside.width // 2 - 3, 50)
    seconds, ink = clock_of(status)
    _draw_counter(canvas, clock, sprite("panel", "stopwatch"), "TIME", seconds, ink, flashing)
    chips = clock.with_right(inside.right)
    ink = YELLOW.base if status.chips else GREEN.base
    _draw_counter(
        canvas,
        chips,
        builtin_tileset(tileset.definitions).frame(Tile.CHIP),
        "CHIPS LEFT",
        str(status.chips),
        ink,
    )
    row = inside.with_height(_SLOT).with_bottom(inside.bottom - 1)
    _draw_inventory(canvas, row, status, tileset)
    return canvas.finished()


def _draw_inventory(canvas: Canvas, row: Rect, status: Status, tileset: Tileset) -> None:
    """Keys and boots have fixed places, unless the pack has other items that need the room."""
    held = inventory(status, tileset)
    if not _has_own_items(tileset):
        for index, (tile, count) in enumerate(held):
            x = row.x + index * (_SLOT + 1) + 9 * (index >= _SLOTS // 2)
            _draw_slot(canvas, Rect(x, row.y, _SLOT, _SLOT), tileset, tile, count)
        return
    rows = 1 if len(held) <= _SLOTS else 2
    columns, size = rows * _SLOTS, _ICON // rows + 2
    pitch = row.width // columns
    slots = [
        Rect(row.x + x * pitch + 2 - rows, row.y + y * size - rows + 1, size, size)
        for y in range(rows)
        for x in range(columns)
    ]
    fill_slots(canvas, slots, held, tileset)


def inventory(status: Status, tileset: Tileset) -> list[tuple[int, int]]:
    """Return the tile and the count for each slot."""
    classic = list(enumerate(status.items[:_SLOTS], Tile.BLUE_KEY))
    if not _has_own_items(tileset):
        return classic
    return [(tile, count) for tile, count in (*status.own_items, *classic) if count]


def _has_own_items(tileset: Tileset) -> bool:
    return any(thing.sort is Sort.ITEM for thing in tileset.definitions.new)


def fill_slots(
    canvas: Canvas, slots: list[Rect], held: list[tuple[int, int]], tileset: Tileset
) -> None:
    if len(held) > len(slots):  # the legend lists them all
        more = slots.pop().union(slots.pop())
        font.write(canvas, f"+{len(held) - len(slots)}", more, WHITE, font.BOLD, 0.5)
    for slot in slots[len(held) :]:
        box(canvas, slot, NIGHT.shadow, NIGHT.light, radius=2)
    for slot, (tile, count) in zip(slots, held, strict=False):
        _draw_slot(canvas, slot, tileset, tile, count)


def _draw_heading(canvas: Canvas, inside: Rect, status: Status) -> None:
    title_bar(canvas, Rect(1, 1, PANEL_WIDTH - 2, 44), NIGHT.light)
    canvas.fill(CYAN.dark, (1, 45, PANEL_WIDTH - 2, 1))
    line = Rect(inside.x, 6, inside.width, 12)
    font.write(canvas, f"LEVEL {status.number}", line, CYAN.base, font.BOLD)
    right = line.right
    for word in (status.ruleset, *status.tags):
        material = SLATE if right == line.right else YELLOW
        badge = line.with_width(len(word) * font.WIDTH + 7).with_right(right)
        box(canvas, badge, material.shadow, material.shadow, radius=2)
        font.write(canvas, word, badge.move(1, 0), material.light, align=0.5)
        right = badge.x - 3
    title = Rect(inside.x, 21, inside.width, 22)
    style = font.first_fit(status.title, title.width, font.LARGE, font.TALL)
    font.write(canvas, status.title, title, WHITE, style)


def _draw_counter(
    canvas: Canvas,
    rect: Rect,
    icon: Canvas,
    label: str,
    value: str,
    ink: Colour,
    flashing: bool = False,
) -> None:
    box(canvas, rect, RED.shadow if flashing else NIGHT.shadow, NIGHT.light)
    badge = Rect(rect.x + 6, rect.y + 6, rect.height - 12, rect.height - 12)
    box(canvas, badge, STONE.base, STONE.base)
    picture = resized(icon, icon.rect.size, _ICON)
    canvas.blit(picture, picture.rect.centred_on(*badge.center))
    text = Rect(badge.right + 2, rect.y + 5, rect.right - badge.right - 9, font.HEIGHT)
    font.write(canvas, label, text, SLATE.base, align=1)
    digits = Rect(text.x, text.bottom + 1, text.width + 2, rect.height - 17)
    style = font.first_fit(value, digits.width, _DIGITS, font.LARGE, font.TALL)
    font.write(canvas, value, digits, WHITE if flashing else ink, style, align=1)


def _draw_slot(canvas: Canvas, slot: Rect, tileset: Tileset, tile: int, count: int) -> None:
    ground = STONE.base if count else NIGHT.shadow
    box(canvas, slot, ground, WHITE if count else NIGHT.light, radius=2)
    inner = slot.inflate(-2, -2)
    canvas.blit(resized(tileset.frame(tile), tileset.cell, inner.width), inner)
    if not count:
        tint(canvas, inner, NIGHT.shadow, 0.86)
    elif count > 1 and tileset.definitions[tile].counted:
        style = font.BOLD if slot.width == _SLOT else font.PLAIN
        number = font.outlined(str(count), WHITE, NIGHT.shadow, style)
        canvas.blit(number, number.rect.with_right(slot.right).with_bottom(slot.bottom))


@lru_cache(maxsize=1)
def _sheet(sheet: Sheet, height: int) -> Canvas:
    canvas, inside = plate(height, CYAN.dark)
    line = inside.with_height(_LINE_PITCH).move(0, -2)
    font.write(canvas, sheet.verdict, line, YELLOW.light, font.BOLD)
    font.write(canvas, sheet.facts, line.with_bottom(inside.bottom + 4), SLATE.base)
    most = inside.height // _LINE_PITCH - 2
    for index, (done, ahead) in enumerate(sheet.lines(inside.width // font.WIDTH, most), 1):
        place = line.move(0, index * _LINE_PITCH + 3)
        font.write(canvas, done, place, WHITE)
        place = place.move(len(done) * font.WIDTH, 0)
        font.write(canvas, ahead, place, SLATE.base)
        if ahead.startswith(CURSOR):
            canvas.fill(YELLOW.base, (place.x + 1, place.y, 3, place.height))
    return canvas.finished()


@lru_cache(maxsize=1)
def card_picture(card: Card, room: int) -> Canvas:
    tone, width = _TONES[card.tone], PANEL_WIDTH - 2 * _PADDING
    lines = [line for paragraph in card.paragraphs for line in font.wrap(paragraph, width)]
    text_room = room - _CARD_TITLE_HEIGHT - _PADDING
    lines = lines[: text_room // font.HEIGHT]
    pitch = min(_LINE_PITCH, text_room // max(1, len(lines)))
    height = min(room, _CARD_TITLE_HEIGHT + len(lines) * pitch + 3 * _PADDING)
    canvas, inside = plate(height, tone.base)
    title_bar(canvas, Rect(1, 1, PANEL_WIDTH - 2, _CARD_TITLE_HEIGHT - 1), tone.shadow)
    title = Rect(inside.x, 2, width, _CARD_TITLE_HEIGHT - 2)
    style = font.first_fit(card.title, width, font.LARGE, font.TALL)
    font.write(canvas, card.title, title, tone.light, style, 0.5)
    top = (_CARD_TITLE_HEIGHT + height - len(lines) * pitch) // 2
    for index, line in enumerate(lines):
        place = Rect(inside.x, top + index * pitch, width, pitch)
        font.write(canvas, line, place, WHITE, align=0.5)
    return canvas.finished()
