"""Cells at their smallest: one column wide, and two to a character."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from tilecade.blocks.engine.pieces import GREY, KIND
from tilecade.terminal import colours
from tilecade.terminal.blocks.looks import LAMPS, THEMES, piece_colours
from tilecade.terminal.blocks.tiles import State
from tilecade.terminal.canvas import Glyph, Line, Rendering, Style
from tilecade.terminal.colours import Colour
from tilecade.ui.looks import Look

Shown = tuple[int, State]  # a cell's byte, or a lamp

EMPTY: Shown = (0, State.PLAIN)
_FAINT = (State.GHOST, State.HINT)


def in_halves(
    rows: Sequence[Sequence[Shown]], look: Look, rendering: Rendering, paper: Colour | None = None
) -> list[Line]:
    """The rows are bottom first, and the lines top first."""
    paper = paper or (THEMES[look.cells].paper if look.monochrome else colours.FIELD)
    pair = _pairs_of(look, rendering, paper)
    rows = [*rows, *[[EMPTY] * len(rows[0])] * (len(rows) % 2)]
    return [list(map(pair, rows[y + 1], rows[y])) for y in reversed(range(0, len(rows), 2))]


@lru_cache(maxsize=32)
def _pairs_of(look: Look, rendering: Rendering, paper: Colour) -> Callable[[Shown, Shown], Glyph]:
    inks = piece_colours(look, rendering)

    def ink_of(cell: int, state: State) -> Colour | None:
        if look.has_lamps:
            return LAMPS[cell][0] if cell else None
        if state is State.FLASHING:
            return colours.LIGHT
        if not cell or state is State.TRAIL or (state in _FAINT and not rendering.shaded):
            return None
        ink = inks[GREY if state is State.GREYED else cell & KIND]
        return ink.towards(paper, 0.65) if state in _FAINT else ink

    @cache
    def pair(above: Shown, below: Shown) -> Glyph:
        upper, lower = ink_of(*above), ink_of(*below)
        if upper and lower:
            return ("▀", Style(upper, lower)) if rendering.shaded else ("█", Style(upper, paper))
        if ink := upper or lower:
            return "▀" if upper else "▄", Style(ink, paper)
        faint = [cell for cell, state in (above, below) if state in _FAINT]
        return ("░", Style(inks[faint[0] & KIND], paper)) if faint else (" ", Style(paper=paper))

    return pair
