"""Shares the screen out among the parts of a view."""

from collections.abc import Sequence
from typing import Protocol

from tilecade.terminal import colours
from tilecade.terminal.blocks import matches
from tilecade.terminal.canvas import BLANK, Box, Canvas, Glyph, Rendering, Style, glyphs
from tilecade.terminal.pages import page as page_painter
from tilecade.terminal.pages.qr_code import CodeLayout
from tilecade.terminal.pages.rows import slider
from tilecade.text import shorten, width, wrap
from tilecade.ui.views.blocks import BoardView, MatchView
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.map import MapView
from tilecade.ui.views.screen import KeyHint, Page, QrCode, Transport, View

_GAP = 2
_HINT_GAP = 3
_LONGEST_TRANSPORT = 100
_TRANSPORT_LABEL = 28  # kept even for a shorter label, so that the bar holds still
_LONGEST_NOTICE = 76
_NARROWEST_BESIDE_A_MAP = 44  # titles are cut to leave room for the preview

_Companion = MatchView | LevelView | BoardView | MapView | QrCode


class _Layout(Protocol):
    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def draw(self, canvas: Canvas, area: Box, rendering: Rendering) -> Box:
        """Return the part of the area that was used."""


class _GameLayout(_Layout, Protocol):
    @property
    def expendable_rows(self) -> int:
        """How many rows too high it may be, at the cost of its frame and the key hints."""


