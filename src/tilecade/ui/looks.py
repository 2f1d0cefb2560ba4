"""How a blocks game looks, as data that every face reads.

Colours are the names of materials in assets/art/palette.txt. Each face shows a name in the shade
that suits it: a terminal may have only sixteen colours, and LEDs need purer ones.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from tilecade.blocks.engine.rules import Rules

# By kind: none, I, O, T, S, Z, J, L, grey.
PIECE_COLOURS = ("stone", "cyan", "yellow", "purple", "green", "red", "blue", "orange", "slate")
_COLOUR_BLIND = ("stone", "cyan", "yellow", "pink", "teal", "rust", "blue", "orange", "slate")
_ONE_INK = ("lcd",) * len(PIECE_COLOURS)
_JEWELS = ("stone", "cyan", "yellow", "pink", "green", "red", "blue", "orange", "slate")
# Each pair differs among a terminal's sixteen colours too.
_PAIRS = (
    *(("orange", "teal"), ("pink", "cyan"), ("yellow", "purple"), ("green", "rust")),
    *(("cyan", "red"), ("purple", "green"), ("red", "yellow"), ("blue", "orange")),
)
_TWO_TONES = tuple(("stone", a, b, a, b, a, b, a, "slate") for a, b in _PAIRS)


class CellStyle(StrEnum):
    """How cells are drawn, with the frame and panels that go with them."""

    BEVELLED = "bevelled"  # bright tiles on a dark ground
    OUTLINED = "outlined"  # each piece is one rounded shape, on a computer's monitor
    LCD = "lcd"  # dark squares on a liquid-crystal panel
    LAMPS = "lamps"  # the dots of an LED matrix
    CHUNKY = "chunky"  # coarse two-tone tiles, on a games console
    GEMS = "gems"  # cut stones in a steel cabinet, with a line round the stack
    NEON = "neon"  # flat, glowing tiles between light tubes


@dataclass(frozen=True, slots=True)
class Look:
    cells: CellStyle
    colours: tuple[str, ...] = PIECE_COLOURS
    colour_blind_colours: tuple[str, ...] = _COLOUR_BLIND
    open_top: bool = False  # pieces are seen above the field as they come in
    monochrome: bool = False  # so warnings cannot be given by colour
    level_colours: tuple[tuple[str, ...], ...] = field(default=(), compare=False)  # in turn

    @property
    def has_lamps(self) -> bool:
        return self.cells is CellStyle.LAMPS

    def piece_colours(self, colour_blind: bool) -> tuple[str, ...]:
        return self.colour_blind_colours if colour_blind else self.colours


LOOKS = {
    "modern": Look(CellStyle.BEVELLED, open_top=True),
    "league": Look(CellStyle.NEON, open_top=True),
    "retro": Look(CellStyle.CHUNKY, _TWO_TONES[0], level_colours=_TWO_TONES),
    "master": Look(CellStyle.GEMS, _JEWELS),
    "hades": Look(CellStyle.OUTLINED),
    "butterfly": Look(CellStyle.LCD, _ONE_INK, _ONE_INK, monochrome=True),
    "matrix": Look(CellStyle.LAMPS),
}


@lru_cache(maxsize=32)
def look_of(rules: Rules, stage: int = 0) -> Look:
    """`stage` counts the rises in level. The colour-blind skin keeps its own colours."""
    look = LOOKS[rules.look]
    turns = look.level_colours or (look.colours,)
    colours = dict(enumerate(turns[stage % len(turns)])) | dict(rules.colours)
    return replace(look, colours=tuple(colours.values()))
