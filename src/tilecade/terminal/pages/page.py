"""A page in its frame: title or logo, scrolling rows and help."""

from collections.abc import Sequence
from functools import partial

from tilecade.terminal import colours, lettering
from tilecade.terminal.canvas import Box, Canvas, Line, Rendering, Style
from tilecade.terminal.pages import rows
from tilecade.text import width, wrap
from tilecade.ui import page_layout
from tilecade.ui.events import Point
from tilecade.ui.views.screen import Page, RowKind

SMALLEST = (40, 12)
NARROWEST = 34
_USUAL_WIDTH = 54
_WIDEST = 100
_BORDERS = 4  # columns: the frame, and a space inside it
_HELP_LINES = 2  # kept even for a shorter text, so that the frame holds still
_LOGO_ROWS = 6
_FRAME = Style(colours.FRAME)


def natural_width(page: Page) -> int:
    needed = max(rows.natural_width(page.rows), width(page.title) + 4) + _BORDERS
    return min(_WIDEST, max(NARROWEST, needed))


def usual_width(page: Page) -> int:
    """Return the width of a page that has the screen to itself."""
    return max(_USUAL_WIDTH, natural_width(page))


def draw(canvas: Canvas, page: Page, area: Box, page_width: int, rendering: Rendering) -> None:
    page_width = min(page_width, area.width)
    laid_out = rows.lay_out(page.rows, page_width - _BORDERS)
    lines = rows.render(laid_out, page.selected, page_width - _BORDERS)
    help_lines = wrap(page.help, page_width - _BORDERS - 2 * rows.MARGIN) if page.help else ()
    help_lines = help_lines[: area.height // 3]
    footer = 1 + max(_HELP_LINES, len(help_lines)) if help_lines else 0

    # The top edge ignores the help's length, so that rows hold still as the selection moves.
    spare = area.height - (len(lines) + 2) - (1 + _HELP_LINES)
    logo = lettering.logo(page.title, rendering) if page.logo else []
    has_logo = bool(logo) and spare >= _LOGO_ROWS and len(logo[0]) <= area.width
    header = _LOGO_ROWS if has_logo else 0
    padding = 1 if spare - header >= 2 else 0
    height = min(area.height - header, len(lines) + 2 + 2 * padding + footer)
    top = area.y + header + max(0, spare - header - 2 * padding + 1) // 2
    box = area.centred(page_width, height)._replace(y=min(top, area.bottom - height))

    canvas.fill(box, colours.GROUND)
    canvas.frame(box, _FRAME)
    if page.copied:  # no side borders, which a mouse selection of several lines would include
        for x in (box.x, box.right - 1):
            canvas.stamp(x, box.y + 1, [[(" ", _FRAME)]] * (height - 2 - footer))
    if has_logo:
        canvas.stamp(area.centred(len(logo[0]), 0).x, box.y - header, logo)
    elif page.title:
        title = Style(colours.GOLD, bold=True)
        canvas.centre(box.inset(2, 0), box.y, f" {page.title} ", title)
    body = box._replace(height=height - footer).inset(2, 1 + padding)
    first = _first_line(page, laid_out, body.height)
    _draw_scrolled(canvas, body, lines, first)
    owners = [(each.index, line) for each, line in zip(laid_out, lines, strict=True)]
    canvas.forget_clicks()
    canvas.on_click(
        body._replace(height=min(body.height, len(lines))), partial(_point, page, owners[first:])
    )
    if help_lines:
        y = box.bottom - 1 - footer
        canvas.write(box.x, y, f"├{'─' * (box.width - 2)}┤", _FRAME)
        for offset, line in enumerate(help_lines, 1):
            style = Style(colours.MUTED)
            canvas.write(body.x + rows.MARGIN, y + offset, line, style)


def _point(page: Page, shown: list[tuple[int, Line]], x: int, y: int) -> Point:
    index, line = shown[y]
    is_choice = page.rows[index].kind is RowKind.CHOICE
    return Point(index, clicked=True, step=rows.arrow_at(line, x) if is_choice else 0)


def _first_line(page: Page, lines: Sequence[page_layout.Line], room: int) -> int:
    """The last picture is not remembered, so start from having the selection in the middle."""
    above = sum(line.index < (page.selected or 0) for line in lines)
    return page_layout.scroll(lines, [1] * len(lines), room, page.selected, above - room // 2)


def _draw_scrolled(canvas: Canvas, body: Box, lines: list[Line], first: int) -> None:
    canvas.stamp(body.x, body.y, lines[first : first + body.height])
    hidden = len(lines) - body.height
    if hidden <= 0:
        return
    mark = Style(colours.ACCENT)
    length = max(1, body.height * body.height // len(lines))
    start = round(first / hidden * (body.height - length))
    canvas.stamp(body.right + 1, body.y + start, [[("┃", mark)]] * length)
    if first > 0:
        canvas.write(body.right, body.y, "▴", mark)
    if first < hidden:
        canvas.write(body.right, body.bottom - 1, "▾", mark)
