"""The pictures of docs/firmware.md, from a simulated board's writes. Needs MicroPython."""

import tempfile
from pathlib import Path

import pygame

from tests.support.boards import RULES, Bench, whole_game
from tests.support.panels import pixel
from tilecade.blocks.engine.lamps import RED, YELLOW
from tilecade.pixels.leds import draw_lamps
from tilecade.pixels.pygame_canvas import PygameCanvas

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 2026
GAP = 12


def pictures_of(build: str, rows: int) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        outcome = Bench(Path(folder), build).run(whole_game(RULES[build], SEED, rows), SEED)
    return list(outcome.pictures.values())


def lamp_panel(lamps: bytes) -> pygame.Surface:
    canvas = PygameCanvas(pygame.Surface((160, 160), depth=32))
    draw_lamps(canvas, canvas.rect, 8, lamps, colour_blind=False)
    return canvas.surface


def screen(memory: bytes) -> pygame.Surface:
    surface = pygame.Surface((134, 70), depth=32)
    for x in range(128):
        for y in range(64):
            if pixel(memory, x, y):
                surface.set_at((x + 3, y + 3), "#c8ecff")
    return pygame.transform.scale_by(surface, 2)


def save(name: str, panels: list[pygame.Surface]) -> None:
    width, height = panels[0].get_size()
    sheet = pygame.Surface((len(panels) * (width + GAP) - GAP, height), pygame.SRCALPHA)
    for place, panel in enumerate(panels):
        sheet.blit(panel, (place * (width + GAP), 0))
    pygame.image.save(sheet, IMAGES / name)


def main() -> None:
    seen = pictures_of("matrix", rows=5)
    falling = min((each for each in seen if each.count(RED) == 4), key=lambda each: each.count(0))
    flashing = next(each for each in seen if YELLOW in each)
    count = seen[-80]
    save("firmware-matrix.png", [lamp_panel(each) for each in (seen[1], falling, flashing, count)])
    seen = pictures_of("butterfly", rows=6)
    save("firmware-butterfly.png", [screen(seen[at]) for at in (5, len(seen) * 3 // 4, -1)])


if __name__ == "__main__":
    main()
