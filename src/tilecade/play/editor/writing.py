"""Changing a text that is already there, with a cursor."""

from collections.abc import Callable
from dataclasses import replace

from tilecade.play.app import Screen
from tilecade.play.keys import TYPING_NAV, Nav, Repeater
from tilecade.text import plain
from tilecade.ui.events import Event, Interrupted, Key, Text
from tilecade.ui.views.screen import FIELD_COLUMNS, KeyHint, Page, Row, RowKind, View

_CONTROL_KEYS = ("lctrl", "rctrl")
_LONGEST = 1000  # far more than any field holds, and as much as the page can show


class Writing(Screen):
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
        """A text with a `fault` stays to be mended. Typing replaces one that is `selected`."""
        super().__init__(over.app)
        self._over = over
        self._title = title
        self._prompt = prompt
        self._text = text
        self._cursor = len(text)
        self._selected = selected
        self._done = done
        self._fault = fault
        self._repeater = Repeater()
        self._keyed = self._control = False

    def handle(self, event: Event) -> None:
        match event:
            # The Space that chose this page also arrives as text.
            case Text(typed) if self._keyed or typed.strip():
                self._replace(self._cursor, self._cursor, plain(typed))
            case Key(name, down) if name in _CONTROL_KEYS:
                self._control = down
            case Key(name, down=True):
                self._keyed = True
                if TYPING_NAV.get(name) not in (Nav.CHOOSE, Nav.BACK) and len(name) > 1:
                    self._repeater.press(name)
                self._press(name)
            case Key(name, down=False):
                self._repeater.release(name)
            case Interrupted():
                self._repeater.release()

    def tick(self) -> None:
        if key := self._repeater.tick():
            self._press(key)

    def view(self) -> View:
        shown = "".join(each if each.isprintable() else "¶" for each in self._text)
        fault = self._fault(self._text)
        rows = (
            Row(RowKind.TEXT, (self._prompt,)),
            Row(RowKind.TEXT, ("",)),
            Row(RowKind.FIELD, ("", shown), cursor=self._cursor, all_selected=self._selected),
            Row(RowKind.TEXT, ("",)),
            Row(RowKind.TEXT, (fault,), marked=True),
        )
        hints = (KeyHint("Enter", "done"), KeyHint("Esc", "back"), KeyHint("Ctrl+A", "select all"))
        return replace(self._over.view(), page=Page(self._title, rows, 2), hints=hints)

    def _press(self, key: str) -> None:
        at, nav = self._cursor, TYPING_NAV.get(key)
        moves = {"left": -1, "right": 1, "up": -FIELD_COLUMNS, "down": FIELD_COLUMNS}
        moves |= {"home": -at, "end": len(self._text)}
        if nav is Nav.BACK:
            self.app.leave(self)
        elif nav is Nav.CHOOSE and not self._fault(self._text):
            self.app.leave(self)
            self._done(self._text)
        elif key in moves:
            self._cursor = max(0, min(at + moves[key], len(self._text)))
            self._selected = False
        elif key == "backspace":
            self._replace(max(0, at - 1), at, "")
        elif key == "delete":
            self._replace(at, at + 1, "")
        elif key == "a" and self._control:
            self._selected = True

    def _replace(self, start: int, end: int, new: str) -> None:
        if self._selected:
            start, end = 0, len(self._text)
        text = self._text[:start] + new + self._text[end:]
        if new and len(text) > _LONGEST:
            self.app.notify(f"That would be over {_LONGEST} characters.")
        else:
            self._text, self._cursor, self._selected = text, start + len(new), False
