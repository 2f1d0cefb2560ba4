"""The pictures in docs/hardware.md, drawn by the simulator.

Run from the repository's root: python -m tools.led_pictures
"""

from itertools import count
from pathlib import Path

import pygame

from tilecade.blocks.arcade.cabinet import Cabinet
from tilecade.blocks.match.modes import RULES
from tilecade.led.loop import Play
from tilecade.led.options import Options
from tilecade.led.panels.panel import Picture, Size
from tilecade.led.panels.wiring import simulated_order
from tilecade.led.pattern import pattern
from tilecade.led.picture import GamePicture
from tilecade.led.players import Demo
from tilecade.pixels import font
from tilecade.pixels.palette import NIGHT, STONE
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.window.led import draw_panel

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH = 240
Shot = tuple[str, Size, Picture]


def game(caption: str, options: Options, frames: int) -> Shot:
    """Let the bot play, and then let a piece fall into view. In one colour, it must be lit."""
    rules, size = RULES[options.rules], options.wiring.size
    cabinet = Cabinet(rules, count(3).__next__)
    layout = GamePicture(rules, size, options.palette)
    play = Play(cabinet, layout, Demo(count().__next__))
    play.advance([], frames)
    game = cabinet.game
    while game.board.stack_height < 3:
        play.advance([], 1)
    while not game.piece or game.piece.y > rules.visible - 4:
        cabinet.step()
    cabinet.frame = 0
    return caption, size, layout.picture(cabinet)


def test(caption: str, options: Options) -> Shot:
    picture = pattern(options.wiring, options.palette)
    lamps = [picture[place] for place in simulated_order(options.wiring)]
    return caption, options.wiring.plain().size, lamps


def save(name: str, height: int, *shots: Shot) -> None:
    sheet = pygame.Surface((WIDTH * len(shots), height + 40))
    sheet.fill(NIGHT.dark)
    for index, (caption, size, lamps) in enumerate(shots):
        room = Rect(index * WIDTH, 4, WIDTH, height)
        draw_panel(sheet, room.inflate(-12, -12), size, lamps)
        label = Rect(room.x, room.bottom + 4, WIDTH, 20)
        font.write(
            PygameCanvas(sheet), caption, label, STONE.base, font.Style(across=2, down=2), align=0.5
        )
    pygame.image.save(sheet, IMAGES / f"{name}.png")


def main() -> None:
    save(
        "led-games",
        420,
        game("matrix, 8x8", Options(), 500),
        game("hades, 10x20", Options(rules="hades", size=(10, 20)), 900),
        game("modern, 16x32", Options(rules="modern", size=(16, 32)), 900),
        game("butterfly, 16x24", Options(rules="butterfly", size=(16, 24), colours="one"), 900),
    )
    save(
        "led-pattern",
        WIDTH,
        test("right", Options()),
        test("needs --rotate 90", Options(rotate=270)),
        test("needs --serpentine", Options(serpentine=True)),
        test("four modules", Options(size=(16, 16), module=(8, 8))),
    )


if __name__ == "__main__":
    main()
