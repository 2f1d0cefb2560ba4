"""A level on the screen: its map, as large as there is room for, and its panel."""

from dataclasses import dataclass

from tilecade.chips.engine.codes import SIZE
from tilecade.terminal.canvas import Box, Canvas, Rendering
from tilecade.terminal.chips import art, legend, panel
from tilecade.terminal.chips.art import TileSize
from tilecade.terminal.chips.drawings import drawings_of
from tilecade.terminal.chips.maps import Camera
from tilecade.ui.views.chips import Card, LevelView
from tilecade.ui.views.map import VIEW_CELLS

_FRAME = 2
_GAP = 1
_WIDEST_PANEL = 42
_FEWEST_ROWS = 17  # of the whole map; with the frame, the narrow panel is as high


@dataclass(frozen=True, slots=True)
class LevelLayout:
    level: LevelView
    tile_size: TileSize
    columns: int  # in cells
    rows: int
    panel_width: int  # at least; 0 for no panel
    expendable_rows = 0

    @property
    def width(self) -> int:
        return self._map_width + (_GAP + self.panel_width if self.panel_width else 0)

    @property
    def height(self) -> int:
        return self.rows * self.tile_size.rows + _FRAME

    @property
    def _map_width(self) -> int:
        return self.columns * self.tile_size.columns + _FRAME

    def draw(self, canvas: Canvas, area: Box, rendering: Rendering) -> Box:
        """Return the part of the area that was used."""
        widest = self._map_width + _GAP + _WIDEST_PANEL if self.panel_width else self.width
        box = area.centred(min(area.width, widest), self.height)
        map_box = box._replace(width=self._map_width)
        camera = Camera(self.level, self.tile_size, self.columns, self.rows)
        camera.draw(canvas, map_box)
        if self.panel_width:
            x = map_box.right + (2 * _GAP if box.width > self.width else _GAP)
            side = Box(x, box.y, box.right - x, min(self.height + 1, area.bottom - box.y))
            self._draw_panel(canvas, camera, map_box, side, art.tile_sizes(rendering)[-1])
        return box

    def _draw_panel(
        self, canvas: Canvas, camera: Camera, map_box: Box, side: Box, small: TileSize
    ) -> None:
        card, drawings = self.level.card, drawings_of(self.level.map.definitions)
        if self.level.legend:
            box = side._replace(height=self.height)
            legend.draw_in_full(canvas, self.level.legend, box, self.tile_size, drawings)
            return
        lines = panel.status_lines(self.level.status, side.width, small, drawings)
        if sheet := self.level.sheet:
            lines = lines if side.width >= panel.ROOMY else lines[5:7]  # the clock and the chips
            lines += panel.sheet_lines(sheet, side.width, self.height - len(lines))
        canvas.stamp(side.x, side.y, lines[: side.height])
        if sheet:
            return
        rest = Box(side.x, side.y + len(lines), side.width, side.height - len(lines))
        if side.width < panel.ROOMY:
            if card:
                panel.draw_card(canvas, card, self._away_from_player(card, camera, map_box))
            return
        if card:
            height = min(rest.height, len(panel.card_lines(card, rest.width)) + _FRAME)
            panel.draw_card(canvas, card, rest._replace(height=height))
            rest = rest._replace(y=rest.y + height, height=rest.height - height)
        rest = rest._replace(y=rest.y + _GAP, height=rest.height - _GAP)
        legend.draw_names(canvas, camera.tiles_in_sight(), rest, self.tile_size, drawings)

    def _away_from_player(self, card: Card, camera: Camera, map_box: Box) -> Box:
        """Find a place over the map, above or below the player, wherever there is more room."""
        player = camera.player()
        _, row = camera.place(*((player.x, player.y) if player else self.level.focus))
        above = 1 + max(0, min(row, map_box.height - _FRAME))
        below = map_box.height - above - self.tile_size.rows
        height = min(len(panel.card_lines(card, map_box.width)) + _FRAME, max(above, below))
        return map_box._replace(
            y=map_box.y if above > below else map_box.bottom - height, height=height
        )


def layouts(level: LevelView, rendering: Rendering, *, panels: bool = True) -> list[LevelLayout]:
    """Return the ways to draw a level, from the best to the smallest."""
    *near, small = art.tile_sizes(rendering)
    if level.whole_map:
        # An odd number of rows has a middle one for the player.
        heights = (SIZE, *range(SIZE - 1, _FEWEST_ROWS - 1, -2))
        return [LevelLayout(level, small, SIZE, rows, panel.NARROWEST * panels) for rows in heights]
    return [
        LevelLayout(level, tile_size, VIEW_CELLS, VIEW_CELLS, (panel.ROOMY + 4) * panels)
        for tile_size in near
    ]
