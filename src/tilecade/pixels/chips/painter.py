"""Where a level's map goes, how large its tiles are, and whose they are."""

from functools import lru_cache, partial
from math import floor
from pathlib import Path

from pygame import RLEACCEL, Rect, Surface, draw

from tilecade.chips.engine.codes import CELLS, SIZE, WALL
from tilecade.pixels.art import box
from tilecade.pixels.chips.bitmaps import TilesetError, load_tileset
from tilecade.pixels.chips.builtin import CELL, builtin_tileset
from tilecade.pixels.chips.maps import draw_map, is_player
from tilecade.pixels.chips.panel import PANEL_WIDTH, draw_panel
from tilecade.pixels.inset import HOLE, Inset
from tilecade.pixels.palette import NIGHT, RED, SLATE, YELLOW, Colour
from tilecade.pixels.scale import on_screen
from tilecade.ui.events import Pick, Trouble
from tilecade.ui.views.chips import LevelView, Tone
from tilecade.ui.views.map import VIEW_CELLS, MapView

_FRAME = 5
_GAP = 10
_MARGIN = 7
_LEAST_TILE = 2 * CELL
_LEAST_ROOM = _LEAST_TILE * VIEW_CELLS
_FINE_STEP = CELL // 4
_PULSE_TICKS = 20
# The sides of the squares, in cells, to which a small level is cropped.
_PREVIEW_SIDES = (8, 16, SIZE)
_WHOLE_MAP_SIDES = (12, 18, 24, SIZE)


