"""A page of rows, some of which can be chosen or changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from tilecade.play.app import App, Screen
from tilecade.play.keys import NAV, Nav
from tilecade.play.widgets.repeating import RepeatingScreen
from tilecade.ui.events import Event, Point
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, View

T = TypeVar("T")

_LEAPS = {"pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}


@dataclass(frozen=True, slots=True)
class Item:
    row: Row
    help: str = ""
    choose: Callable[[], object] | None = None
    change: Callable[[int], object] | None = None  # takes -1 or 1

    @property
    def selectable(self) -> bool:
        return self.choose is not None or self.change is not None


def action(label: str, choose: Callable[[], object], help: str = "", detail: str = "") -> Item:
    return Item(Row(RowKind.ACTION, (label, detail) if detail else (label,)), help, choose)


def choice(label: str, value: str, change: Callable[[int], object], help: str = "") -> Item:
    return Item(Row(RowKind.CHOICE, (label, value)), help, change=change)


def record(cells: Sequence[str], choose: Callable[[], object], help: str = "") -> Item:
    return Item(Row(RowKind.RECORD, tuple(cells)), help, choose)


def fact(*cells: str, marked: bool = False) -> Item:
    return Item(Row(RowKind.FACT, cells, marked=marked))


def heading(*cells: str) -> Item:
    return Item(Row(RowKind.HEADING, cells))


def text(paragraph: str = "", marked: bool = False) -> Item:
    return Item(Row(RowKind.TEXT, (paragraph,), marked=marked))


def cycled(values: Sequence[T], current: T, direction: int) -> T:
    return values[(values.index(current) + direction) % len(values)]


class Menu(RepeatingScreen):
    title = ""

    def __init__(self, app: App, over: Screen | None = None) -> None:
        """A menu that is `over` a game keeps that game in the picture."""
        super().__init__(app)
        self._over = over
        self._cursor = 0  # among the selectable items

    def items(self) -> list[Item]:
        raise NotImplementedError

    def back(self) -> None:
        self.app.pop()

    def leaving(self, then: Callable[[], object]) -> Callable[[], None]:
        """Return an action that closes this menu first."""

        def close_and_go_on() -> None:
            self.app.leave(self)
            then()

        return close_and_go_on

    def page(self) -> Page:
        items = self.items()
        index = self._selected_index(items)
        help = "" if index is None else items[index].help
        return Page(self.title, tuple(item.row for item in items), index, help)

    def hints(self) -> tuple[KeyHint, ...]:
        item = self.selected()
        changes = item is not None and item.change is not None
        use = KeyHint("Left/Right", "change") if changes else KeyHint("Enter", "choose")
        return (use, KeyHint("Esc", "back"), KeyHint("Up/Down", "move"))

    def view(self) -> View:
        game = self._over.view().game if self._over else None
        return View(game, self.page(), hints=self.hints())

    def selected(self) -> Item | None:
        items = self.items()
        index = self._selected_index(items)
        return None if index is None else items[index]

    def select_first(self) -> None:
        self._cursor = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Point):
            self._point(event)
        else:
            super().handle(event)

    def repeats(self, key: str) -> bool:
        return NAV.get(key) in (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)

    def press(self, key: str) -> None:
        if key in NAV:
            self._steer(NAV[key])
        elif key in _LEAPS:
            last = len(_selectable(self.items())) - 1
            self._cursor = max(0, min(self._cursor + _LEAPS[key], last))

    def _steer(self, nav: Nav) -> None:
        match nav:
            case Nav.BACK:
                self.app.speaker.play("menu.back")
                self.back()
            case Nav.UP | Nav.DOWN if count := len(_selectable(self.items())):
                step = -1 if nav is Nav.UP else 1
                self._cursor = (min(self._cursor, count - 1) + step) % count
                self.app.speaker.play("menu.move")
            case Nav.LEFT | Nav.RIGHT:
                self._change(-1 if nav is Nav.LEFT else 1)
            case Nav.CHOOSE:
                self._choose()

    def _point(self, point: Point) -> None:
        selectable = _selectable(self.items())
        if point.row in selectable:
            self._cursor = selectable.index(point.row)
            if point.step:
                self._change(point.step)
            elif point.clicked:
                self._choose()

    def _choose(self) -> None:
        item = self.selected()
        if item and item.choose:
            self.app.speaker.play("menu.choose")
            item.choose()
        else:
            self._change(1)

    def _change(self, direction: int) -> None:
        item = self.selected()
        if item and item.change:
            item.change(direction)
            self.app.speaker.play("menu.change")

    def _selected_index(self, items: list[Item]) -> int | None:
        selectable = _selectable(items)
        return selectable[min(self._cursor, len(selectable) - 1)] if selectable else None


def _selectable(items: list[Item]) -> list[int]:
    return [index for index, item in enumerate(items) if item.selectable]


def marked(item: Item, mark: bool) -> Item:
    return replace(item, row=replace(item.row, marked=mark))
