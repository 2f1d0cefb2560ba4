"""Still pictures of levels and games, in our own tiles. No display is needed."""

from io import BytesIO

from pygame import Surface, image

from tilecade.chips.definitions.art.appearance import SWIMMERS, appearance_of
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level
from tilecade.chips.runs.start import setting_of
from tilecade.pixels.chips.builtin import CELL, builtin_tileset
from tilecade.pixels.chips.maps import draw_map
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.ui.animation import Animation
from tilecade.ui.views.map import VIEW_CELLS, MapView, camera_corner


def picture_of_game(engine: Engine, size: int = CELL, *, whole_map: bool = False) -> Surface:
    """Return what the player sees, in RGB, with tiles of `size` pixels."""
    return picture_of_view(*Animation(engine).view(), size, whole_map=whole_map)


def picture_of_view(
    view: MapView, focus: tuple[float, float], size: int, *, whole_map: bool
) -> Surface:
    cells = SIZE if whole_map else VIEW_CELLS
    return _drawn(view, cells, size, camera_corner(focus, cells, cells)).surface


def picture_of_level(level: Level, size: int = CELL) -> Surface:
    """Nothing is disguised, and a tile that another hides is shown small in its corner."""
    setting, definitions = setting_of(level), level.definitions
    see_through = appearance_of(definitions).see_through - set(SWIMMERS)
    picture = _drawn(MapView(setting.top, setting.bottom, definitions=definitions), SIZE, size)
    lower, half = MapView(setting.bottom, bytes(CELLS), definitions=definitions), max(1, size // 2)
    for cell, (top, bottom) in enumerate(zip(setting.top, setting.bottom, strict=True)):
        if bottom not in (codes.FLOOR, codes.VOID) and top not in see_through:
            y, x = divmod(cell, SIZE)
            small = _drawn(lower, 1, half, (x, y))
            place = small.rect.with_right((x + 1) * size).with_bottom((y + 1) * size)
            picture.blit(small, place)
            picture.rectangle(NIGHT.shadow, place, width=1)
    return picture.surface


def as_png(picture: Surface) -> bytes:
    file = BytesIO()
    image.save(picture, file, "png")
    return file.getvalue()


def _drawn(
    view: MapView, cells: int, size: int, corner: tuple[float, float] = (0, 0)
) -> PygameCanvas:
    picture = PygameCanvas(Surface((cells * size, cells * size), depth=32))
    draw_map(picture, view, builtin_tileset(view.definitions), size, corner)
    return picture