class LevelPainter:
    """Remembers the tileset, and where the map was drawn."""

    def __init__(self, troubles: list[Trouble]) -> None:
        self._troubles = troubles
        self._path = ""
        self._tileset = builtin_tileset()
        self._screen_place = Rect()
        self._size = CELL
        self._corner = (0.0, 0.0)

    def use_tileset(self, path: str) -> None:
        if path != self._path:
            self._path, self._tileset = path, builtin_tileset()
            try:
                if path:
                    self._tileset = load_tileset(Path(path))
            except TilesetError as error:
                self._troubles.append(Trouble(f"Cannot use the tileset {path}: {error}."))

    def pick(self, position: tuple[int, int]) -> Pick | None:
        """Return the cell of the level last drawn that is at a pixel of the screen."""
        place, (left, top) = self._screen_place, self._corner
        if not place.collidepoint(position):
            return None
        x, y = position
        return Pick(
            floor(left + (x - place.x) / self._size), floor(top + (y - place.y) / self._size)
        )

    def draw(
        self, canvas: Surface, stage: Rect, level: LevelView, scale: float, with_panel: bool
    ) -> tuple[Inset, Rect]:
        """Return the map, and the area beside it, where the panel or else a page goes."""
        beside = 2 * _FRAME + _GAP + PANEL_WIDTH
        room = min(stage.width - beside - 2 * _MARGIN, stage.height - 2 * _FRAME - 2 * _MARGIN)
        room = max(_LEAST_ROOM, room)
        usual = self._tile_size(int(room * scale / VIEW_CELLS), scale)
        room = max(_LEAST_ROOM, int(usual * VIEW_CELLS / scale))
        if level.whole_map:
            size, span, corner = _whole_map(level, room, scale)
        else:
            size, span = usual, int(usual * VIEW_CELLS / scale)
            corner = level.corner(VIEW_CELLS, VIEW_CELLS)

        case = Rect(0, 0, room + 2 * _FRAME, room + 2 * _FRAME)
        case.midleft = (stage.centerx - (room + beside) // 2, stage.centery)
        place = Rect(0, 0, span, span)
        place.center = case.center
        lost = level.card is not None and level.card.tone is Tone.BAD
        _draw_frame(canvas, case, place, RED.dark if lost else SLATE.dark)
        side = Rect(case.right + _GAP, case.y, PANEL_WIDTH, case.height)
        if with_panel:
            draw_panel(canvas, side, level, self._tileset)

        self._size, self._corner = size, corner
        self._screen_place = on_screen(place, scale)
        inset = self._inset(place, level.map, size, corner)
        if level.whole_map:
            inset = Inset(place, partial(self._draw_with_marker, inset, level.map))
        return inset, side

    def draw_preview(self, canvas: Surface, place: Rect, view: MapView, scale: float) -> Inset:
        _draw_frame(canvas, place.inflate(2 * _FRAME, 2 * _FRAME), place, SLATE.dark)
        (left, top), span = _used_square(view.top, _PREVIEW_SIDES)
        size = int(place.width * scale / span)
        border = (place.width * scale / size - span) / 2
        return self._inset(place, view, size, (left - border, top - border))

    def _inset(self, place: Rect, view: MapView, size: int, corner: tuple[float, float]) -> Inset:
        tileset = self._tileset
        return Inset(place, partial(draw_map, view=view, tileset=tileset, size=size, corner=corner))

    def _draw_with_marker(self, inset: Inset, view: MapView, surface: Surface) -> None:
        """Ring the player, who is easily lost among a thousand small tiles."""
        inset.draw(surface)
        size, (left, top) = self._size, self._corner
        pulse = abs(view.clock % _PULSE_TICKS / _PULSE_TICKS - 0.5)
        radius, width = size * (0.9 + pulse / 2), size // 8
        for sprite in view.sprites:
            if is_player(sprite.tile):
                centre = ((sprite.x + 0.5 - left) * size, (sprite.y + 0.5 - top) * size)
                draw.circle(surface, NIGHT.shadow, centre, radius + width, 3 * width - 1)
                draw.circle(surface, YELLOW.base, centre, radius, width)

    def _tile_size(self, most: int, scale: float) -> int:
        """Return a whole number of times the tileset's own size, unless even that is too large.

        Where the canvas's own scale is not whole, small tiles take finer steps too.
        """
        own = max(self._tileset.cell)
        if scale % 1 and own <= _LEAST_TILE:
            return most // _FINE_STEP * _FINE_STEP
        return most // own * own or most


def _whole_map(level: LevelView, room: int, scale: float) -> tuple[int, int, tuple[float, float]]:
    """Return the size of a tile on the screen, of the view on the canvas, and the view's corner."""
    tiles = level.map.top
    corner, side = _used_square(tiles, _WHOLE_MAP_SIDES) if tiles[-1] == WALL else ((0, 0), SIZE)
    size = max(CELL, int(room * scale) // side // _FINE_STEP * _FINE_STEP)
    if size * side <= room * scale:
        return size, int(size * side / scale), corner
    cells = room * scale / size
    return size, room, level.corner(cells, cells)


def _draw_frame(canvas: Surface, case: Rect, hole: Rect, colour: Colour) -> None:
    canvas.blit(_case(case.size, colour), case)
    canvas.fill(HOLE, hole)


@lru_cache(maxsize=2)
def _case(size: tuple[int, int], colour: Colour) -> Surface:
    case = Rect((0, 0), size)
    surface = Surface(case.inflate(3, 3).size, depth=32)
    surface.fill(HOLE)
    box(surface, case.move(3, 3), NIGHT.shadow, NIGHT.shadow, radius=4)
    box(surface, case, NIGHT.light, colour, radius=4)
    surface.fill(NIGHT.shadow, case.inflate(4 - 2 * _FRAME, 4 - 2 * _FRAME))
    surface.set_colorkey(HOLE, RLEACCEL)
    return surface


@lru_cache(maxsize=1)
def _used_square(tiles: bytes, sides: tuple[int, ...]) -> tuple[tuple[int, int], int]:
    """Return the corner and the side of a square that leaves out a small level's blank border."""
    used = [divmod(cell, SIZE) for cell in range(CELLS) if tiles[cell] != tiles[-1]]
    if not used:
        return (0, 0), SIZE
    rows, columns = zip(*used, strict=True)
    extent = max(max(each) - min(each) + 1 for each in (rows, columns))
    span = next(span for span in sides if span >= extent)
    x, y = (
        max(0, min((min(each) + max(each) + 1 - span) // 2, SIZE - span))
        for each in (columns, rows)
    )
    return (x, y), span
