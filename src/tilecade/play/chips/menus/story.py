"""A pack's story text and credits, a page at a time."""

from collections.abc import Iterable, Iterator, Sequence

from tilecade.play.app import App
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.text import plain, wrap
from tilecade.ui.views.screen import KeyHint

# What the smallest window and an 80 x 24 terminal both show without scrolling.
_COLUMNS = 46
_LINES = 13


def tell(app: App, title: str, pages: Iterable[Sequence[str]]) -> None:
    """Show pages of paragraphs, if there are any."""
    if screens := [screen for page in pages for screen in _screenfuls(page)]:
        app.push(_Story(app, title, screens))


def _screenfuls(paragraphs: Sequence[str]) -> Iterator[list[str]]:
    screen: list[str] = []
    room = _LINES
    for line in "\n\n".join(paragraphs).split("\n"):
        wrapped = wrap(plain(line), _COLUMNS)
        for start in range(0, len(wrapped), _LINES):
            part = wrapped[start : start + _LINES]
            if len(part) > room:
                yield screen
                screen, room = [], _LINES
            if screen or any(part):
                screen.append(" ".join(part))
                room -= len(part)
    if screen:
        yield screen


class _Story(Menu):
    def __init__(self, app: App, title: str, screens: list[list[str]]) -> None:
        super().__init__(app)
        self.title = title
        self._screens = screens
        self._index = 0

    def items(self) -> list[Item]:
        count = f"{self._index + 1} of {len(self._screens)}" if len(self._screens) > 1 else ""
        go_on = action("Continue", self._turn_page, detail=count)
        return [*map(text, self._screens[self._index]), text(), go_on]

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Enter", "continue"), KeyHint("Esc", "skip"))

    def _turn_page(self) -> None:
        if self._index + 1 < len(self._screens):
            self._index += 1
        else:
            self.back()
