"""How a blocks game looks, as data that every face reads.

Colours are the names of materials in assets/art/palette.txt. Each face shows a name in the shade
that suits it: a terminal may have only sixteen colours, and LEDs need purer ones.
"""

from dataclasses import dataclass
from enum import Enum

# By kind: none, I, O, T, S, Z, J, L, grey.
PIECE_COLOURS = ("stone", "cyan", "yellow", "purple", "green", "red", "blue", "orange", "slate")
_COLOUR_BLIND = ("stone", "cyan", "yellow", "pink", "teal", "rust", "blue", "orange", "slate")
_ONE_INK = ("lcd",) * len(PIECE_COLOURS)


class CellStyle(Enum):
    """How cells are drawn, with the frame and panels that go with them."""

    BEVELLED = "bevelled"  # bright tiles on a dark ground
    OUTLINED = "outlined"  # each piece is one rounded shape, on a computer's monitor
    LCD = "lcd"  # dark squares on a liquid-crystal panel
    LAMPS = "lamps"  # the dots of an LED matrix


@dataclass(frozen=True, slots=True)
class Look:
    cells: CellStyle
    colours: tuple[str, ...] = PIECE_COLOURS
    colour_blind_colours: tuple[str, ...] = _COLOUR_BLIND
    open_top: bool = False  # pieces are seen above the field as they come in
    monochrome: bool = False  # so warnings cannot be given by colour

    def piece_colours(self, colour_blind: bool) -> tuple[str, ...]:
        return self.colour_blind_colours if colour_blind else self.colours


LOOKS = {
    "modern": Look(CellStyle.BEVELLED, open_top=True),
    "league": Look(CellStyle.BEVELLED, open_top=True),
    "retro": Look(CellStyle.BEVELLED),
    "master": Look(CellStyle.BEVELLED),
    "hades": Look(CellStyle.OUTLINED),
    "butterfly": Look(CellStyle.LCD, _ONE_INK, _ONE_INK, monochrome=True),
    "matrix": Look(CellStyle.LAMPS),
}
