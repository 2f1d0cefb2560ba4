"""Where a level's map goes, how large its tiles are, and whose they are."""

from functools import lru_cache, partial
from math import floor
from pathlib import Path

from tilecade.chips.definitions.art.appearance import appearance_of
from tilecade.chips.engine.codes import CELLS, SIZE, WALL
from tilecade.pixels.art import box, tint
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.chips.builtin import CELL, tileset_for
from tilecade.pixels.chips.legend import legend_panel
from tilecade.pixels.chips.maps import draw_map
from tilecade.pixels.chips.overlay import Grid, draw_overlay
from tilecade.pixels.chips.panel import PANEL_WIDTH, draw_panel
from tilecade.pixels.chips.tileset import Tileset, TilesetError, TilesetLoader
from tilecade.pixels.palette import NIGHT, RED, SLATE, YELLOW, Colour
from tilecade.pixels.rect import Rect
from tilecade.pixels.scale import on_screen
from tilecade.pixels.viewport import HOLE, Viewport
from tilecade.ui.events import Pick, Trouble
from tilecade.ui.views.chips import LevelView, Tone
from tilecade.ui.views.map import VIEW_CELLS, MapView, Overlay

FRAME = 5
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

    def __init__(self, troubles: list[Trouble], load_tileset: TilesetLoader | None) -> None:
        self._load_tileset = load_tileset
        self._troubles = troubles
        self._path = ""
        self.players_own: Tileset | None = None
        self._screen_place = Rect()
        self._size = CELL
        self._corner = (0.0, 0.0)

    def use_tileset(self, path: str) -> None:
        if path != self._path:
            self._path, self.players_own = path, None
            try:
                if path and self._load_tileset:
                    self.players_own = self._load_tileset(Path(path))
            except TilesetError as error:
                self._troubles.append(Trouble(f"Cannot use the tileset {path}: {error}."))

    def pick(self, position: tuple[int, int]) -> Pick | None:
        """Return the cell of the level last drawn that is at a pixel of the screen."""
        place, (left, top) = self._screen_place, self._corner
        if not place.contains(position):
            return None
        x, y = position
        return Pick(
            floor(left + (x - place.x) / self._size), floor(top + (y - place.y) / self._size)
        )

    def draw(
        self, canvas: Canvas, stage: Rect, level: LevelView, scale: float, with_panel: bool
    ) -> tuple[Viewport, Rect]:
        """Return the map, and the area beside it, where the panel or else a page goes."""
        beside = 2 * FRAME + _GAP + PANEL_WIDTH
        room = min(stage.width - beside - 2 * _MARGIN, stage.height - 2 * FRAME - 2 * _MARGIN)
        room = max(_LEAST_ROOM, room)
        usual = self._tile_size(int(room * scale / VIEW_CELLS), scale)
        room = max(_LEAST_ROOM, int(usual * VIEW_CELLS / scale))
        left, outer = stage.centerx - (room + beside) // 2, room + 2 * FRAME
        case = Rect(left, stage.centery - outer // 2, outer, outer)
        viewport = self.draw_case(canvas, case, level, scale, usual)
        side = Rect(case.right + _GAP, case.y, PANEL_WIDTH, case.height)
        tileset = self.tileset_of(level.map)
        if level.legend:
            canvas.blit(legend_panel(level.legend, side.height, tileset), side)
        elif with_panel:
            draw_panel(canvas, side, level, tileset)
        return viewport, side

    def draw_case(
        self, canvas: Canvas, case: Rect, level: LevelView, scale: float, tile_size: int
    ) -> Viewport:
        """Draw the frame round a map, whose tiles usually have that size on the screen."""
        if level.whole_map:
            size, span, corner = _whole_map(level, case.width - 2 * FRAME, scale)
        else:
            size, span = tile_size, int(tile_size * VIEW_CELLS / scale)
            corner = level.corner(VIEW_CELLS, VIEW_CELLS)
        place = Rect(0, 0, span, span).centred_on(*case.center)
        lost = level.card is not None and level.card.tone is Tone.BAD
        _draw_frame(canvas, case, place, RED.dark if lost else SLATE.dark)
        self._size, self._corner = size, corner
        self._screen_place = on_screen(place, scale)
        viewport = self._viewport(place, level.map, size, corner)
        if level.overlay:
            viewport = Viewport(place, partial(self._draw_with_overlay, viewport, level.overlay))
        if level.whole_map:
            viewport = Viewport(place, partial(self._draw_with_marker, viewport, level.map))
        return viewport

    def tileset_of(self, view: MapView) -> Tileset:
        return tileset_for(view.definitions, self.players_own)

    def draw_preview(self, canvas: Canvas, place: Rect, view: MapView, scale: float) -> Viewport:
        _draw_frame(canvas, place.inflate(2 * FRAME, 2 * FRAME), place, SLATE.dark)
        return self.preview(place, view, scale)

    def preview(self, place: Rect, view: MapView, scale: float) -> Viewport:
        (left, top), span = _used_square(view.top, _PREVIEW_SIDES)
        size = int(place.width * scale / span)
        border = (place.width * scale / size - span) / 2
        return self._viewport(place, view, size, (left - border, top - border))

    def _viewport(
        self, place: Rect, view: MapView, size: int, corner: tuple[float, float]
    ) -> Viewport:
        tileset = self.tileset_of(view)
        return Viewport(
            place, partial(draw_map, view=view, tileset=tileset, size=size, corner=corner)
        )

    def _draw_with_overlay(self, viewport: Viewport, overlay: Overlay, canvas: Canvas) -> None:
        viewport.draw(canvas)
        left, top = (-round(each * self._size) for each in self._corner)
        draw_overlay(canvas, overlay, Grid(self._size, left, top))

    def _draw_with_marker(self, viewport: Viewport, view: MapView, canvas: Canvas) -> None:
        """Ring the player, who is easily lost among a thousand small tiles."""
        viewport.draw(canvas)
        size, (left, top) = self._size, self._corner
        pulse = abs(view.clock % _PULSE_TICKS / _PULSE_TICKS - 0.5)
        radius, width = int(size * (0.9 + pulse / 2)), size // 8
        players = appearance_of(view.definitions).players
        for sprite in view.sprites:
            if sprite.tile in players:
                centre = (int((sprite.x + 0.5 - left) * size), int((sprite.y + 0.5 - top) * size))
                canvas.circle(NIGHT.shadow, centre, radius + width, 3 * width - 1)
                canvas.circle(YELLOW.base, centre, radius, width)

    def _tile_size(self, most: int, scale: float) -> int:
        """A player's tileset fills the view. Ours is magnified by whole steps, to stay crisp."""
        if self.players_own:
            return most
        step = _FINE_STEP if scale % 1 else CELL
        return most // step * step or most


def _whole_map(level: LevelView, room: int, scale: float) -> tuple[int, int, tuple[float, float]]:
    """Return the size of a tile on the screen, of the view on the canvas, and the view's corner."""
    tiles = level.map.top
    corner, side = _used_square(tiles, _WHOLE_MAP_SIDES) if tiles[-1] == WALL else ((0, 0), SIZE)
    size = max(CELL, int(room * scale) // side // _FINE_STEP * _FINE_STEP)
    if size * side <= room * scale:
        return size, int(size * side / scale), corner
    cells = room * scale / size
    return size, room, level.corner(cells, cells)


def _draw_frame(canvas: Canvas, case: Rect, hole: Rect, colour: Colour) -> None:
    canvas.blit(_case(case.size, colour), case)
    tint(canvas, hole, HOLE, 1)  # at this size a blit is quicker than a fill


@lru_cache(maxsize=2)
def _case(size: tuple[int, int], colour: Colour) -> Canvas:
    case = Rect(0, 0, *size)
    canvas = blank(*case.inflate(3, 3).size)
    box(canvas, case.move(3, 3), NIGHT.shadow, NIGHT.shadow, radius=4)
    box(canvas, case, NIGHT.light, colour, radius=4)
    canvas.fill(NIGHT.shadow, case.inflate(4 - 2 * FRAME, 4 - 2 * FRAME))
    return canvas.finished()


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
