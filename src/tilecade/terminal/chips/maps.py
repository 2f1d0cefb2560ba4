"""A level's map: the part that the camera sees, or all of it in miniature."""

import math
from dataclasses import dataclass

from tilecade.chips.definitions.art.appearance import appearance_of
from tilecade.chips.engine.codes import FLOOR, SIZE
from tilecade.terminal import colours
from tilecade.terminal.canvas import Box, Canvas, Glyph, Rendering, Style
from tilecade.terminal.chips.art import Drawing, TileSize
from tilecade.terminal.chips.drawings import drawings_of, extra
from tilecade.terminal.chips.overlay import draw_overlay
from tilecade.terminal.colours import Colour
from tilecade.ui.events import Pick
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.map import MapView, Sprite

_FRAME = Style(colours.FRAME)


class Camera:
    """Shows `columns` x `rows` cells. It moves a character at a time."""

    def __init__(self, level: LevelView, tile_size: TileSize, columns: int, rows: int) -> None:
        self._map, self._tile_size = level.map, tile_size
        self._overlay = level.overlay
        self._drawings = drawings_of(level.map.definitions)
        self._players = appearance_of(level.map.definitions).players
        self._width, self._height = columns * tile_size.columns, rows * tile_size.rows
        self._left, self._top = self._in_characters(*level.corner(columns, rows))
        self._xs = range(
            self._left // tile_size.columns, -(-(self._left + self._width) // tile_size.columns)
        )
        self._ys = range(
            self._top // tile_size.rows, -(-(self._top + self._height) // tile_size.rows)
        )

    def place(self, x: float, y: float) -> tuple[int, int]:
        """Return where in the picture a cell starts."""
        across, down = self._in_characters(x, y)
        return across - self._left, down - self._top

    def player(self) -> Sprite | None:
        return next((each for each in self._map.sprites if each.tile in self._players), None)

    def tiles_in_sight(self) -> set[int]:
        """What a sprite covers is left out: a block may hide something."""
        sprites = self._sprites_in_sight()
        cells = {SIZE * y + x for y in self._ys for x in self._xs} - set(map(_cell_under, sprites))
        return {self._map.top[cell] for cell in cells} | {sprite.tile for sprite in sprites}

    def draw(self, canvas: Canvas, box: Box) -> None:
        """`box` includes the frame."""
        inside = box.inset(1, 1)
        canvas.frame(box, _FRAME)
        canvas.stamp(inside.x, inside.y, self._picture().rows)
        canvas.on_click(inside, self._pick)
        if self._ys.start > 0 and self._tile_size.rows == 1:
            canvas.centre(box, box.y, " ▴ ", Style(colours.ACCENT))
        if self._ys.stop < SIZE and self._tile_size.rows == 1:
            canvas.centre(box, box.bottom - 1, " ▾ ", Style(colours.ACCENT))

    def _pick(self, x: int, y: int) -> Pick:
        return Pick(
            (self._left + x) // self._tile_size.columns, (self._top + y) // self._tile_size.rows
        )

    def _in_characters(self, x: float, y: float) -> tuple[int, int]:
        # Not round(), whose halves go to even numbers: the player would shake against the camera.
        return math.floor(x * self._tile_size.columns + 0.501), math.floor(
            y * self._tile_size.rows + 0.501
        )

    def _sprites_in_sight(self) -> list[Sprite]:
        xs, ys = self._xs, self._ys
        return [
            sprite
            for sprite in self._map.sprites
            if xs.start - 1 < sprite.x < xs.stop and ys.start - 1 < sprite.y < ys.stop
        ]

    def _picture(self) -> Canvas:
        picture = Canvas(self._width, self._height)
        top, bottom, clock = self._map.top, self._map.bottom, self._map.clock
        drawings = self._drawings
        for y in self._ys:
            cells = [
                drawings[top[cell]].lines(self._tile_size, clock, drawings[bottom[cell]])
                for cell in range(SIZE * y + self._xs.start, SIZE * y + self._xs.stop)
            ]
            lines = (
                [glyph for part in parts for glyph in part] for parts in zip(*cells, strict=True)
            )
            picture.stamp(*self.place(self._xs.start, y), lines)
        for sprite in sorted(self._sprites_in_sight(), key=lambda s: s.tile in self._players):
            ground = top[_cell_under(sprite)]
            drawing = drawings.of_sprite(sprite, ground)
            place = self.place(sprite.x, sprite.y)
            picture.stamp(*place, drawing.lines(self._tile_size, clock, drawings[ground]))
        for burst in self._map.bursts:
            drawing = extra(f"{burst.kind.name.lower()} {1 if burst.age < 0.5 else 2}")
            self._draw_burst(picture, drawing, *self.place(burst.x, burst.y))
        if self._overlay:
            here = (round(player.x), round(player.y)) if (player := self.player()) else None
            draw_overlay(picture, self._overlay, self._tile_size, self.place, here)
        return picture

    def _draw_burst(self, picture: Canvas, burst: Drawing, left: int, top: int) -> None:
        """Keep the background colours that are there, and never cover the player."""
        players = self._drawings.papers_of(self.player())
        for y, line in enumerate(burst.pictures[self._tile_size], top):
            for x, character in enumerate(line, left):
                if character != " " and picture.box.holds(x, y):
                    paper = picture.rows[y][x][1].paper
                    if paper not in players:
                        picture.rows[y][x] = character, Style(burst.ink, paper, bold=True)


def _cell_under(sprite: Sprite) -> int:
    x, y = (max(0, min(round(along), SIZE - 1)) for along in (sprite.x, sprite.y))
    return SIZE * y + x


@dataclass(frozen=True, slots=True)
class Preview:
    """A whole map in half blocks, one to a cell."""

    map: MapView
    width = SIZE + 2
    height = SIZE // 2 + 2

    def draw(self, canvas: Canvas, area: Box, rendering: Rendering) -> Box:
        box = area.centred(self.width, self.height)
        canvas.frame(box, _FRAME)
        drawings = drawings_of(self.map.definitions)
        dots = [_dot(drawings[tile], drawings[FLOOR]) for tile in self.map.top]
        for row in range(SIZE // 2):
            upper = range(2 * row * SIZE, (2 * row + 1) * SIZE)
            line: list[Glyph] = [("▀", Style(dots[cell], dots[cell + SIZE])) for cell in upper]
            canvas.put(box.x + 1, box.y + 1 + row, line)
        return box


def _dot(drawing: Drawing, floor: Drawing) -> Colour:
    """Return the one colour that stands for a tile: its ink, if its paper is only floor."""
    is_mark = drawing is not floor and (drawing.is_tinted or drawing.paper == floor.paper)
    return drawing.ink if is_mark else drawing.paper or drawing.ink