def draw(canvas: Canvas, view: View, rendering: Rendering) -> bool:
    """Draw a view and return True, or say how much room it needs and return False."""
    whole = canvas.box
    footer = 2 if view.transport else 1
    needed = _smallest_size(view, footer, rendering)
    if whole.width < needed[0] or whole.height < needed[1]:
        _draw_too_small(canvas, needed)
        return False
    area = whole._replace(height=whole.height - footer)
    message = view.message
    notice = wrap(message, min(_LONGEST_NOTICE, whole.width - 4)) if message else ()
    notice = notice[: area.height // 3]
    if view.page:
        _draw_page(canvas, view, view.page, area, len(notice), rendering)
        _draw_hints(canvas, view.hints)
    elif view.game:
        _draw_game(canvas, view, view.game, area, rendering)
    if view.transport:
        _draw_transport(canvas, view.transport, area.bottom)
    _draw_notice(canvas, notice)
    return True


def _smallest_size(view: View, footer: int, rendering: Rendering) -> tuple[int, int]:
    if view.game is None:
        return page_painter.SMALLEST
    smallest = _layouts(view.game, rendering)[-1]
    return max(page_painter.SMALLEST[0], smallest.width), max(
        page_painter.SMALLEST[1], smallest.height + footer
    )


def _first_that_fits(layouts: Sequence[_Layout], area: Box) -> _Layout | None:
    fitting = (each for each in layouts if each.width <= area.width and each.height <= area.height)
    return next(fitting, None)


def _draw_game(
    canvas: Canvas, view: View, game: MatchView | LevelView, area: Box, rendering: Rendering
) -> None:
    layout = next(
        each
        for each in _layouts(game, rendering)
        if each.width <= area.width
        and each.height - (0 if view.transport else each.expendable_rows) <= area.height
    )
    if layout.height <= area.height:
        layout.draw(canvas, area, rendering)
        _draw_hints(canvas, view.hints)
        return
    margin = layout.draw(canvas, canvas.box, rendering).x - _GAP
    lines = [line for line in map(_hint, view.hints) if len(line) <= margin]
    canvas.stamp(1, canvas.box.bottom - len(lines), lines)


def _draw_page(
    canvas: Canvas, view: View, page: Page, area: Box, notice_rows: int, rendering: Rendering
) -> None:
    below_notice = area._replace(y=notice_rows, height=area.height - notice_rows)
    companion = view.game or page.aside
    page_width = page_painter.natural_width(page)
    if isinstance(companion, MapView):
        page_width = min(page_width, _NARROWEST_BESIDE_A_MAP)
    room = area._replace(width=area.width - page_width - _GAP)
    beside = _first_that_fits(_layouts_beside(companion, rendering), room) if companion else None
    if beside:
        page_width = min(page_painter.usual_width(page), area.width - beside.width - _GAP)
        if view.game:
            page_width = min(page_width, page_painter.natural_width(page) + 6)
        both = area.centred(beside.width + _GAP + page_width, area.height)
        # A game keeps the left, where it was. A sample follows the rows that it illustrates.
        board_x = both.x if view.game else both.right - beside.width
        page_x = both.right - page_width if view.game else both.x
        beside.draw(canvas, area._replace(x=board_x, width=beside.width), rendering)
        below_notice = below_notice._replace(x=page_x, width=page_width)
    elif view.game and (behind := _first_that_fits(_layouts(view.game, rendering), area)):
        behind.draw(canvas, area, rendering)
        canvas.fade()
    else:
        page_width = page_painter.usual_width(page)
    page_painter.draw(canvas, page, below_notice, page_width, rendering)


def _layouts(game: MatchView | LevelView, rendering: Rendering) -> Sequence[_GameLayout]:
    """Return the ways to draw a game, from the best to the smallest."""
    if isinstance(game, MatchView):
        return matches.layouts(game)
    from tilecade.terminal.chips import levels  # 25 ms, which the first menu can do without

    return levels.layouts(game, rendering)


def _layouts_beside(companion: _Companion, rendering: Rendering) -> Sequence[_Layout]:
    """Return the ways to draw something next to a page, without its panels if need be."""
    if isinstance(companion, QrCode):
        return [CodeLayout(companion)] if rendering.unicode else []
    if isinstance(companion, LevelView | MapView):
        from tilecade.terminal.chips import levels, maps

        if isinstance(companion, LevelView):
            return levels.layouts(companion, rendering, panels=False)
        return [maps.Preview(companion)] if rendering.shaded else []
    game = MatchView("", (companion,)) if isinstance(companion, BoardView) else companion
    return matches.layouts_beside_a_page(game)


def _hint(hint: KeyHint) -> list[Glyph]:
    key = glyphs(hint.key, Style(colours.ACCENT, bold=True))
    return key + glyphs(f" {hint.does}", Style(colours.MUTED))


def _draw_hints(canvas: Canvas, hints: tuple[KeyHint, ...]) -> None:
    line: list[Glyph] = []
    for hint in hints:
        longer = line + [BLANK] * (_HINT_GAP if line else 0) + _hint(hint)
        if len(longer) > canvas.box.width:
            break
        line = longer
    canvas.put(canvas.box.centred(len(line), 1).x, canvas.box.bottom - 1, line)


def _draw_transport(canvas: Canvas, transport: Transport, y: int) -> None:
    box = canvas.box.centred(min(_LONGEST_TRANSPORT, canvas.box.width - 4), 1)
    label = shorten(transport.label, box.width - 8)
    length = box.width - max(_TRANSPORT_LABEL, width(label)) - _GAP
    bar = slider(transport.fraction, length, Style(colours.ACCENT), Style(colours.FRAME))
    canvas.put(box.x, y, bar + [BLANK] * _GAP + glyphs(label, Style()))


def _draw_notice(canvas: Canvas, lines: tuple[str, ...]) -> None:
    style = Style(colours.FIELD, colours.GOLD, solid=True)
    for y, line in enumerate(lines):
        canvas.write(0, y, " " * canvas.box.width, style)
        canvas.centre(canvas.box, y, line, style)


def _draw_too_small(canvas: Canvas, needed: tuple[int, int]) -> None:
    box = canvas.box
    message = f"Too small\nNeeds {needed[0]} x {needed[1]}\nThis is {box.width} x {box.height}"
    lines = wrap(message, box.width)
    for y, line in enumerate(lines, max(0, (box.height - len(lines)) // 2)):
        canvas.centre(box, y, line, Style(colours.GOLD))
