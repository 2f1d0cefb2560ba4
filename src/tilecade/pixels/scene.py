"""A whole view on one canvas: backdrop, game, page, replay bar, key hints and notice."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite, tint
from tilecade.pixels.blocks.boards import draw_sample, sample_size
from tilecade.pixels.blocks.layout import BOARD_WIDTH, plan_of
from tilecade.pixels.blocks.matches import draw_match
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.pages.page import PagePainter
from tilecade.pixels.pages.qr_code import picture_of_code
from tilecade.pixels.pages.rows import draw_slider, natural_width
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.pixels.scenery import backdrop, circuit_board
from tilecade.pixels.viewport import Viewport
from tilecade.ui.events import Pick, Point, Trouble
from tilecade.ui.page_layout import SELECTABLE
from tilecade.ui.views.blocks import BoardView, MatchView
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.map import MapView
from tilecade.ui.views.screen import KeyHint, Page, QrCode, RowKind, Transport, View

if TYPE_CHECKING:
    from tilecade.pixels.chips.painter import LevelPainter
    from tilecade.pixels.chips.tileset import TilesetLoader
    from tilecade.pixels.editor.painter import EditorPainter
    from tilecade.ui.views.editor import EditorView

_HINTS_HEIGHT = 17
_MARGIN = 6
_BELOW_GAME = 18  # room for the replay bar
_BELOW_TIGHT_GAME = 9  # room for its name plate
_LEAST_GAME_HEIGHT = 325
_BELOW_LEVEL = 6
_NOTICE_LINES = 8
_PREVIEW_SIZE = 512


class Scene:
    """Draws views, and knows what the mouse is on in the one last drawn."""

    def __init__(
        self, load_tileset: "TilesetLoader | None" = None, draws_pages: bool = True
    ) -> None:
        """With no way to load a player's tileset, levels are drawn in our own.

        A face that makes pages of its own widgets puts them in `page_area`, and shows notices.
        """
        self.page_area = Rect()
        self._draws_pages = draws_pages
        self._load_tileset = load_tileset
        self.troubles: list[Trouble] = []  # met while drawing, and not yet reported
        self._pages = PagePainter()
        self._view = View()
        self._backdrop = backdrop
        self._fields: list[Rect] = []  # of blocks, on the canvas
        self._scale = 1.0

    @property
    def has_choices(self) -> bool:
        return self._has_row(*SELECTABLE)

    @property
    def has_field(self) -> bool:
        return self._has_row(RowKind.FIELD)

    @property
    def editing(self) -> "EditorView | None":
        """The editor, if it is shown with no page over it."""
        return None if self._view.page else self._view.editor

    @cached_property
    def editor(self) -> "EditorPainter":
        # Imported late: it would add 20 ms to the first frame.
        from tilecade.pixels.editor.painter import EditorPainter

        return EditorPainter()

    def point(self, position: tuple[int, int], clicked: bool) -> Point | None:
        """`position` is on the canvas."""
        return self._pages.point(position, clicked) if self._view.page else None

    def pick(self, position: tuple[int, int]) -> Pick | None:
        """`position` is on the screen."""
        game = self._view.game
        if isinstance(game, MatchView) and game.takes_clicks:
            board, field = game.boards[0], self._fields[0]
            x, y = (int(each / self._scale) for each in position)
            size = field.width // board.width
            cell = Pick((x - field.x) // size, (field.bottom - 1 - y) // size)
            return cell if field.contains((x, y)) else None
        in_play = isinstance(self._view.game, LevelView) and not self._view.page
        return self._levels.pick(position) if in_play else None

    def draw(self, canvas: Canvas, view: View, scale: float = 1) -> Viewport | None:
        """Draw on a canvas of at least `scale.TIGHTEST`, which will be magnified by `scale`."""
        self._begin(canvas, view, scale)
        stage = canvas.rect.with_height(canvas.rect.height - _HINTS_HEIGHT)
        viewport, page_area = None, stage
        if view.editor:
            self._levels.use_tileset(view.display.tileset)
            self.editor.players_own = self._levels.players_own
        if view.editor and view.page:
            self.editor.draw_dimmed(canvas, stage, view.editor, scale)
        elif view.editor:
            viewport = self.editor.draw(canvas, stage, view.editor, scale)
        elif isinstance(view.game, LevelView):
            area = stage.with_height(stage.height - _BELOW_LEVEL)
            viewport, side = self._levels.draw(canvas, area, view.game, scale, not view.page)
            page_area = Rect(side.x - _MARGIN, stage.y, side.width + 2 * _MARGIN, stage.height)
        elif view.game:
            page_area, self._fields = _draw_match(canvas, stage, view.game, view)
        self.page_area = page_area
        if view.page and self._draws_pages:
            viewport = self._draw_page(canvas, page_area, view.page, scale) or viewport
        canvas.blit(_hint_bar(view.hints, stage.width), (0, stage.bottom))
        if view.transport:
            _draw_transport(canvas, stage, view.transport)
        if self._draws_pages and (notice := view.message):
            _draw_notice(canvas, stage, notice)
        return viewport

    def picture_of(self, aside: BoardView | MapView | QrCode) -> Canvas:
        if isinstance(aside, QrCode):
            return picture_of_code(aside)
        if isinstance(aside, MapView):
            picture = solid(_PREVIEW_SIZE, _PREVIEW_SIZE)
            self._levels.preview(picture.rect, aside, scale=1).draw(picture)
        else:
            picture = blank(*sample_size(aside))
            draw_sample(picture, picture.rect, aside, self._view.display.colour_blind)
        return picture

    @cached_property
    def _levels(self) -> "LevelPainter":
        # Imported late: it would add 5 ms to the first frame.
        from tilecade.pixels.chips.painter import LevelPainter

        return LevelPainter(self.troubles, self._load_tileset)

    def _begin(self, canvas: Canvas, view: View, scale: float) -> None:
        self._view, self._scale = view, scale
        subject = view.game or (view.page and view.page.aside)
        is_chips = isinstance(subject, LevelView | MapView)
        # A plain page keeps the backdrop of the game that it was reached from.
        if subject or (view.page and view.page.logo):
            self._backdrop = circuit_board if is_chips else backdrop
        canvas.blit(self._backdrop(*canvas.rect.size), (0, 0))
        if is_chips:
            self._levels.use_tileset(view.display.tileset)

    def _has_row(self, *kinds: RowKind) -> bool:
        page = self._view.page
        return page is not None and any(row.kind in kinds for row in page.rows)

    def _draw_page(self, canvas: Canvas, area: Rect, page: Page, scale: float) -> Viewport | None:
        place = self._pages.draw(canvas, area.inflate(-2 * _MARGIN, -2 * _MARGIN), page)
        if place and isinstance(page.aside, MapView):
            return self._levels.draw_preview(canvas, place, page.aside, scale)
        if place and isinstance(page.aside, QrCode):
            canvas.blit(picture_of_code(page.aside, place.width), place)
        if place and isinstance(page.aside, BoardView):
            draw_sample(canvas, place, page.aside, self._view.display.colour_blind)
        return None


def _draw_match(
    canvas: Canvas, stage: Rect, match: MatchView, view: View
) -> tuple[Rect, list[Rect]]:
    """Return the area that is left for the page, and where the fields are."""
    page, colour_blind = view.page, view.display.colour_blind
    game_area = stage.with_height(max(_LEAST_GAME_HEIGHT, stage.height - _BELOW_GAME))
    below = _BELOW_GAME if view.transport else _BELOW_TIGHT_GAME
    game_area = game_area.with_bottom(min(game_area.bottom, stage.bottom - below))
    if page and len(match.boards) == 1 and not match.others:
        width = max(BOARD_WIDTH, natural_width(page.rows) + 2 * _MARGIN)
        if BOARD_WIDTH + width <= stage.width:
            board = max(BOARD_WIDTH, plan_of(match.boards[0], stage.width - width).case.width)
            left = (stage.width - board - width) // 2
            game_area = Rect(left, game_area.y, board, game_area.height)
            fields = draw_match(canvas, game_area, match, colour_blind)
            return Rect(game_area.right, stage.y, width, stage.height), fields
    fields = draw_match(canvas, game_area, match, colour_blind)
    if page:
        tint(canvas, stage, NIGHT.shadow, 0.6)
    return stage, fields


@lru_cache(maxsize=2)
def _hint_bar(hints: tuple[KeyHint, ...], width: int) -> Canvas:
    bar = solid(width, _HINTS_HEIGHT, NIGHT.shadow)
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


def _draw_transport(canvas: Canvas, stage: Rect, transport: Transport) -> None:
    strip = Rect(0, stage.bottom - 11, stage.width, 12)
    canvas.fill(NIGHT.shadow, strip)
    label = Rect(strip.right - 190, strip.y + 1, 180, font.HEIGHT)
    draw_slider(canvas, Rect(12, strip.y + 5, label.x - 24, 3), transport.fraction)
    font.write(canvas, transport.label, label, WHITE)


def _draw_notice(canvas: Canvas, stage: Rect, notice: str) -> None:
    lines = font.wrap(notice, 520)[:_NOTICE_LINES]
    pitch = font.HEIGHT + 1
    width = max(map(font.PLAIN.width, lines), default=0)
    toast = Rect(0, 0, width + 34, len(lines) * pitch + 11)
    toast = toast.centred_on(*stage.center).with_bottom(stage.bottom - 4)
    box(canvas, toast.move(2, 2), NIGHT.shadow, NIGHT.shadow)
    box(canvas, toast, NIGHT.light, YELLOW.base)
    canvas.blit(sprite("marks", "right", YELLOW.base), (toast.x + 10, toast.y + 7))
    for index, line in enumerate(lines):
        place = Rect(toast.x + 22, toast.y + 6 + index * pitch, width, font.HEIGHT)
        font.write(canvas, line, place, WHITE)
