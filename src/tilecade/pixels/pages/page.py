"""A page: its title, a panel of rows that scrolls, and the help beneath."""

from collections.abc import Sequence

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.blocks.boards import sample_size
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.pages import qr_code, rows
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, WHITE
from tilecade.pixels.rect import Rect
from tilecade.pixels.scenery import mosaic
from tilecade.ui.events import Point
from tilecade.ui.page_layout import SELECTABLE, Line, scroll
from tilecade.ui.views.blocks import BoardView
from tilecade.ui.views.screen import Page, QrCode, RowKind

# A few set widths, so that a panel keeps still while its values change.
_WIDTHS = (304, 380, 460, 540, 620)
_PADDING = 7
_TITLE_HEIGHT = 30
_LOGO_HEIGHT = 102
_HELP_LINES = 3
_HELP_HEIGHT = _HELP_LINES * (font.HEIGHT + 1) + 10
_ASIDE_GAP = 24
_ASIDE_EDGE = 12  # for its frame
_PREVIEW_SIZES = (256, 192)  # 8 and 6 pixels a tile


class PagePainter:
    """Remembers how far the page is scrolled, and where its rows were drawn."""

    def __init__(self) -> None:
        self._shown: tuple[str, Rect] | None = None
        self._top = 0
        self._first = 0
        self._placed: list[tuple[Line, Rect]] = []

    def point(self, position: tuple[int, int], clicked: bool) -> Point | None:
        """Return what it means to have the mouse at a place on the page last drawn."""
        for line, rect in self._placed:
            if line.row.kind in SELECTABLE and rect.contains(position):
                step = 0
                if clicked and line.row.kind is RowKind.CHOICE:
                    left, right = rows.arrows(line.row, rect)
                    step = right.contains(position) - left.contains(position)
                return Point(line.index, clicked, step)
        return None

    def draw(self, canvas: Canvas, area: Rect, page: Page) -> Rect | None:
        """Draw a page in the middle of an area, and return where its aside goes, if anywhere."""
        wanted = rows.natural_width(page.rows)
        if isinstance(page.aside, QrCode):  # it takes what the panel leaves
            wanted = next((w for w in _WIDTHS if w >= wanted), wanted)
        aside = Rect(0, 0, *_aside_size(page, area.width - _ASIDE_GAP - _ASIDE_EDGE - wanted))
        beside = aside.width + _ASIDE_GAP if page.aside else 0
        if area.width - beside < _WIDTHS[0]:
            beside = 0
        room = area.width - beside - (_ASIDE_EDGE if beside else 0)
        width = min(next((w for w in _WIDTHS if w >= wanted), wanted), room)
        lines = rows.lay_out(page.rows, width)
        heading = _LOGO_HEIGHT if page.logo else _TITLE_HEIGHT
        room = area.height - heading - _HELP_HEIGHT - 2 * _PADDING
        heights = [rows.height(line) for line in lines]
        height = min(room, sum(heights)) + 2 * _PADDING
        whole = heading + height + _HELP_HEIGHT
        if (page.title, area) != self._shown:
            self._shown, self._top, self._first = (page.title, area), area.centery - whole // 2, 0
        # When rows come and go, those above them stay under the mouse.
        top = min(self._top, area.bottom - whole)
        panel = Rect(area.centerx - (width + beside) // 2, top + heading, width, height)

        _draw_panel(canvas, panel, page)
        self._first = scroll(lines, heights, room, page.selected, self._first)
        self._draw_lines(canvas, panel, lines, page.selected)
        _draw_help(canvas, panel, page.help)
        return (
            aside.move(panel.right + _ASIDE_GAP, area.centery - aside.centery) if beside else None
        )

    def _draw_lines(
        self, canvas: Canvas, panel: Rect, lines: Sequence[Line], selected: int | None
    ) -> None:
        self._placed = []
        y = panel.y + _PADDING
        for line in lines[self._first :]:
            height = rows.height(line)
            if y + height > panel.bottom - _PADDING:
                break
            rect = Rect(panel.x, y, panel.width, height)
            rows.draw_line(canvas, line, rect, line.index == selected)
            self._placed.append((line, rect))
            y += height
        if len(self._placed) < len(lines):
            _draw_scroll_marks(canvas, panel, self._first, len(self._placed), len(lines))


def _draw_panel(canvas: Canvas, panel: Rect, page: Page) -> None:
    whole = panel
    if page.logo:
        logo = mosaic("logo", 12, shadow=4)
        canvas.blit(logo, (panel.centerx - logo.rect.centerx, panel.y - _LOGO_HEIGHT))
    else:
        whole = Rect(panel.x, panel.y - _TITLE_HEIGHT, panel.width, panel.height + _TITLE_HEIGHT)
    box(canvas, whole.move(3, 3), NIGHT.shadow, NIGHT.shadow, radius=4)
    box(canvas, whole, NIGHT.base, SLATE.shadow, radius=4)
    if not page.logo:
        bar = Rect(whole.x + 1, whole.y + 1, whole.width - 2, _TITLE_HEIGHT - 2)
        box(canvas, bar, NIGHT.light, NIGHT.light)
        canvas.fill(CYAN.dark, (bar.x, bar.bottom - 1, bar.width, 1))
        line = bar.inflate(-2 * rows.INDENT + 2, 0)
        style = font.first_fit(page.title, line.width, font.LARGE, font.TALL)
        font.write(canvas, page.title, line, WHITE, style)


def _draw_scroll_marks(canvas: Canvas, panel: Rect, first: int, shown: int, total: int) -> None:
    track = Rect(panel.right - 4, panel.y + _PADDING, 2, panel.height - 2 * _PADDING)
    canvas.fill(NIGHT.shadow, track)
    length = max(6, track.height * shown // total)
    top = track.y + (track.height - length) * first // (total - shown)
    canvas.fill(SLATE.base, (track.x, top, track.width, length))
    if first > 0:
        canvas.blit(sprite("marks", "up", SLATE.light), (panel.centerx - 3, panel.y + 1))
    if first + shown < total:
        canvas.blit(sprite("marks", "down", SLATE.light), (panel.centerx - 3, panel.bottom - 6))


def _draw_help(canvas: Canvas, panel: Rect, text: str) -> None:
    lines = font.wrap(text, panel.width - 16)
    if lines:
        pitch = font.HEIGHT + 1
        note = Rect(panel.x, panel.bottom + 5, panel.width, len(lines) * pitch + 7)
        box(canvas, note, NIGHT.shadow, NIGHT.light)
        for index, line in enumerate(lines):
            place = Rect(note.x, note.y + 4 + index * pitch, note.width, font.HEIGHT)
            font.write(canvas, line, place, SLATE.light, align=0.5)


def _aside_size(page: Page, spare: int) -> tuple[int, int]:
    if isinstance(page.aside, BoardView):
        return sample_size(page.aside)
    if isinstance(page.aside, QrCode):
        return (qr_code.side_of(page.aside, spare),) * 2
    side = next((size for size in _PREVIEW_SIZES if size <= spare), _PREVIEW_SIZES[-1])
    return side, side
