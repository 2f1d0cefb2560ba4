"""A whole view on a phone, around the places that are kept for its buttons."""

from typing import NamedTuple

from tilecade.pixels import font
from tilecade.pixels.art import tint
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.handheld import matches
from tilecade.pixels.pages.rows import draw_slider
from tilecade.pixels.palette import NIGHT, WHITE
from tilecade.pixels.rect import Rect, Size
from tilecade.pixels.scene import Scene
from tilecade.pixels.viewport import Viewport
from tilecade.ui.views.blocks import MatchView
from tilecade.ui.views.screen import Transport, View

_TRANSPORT_HEIGHT = 13
_TRANSPORT_LABEL = 28 * font.WIDTH
_PAGE_SIZE = (300, 300)


class Room(NamedTuple):
    """What the buttons leave, on the canvas."""

    stage: Rect
    side: Rect  # above the left thumb, on a phone that lies sideways


def size_needed(view: View, is_upright: bool) -> Size:
    """Return the least stage."""
    if not view.game:
        return _PAGE_SIZE
    if isinstance(view.game, MatchView):
        width, height = matches.size_needed(view.game)
    else:
        from tilecade.pixels.handheld import levels  # a guest's page needs none of chips

        width, height = levels.size_needed(is_upright)
    return width, height + _TRANSPORT_HEIGHT * bool(view.transport)


class HandheldScene(Scene):
    """The face makes the page, the notice and the buttons."""

    def draw_in(self, canvas: Canvas, room: Room, view: View, scale: float) -> Viewport | None:
        self._begin(canvas, view, scale)
        self.page_area, stage, viewport = canvas.rect, room.stage, None
        if view.transport:
            stage = stage.with_height(stage.height - _TRANSPORT_HEIGHT)
            strip = Rect(stage.x, stage.bottom, stage.width, _TRANSPORT_HEIGHT)
            _draw_transport(canvas, strip, view.transport)
        if isinstance(view.game, MatchView):
            is_watched = bool(view.buttons) and not any(button.place for button in view.buttons)
            colour_blind = view.display.colour_blind
            self._fields = matches.draw_match(canvas, stage, view.game, colour_blind, is_watched)
            if view.page:
                tint(canvas, canvas.rect, NIGHT.shadow, 0.6)
        elif view.game:
            from tilecade.pixels.handheld import levels

            viewport = levels.draw_level(canvas, stage, room.side, view.game, self._levels, scale)
        return viewport


def _draw_transport(canvas: Canvas, strip: Rect, transport: Transport) -> None:
    canvas.fill(NIGHT.shadow, strip)
    label = strip.with_width(_TRANSPORT_LABEL).with_right(strip.right)
    draw_slider(
        canvas, Rect(strip.x + 6, strip.y + 5, label.x - strip.x - 12, 3), transport.fraction
    )
    font.write(canvas, transport.label, label, WHITE)
