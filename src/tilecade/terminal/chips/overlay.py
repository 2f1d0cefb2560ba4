"""What is written over a map: ways, wires and numbers."""

from collections.abc import Callable
from itertools import cycle, pairwise
from string import ascii_lowercase

from tilecade.terminal import colours
from tilecade.terminal.canvas import Canvas, Style
from tilecade.terminal.chips.art import TileSize
from tilecade.ui.views.map import Overlay, Spot

_ARROWS = {(0, -1): "^", (-1, 0): "<", (0, 1): "v", (1, 0): ">"}
_WAY = Style(colours.FIELD, colours.GOLD, bold=True, solid=True)
_NUMBER = Style(colours.FIELD, colours.LIGHT, solid=True)
_SLIDER = Style(colours.FIELD, colours.ACCENT, solid=True)
_WIRE = Style(colours.LIGHT, colours.DANGER, bold=True, solid=True)


def draw_overlay(
    picture: Canvas,
    overlay: Overlay,
    size: TileSize,
    place: Callable[[int, int], tuple[int, int]],
    player: Spot | None,
) -> None:
    """No line can be drawn, so both ends of a wire have the same letter."""

    def write(spot: Spot, text: str, style: Style, right: float, lower: bool) -> None:
        if spot != player:
            x, y = place(*spot)
            x += int(right * max(0, size.columns - len(text)))
            picture.write(x, y + lower * (size.rows - 1), text, style)

    for spot in set(overlay.trail) - {player}:
        left, top = place(*spot)
        x, y = left + size.columns - 1, top + size.rows - 1
        if picture.box.holds(x, y):
            picture.write(x, y, "•", Style(colours.ACCENT, picture.rows[y][x][1].paper, bold=True))
    letters: dict[Spot, str] = {}
    for letter, (button, target) in zip(
        cycle(ascii_lowercase), (*overlay.trap_wires, *overlay.clone_wires)
    ):
        letters[button] = letters.setdefault(target, letter)
    for spot, letter in letters.items():
        write(spot, letter, _WIRE, 1, False)
    for before, after in reversed(list(pairwise(overlay.way))):
        write(
            before, _ARROWS.get((after[0] - before[0], after[1] - before[1]), "*"), _WAY, 0.5, True
        )
    for number, spot in enumerate(overlay.monsters, 1):
        write(spot, str(number), _NUMBER, 0, False)
    for number, spot in enumerate(overlay.sliders, 1):
        write(spot, f"s{number}", _SLIDER, 1, True)
