"""The palette. The face paints its own dark ground, so the terminal's theme does not matter."""

from typing import NamedTuple

# The terminal's own sixteen colours. One with only eight ignores BRIGHT.
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8
DARK_GREY = BLACK | BRIGHT


class Colour(NamedTuple):
    rgb: tuple[int, ...]
    basic: int  # chosen by hand: the nearest of sixteen would merge colours that must differ

    def towards(self, other: "Colour", amount: float) -> "Colour":
        """Return a shade of this colour. With few colours, all its shades look alike."""
        pairs = zip(self.rgb, other.rgb, strict=True)
        return Colour(tuple(round(a + (b - a) * amount) for a, b in pairs), self.basic)


def colour(code: str, basic: int) -> Colour:
    return Colour(tuple(bytes.fromhex(code)), basic)


GROUND = colour("12141d", BLACK)
PANEL = colour("1b1e2b", BLACK)
WELL = colour("090a10", BLACK)
GRID = colour("2c3044", DARK_GREY)
FRAME = colour("565f89", DARK_GREY)
MUTED = colour("8f98ba", WHITE)
TEXT = colour("d8def2", WHITE)
LIGHT = colour("ffffff", WHITE | BRIGHT)
ACCENT = colour("4fd2e8", CYAN)
SELECTION = colour("2f4a86", BLUE)
GOLD = colour("f7cf4a", YELLOW | BRIGHT)
DANGER = colour("f2545f", RED | BRIGHT)

# By kind: none, I, O, T, S, Z, J, L, grey. The sixteen have no orange, so L is white there.
PIECES = (
    TEXT,
    colour("35c9e3", CYAN),
    colour("f3cd3c", YELLOW),
    colour("b163e8", MAGENTA),
    colour("5fcf5a", GREEN),
    colour("ee4f5b", RED),
    colour("4a78f0", BLUE | BRIGHT),
    colour("f5913a", WHITE | BRIGHT),
    colour("737990", DARK_GREY),
)
