"""Which painter draws each cell style."""

from functools import lru_cache

from tilecade.pixels.blocks.arcade_looks import Cabinet, Console, Neon
from tilecade.pixels.blocks.looks import Circuit, Lcd, LookPainter, TextMode
from tilecade.ui.looks import CellStyle, Look

_BY_CELL_STYLE = {
    CellStyle.BEVELLED: LookPainter,
    CellStyle.OUTLINED: TextMode,
    CellStyle.LCD: Lcd,
    CellStyle.LAMPS: Circuit,
    CellStyle.CHUNKY: Console,
    CellStyle.GEMS: Cabinet,
    CellStyle.NEON: Neon,
}


@lru_cache(maxsize=32)
def painter_of(look: Look, colour_blind: bool) -> LookPainter:
    return _BY_CELL_STYLE[look.cells](look, colour_blind)
