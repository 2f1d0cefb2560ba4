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
FIELD = colour("090a10", BLACK)
GRID = colour("2c3044", DARK_GREY)
FRAME = colour("565f89", DARK_GREY)
MUTED = colour("8f98ba", WHITE)
TEXT = colour("d8def2", WHITE)
LIGHT = colour("ffffff", WHITE | BRIGHT)
ACCENT = colour("4fd2e8", CYAN)
SELECTION = colour("2f4a86", BLUE)
GOLD = colour("f7cf4a", YELLOW | BRIGHT)
DANGER = colour("f2545f", RED | BRIGHT)

# The colours that `ui.looks` names. The sixteen have no orange, so white stands in.
BY_NAME = {
    "stone": TEXT,
    "slate": colour("737990", DARK_GREY),
    "cyan": colour("35c9e3", CYAN),
    "yellow": colour("f3cd3c", YELLOW),
    "purple": colour("b163e8", MAGENTA),
    "pink": colour("d683b2", MAGENTA),
    "green": colour("5fcf5a", GREEN),
    "teal": colour("12a37f", GREEN),
    "red": colour("ee4f5b", RED),
    "rust": colour("d55e00", RED),
    "blue": colour("4a78f0", BLUE | BRIGHT),
    "orange": colour("f5913a", WHITE | BRIGHT),
    "lcd": colour("1f2a1c", BLACK),
}
