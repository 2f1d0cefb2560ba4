"""A whole view on one canvas: backdrop, game, page, replay bar, key hints and notice."""

from functools import lru_cache

from pygame import Rect, Surface

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite, wash
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.scenery import backdrop
from tilecade.play.events import Point
from tilecade.play.views import KeyHint, Transport, View
from tilecade.window.matches import BOARD_WIDTH, draw_match
from tilecade.window.pages import PagePainter
from tilecade.window.rows import draw_slider, natural_width

SMALLEST = (640, 360)
_HINTS_HEIGHT = 17
_MARGIN = 6
_BELOW_GAME = 18  # room for the replay bar
_NOTICE_LINES = 8


class Scene:
    def __init__(self) -> None:
        self._pages = PagePainter()
        self.has_page = False

    def point(self, position: tuple[int, int], clicked: bool) -> Point | None:
        return self._pages.point(position, clicked) if self.has_page else None

    def draw(self, canvas: Surface, view: View) -> None:
        """Draw on a canvas of at least the smallest size."""
        canvas.blit(backdrop(*canvas.size))
        stage = Rect(0, 0, canvas.width, canvas.height - _HINTS_HEIGHT)
        page_area = self._draw_game(canvas, stage, view)
        self.has_page = view.page is not None
        if view.page:
            area = page_area.inflate(-2 * _MARGIN, -2 * _MARGIN)
            self._pages.draw(canvas, area, view.page, view.display.colour_blind)
        canvas.blit(_hint_bar(view.hints, canvas.width), stage.bottomleft)
        if view.transport:
            _draw_transport(canvas, stage, view.transport)
        if view.notice:
            _draw_notice(canvas, stage, view.notice)

    def _draw_game(self, canvas: Surface, stage: Rect, view: View) -> Rect:
        """Draw the game, if there is one, and return the area that is left for a page."""
        if view.game is None:
            return stage
        colour_blind = view.display.colour_blind
        game_area = Rect(stage.x, stage.y, stage.width, stage.height - _BELOW_GAME)
        if view.page and len(view.game.boards) == 1:
            width = max(BOARD_WIDTH, natural_width(view.page.rows) + 2 * _MARGIN)
            if BOARD_WIDTH + width <= stage.width:
                game_area.width = BOARD_WIDTH
                game_area.x = (stage.width - BOARD_WIDTH - width) // 2
                draw_match(canvas, game_area, view.game, colour_blind)
                return Rect(game_area.right, stage.y, width, stage.height)
        draw_match(canvas, game_area, view.game, colour_blind)
        if view.page:
            wash(canvas, stage, NIGHT.shadow, 0.6)
        return stage


@lru_cache(maxsize=2)
def _hint_bar(hints: tuple[KeyHint, ...], width: int) -> Surface:
    bar = Surface((width, _HINTS_HEIGHT), depth=32)
    bar.fill(NIGHT.shadow)
    bar.fill(NIGHT.base, (0, 0, width, 1))
    widths = [(len(hint.key) + len(hint.does)) * font.WIDTH + 23 for hint in hints]
    while sum(widths) > width:
        widths.pop()
    x = (width - sum(widths)) // 2 + 6
    for hint, taken in zip(hints, widths, strict=False):
        cap = Rect(x, 2, len(hint.key) * font.WIDTH + 7, 12)
        box(bar, cap.move(0, 2), NIGHT.light, NIGHT.light, radius=2)
        box(bar, cap, SLATE.shadow, SLATE.shadow, radius=2)
        font.write(bar, hint.key, cap.move(4, 0), WHITE)
        font.write(bar, hint.does, Rect(cap.right + 4, cap.y, taken, cap.height), SLATE.base)
        x += taken
    return bar


def _draw_transport(canvas: Surface, stage: Rect, transport: Transport) -> None:
    strip = Rect(0, stage.bottom - 11, stage.width, 12)
    canvas.fill(NIGHT.shadow, strip)
    label = Rect(strip.right - 190, strip.y + 1, 180, font.HEIGHT)
    draw_slider(canvas, Rect(12, strip.y + 5, label.x - 24, 3), transport.fraction)
    font.write(canvas, transport.label, label, WHITE)


def _draw_notice(canvas: Surface, stage: Rect, notice: str) -> None:
    lines = font.wrap(notice, 520)[:_NOTICE_LINES]
    pitch = font.HEIGHT + 1
    width = max(map(len, lines), default=0) * font.WIDTH
    toast = Rect(0, 0, width + 34, len(lines) * pitch + 11)
    toast.midbottom = (stage.centerx, stage.bottom - 4)
    box(canvas, toast.move(2, 2), NIGHT.shadow, NIGHT.shadow)
    box(canvas, toast, NIGHT.light, YELLOW.base)
    canvas.blit(sprite("marks", "right", YELLOW.base), (toast.x + 10, toast.y + 7))
    for index, line in enumerate(lines):
        place = Rect(toast.x + 22, toast.y + 6 + index * pitch, width, font.HEIGHT)
        font.write(canvas, line, place, WHITE)
