"""The editor's page for a text: it wraps, is kept as typed, and says what is wrong with it."""

from collections.abc import Callable
from dataclasses import replace

from tilecade.play.app import Screen
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.ui.views.screen import KeyHint, Row, RowKind, View

_HINTS = (KeyHint("Enter", "done"), KeyHint("Esc", "back"), KeyHint("Ctrl+A", "select all"))


class TextBox(TextEntry):
    def __init__(
        self,
        over: Screen,
        title: str,
        prompt: str,
        text: str,
        done: Callable[[str], object],
        fault: Callable[[str], str] = lambda text: "",
        selected: bool = True,
    ) -> None:
        """A text with a `fault` stays to be corrected. Typing replaces one that is `selected`."""
        super().__init__(over.app, title, prompt, "", done, text)
        self._field.suggested, self._field.all_selected, self._field.wraps = False, selected, True
        self._behind = over
        self._fault = fault

    def fit(self, text: str) -> str:
        return text

    def shown(self, text: str) -> str:
        return "".join(each if each.isprintable() else "¶" for each in text)

    def answer(self) -> str | None:
        return None if self._fault(self._field.text) else self._field.text

    def view(self) -> View:
        page = self.page()
        fault = Row(RowKind.TEXT, (self._fault(self._field.text),), marked=True)
        page = replace(page, rows=(*page.rows, Row(RowKind.TEXT, ("",)), fault))
        return replace(self._behind.view(), page=page, hints=_HINTS)
