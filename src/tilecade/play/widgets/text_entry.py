"""The page on which a text is typed, or spelled with a pad."""

from collections.abc import Callable
from pathlib import Path

from tilecade.play.app import App, Screen
from tilecade.play.keys import TYPING_NAV, Nav
from tilecade.play.widgets.repeating import RepeatingScreen
from tilecade.play.widgets.text_field import TextField
from tilecade.text import fit_name, plain
from tilecade.ui.events import Edited, Event, Interrupted, Key, Text
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, View

_CONTROL_KEYS = {"lctrl", "rctrl"}
_MODIFIERS = {*_CONTROL_KEYS, "lalt", "ralt"}  # on Windows, AltGr is Ctrl with Alt
_LONGEST_PASSWORD = 128


def typed_path(text: str) -> Path:
    """A terminal quotes the name of a file that is dropped on it."""
    path = Path(text.strip("'\""))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


class TextEntry(RepeatingScreen):
    longest = 1000  # characters
    secret = False

    def __init__(
        self,
        app: App,
        title: str,
        prompt: str,
        label: str,
        done: Callable[[str], object],
        suggestion: str = "",
        over: Screen | None = None,
    ) -> None:
        """Typing replaces the suggestion."""
        super().__init__(app)
        self._title = title
        self._prompt = prompt
        self._label = label
        self._suggestion = suggestion
        self._done = done
        self._over = over
        self._field = TextField(suggestion, self._fit_or_refuse)
        self._field.suggested = True
        self._modifiers: set[str] = set()  # that are held
        self._key_seen = False

    def fit(self, text: str) -> str:
        """Return what is kept of a text."""
        return text.lstrip()

    def shown(self, text: str) -> str:
        return "*" * len(text) if self.secret else text

    def answer(self) -> str | None:
        """Return what Enter hands on, or None if the text cannot be accepted."""
        return self._field.text.strip() or self._suggestion

    def handle(self, event: Event) -> None:
        match event:
            # The Space that opened this page also arrives as text.
            case Text(typed) if self._key_seen or typed.strip():
                self._field.type(plain(typed))
            case Edited(typed):
                self._field.all_selected = True
                self._field.type(plain(typed))
            case Key(name, down=False):
                self._modifiers.discard(name)
            case Interrupted():
                self._modifiers.clear()
        super().handle(event)

    def repeats(self, key: str) -> bool:
        # The system repeats characters, as text.
        return len(key) > 1 and TYPING_NAV.get(key) not in (Nav.CHOOSE, Nav.BACK)

    def press(self, key: str) -> None:
        self._key_seen = True
        nav = TYPING_NAV.get(key)
        if nav is Nav.CHOOSE and (answer := self.answer()) is not None:
            self.app.speaker.play("menu.choose")
            self.app.leave(self)
            self._done(answer)
        elif nav is Nav.BACK:
            self.app.speaker.play("menu.back")
            self.app.leave(self)
        elif key in _MODIFIERS:
            self._modifiers.add(key)
        elif key == "a" and self._modifiers and self._modifiers <= _CONTROL_KEYS:
            self._field.all_selected = True
        else:
            self._field.press(key)

    def page(self) -> Page:
        field = self._field
        cells = self._label, self.shown(field.text)
        rows = (
            Row(RowKind.TEXT, (self._prompt,)),
            Row(RowKind.TEXT, ("",)),
            Row(
                RowKind.FIELD,
                cells,
                cursor=field.cursor,
                all_selected=field.all_selected,
                typed=field.text,
                secret=self.secret,
            ),
        )
        help = "On a pad, up and down change the last letter." if self.app.pads else ""
        return Page(self._title, rows, len(rows) - 1, help)

    def view(self) -> View:
        return View(
            self._over.view().game if self._over else None,
            self.page(),
            hints=(KeyHint("Enter", "done"), KeyHint("Backspace", "erase"), KeyHint("Esc", "back")),
        )

    def _fit_or_refuse(self, text: str) -> str | None:
        text = self.fit(text)
        if len(text) > max(self.longest, len(self._field.text)):
            self.app.notify(f"That would be over {self.longest} characters.")
            return None
        return text


class NameEntry(TextEntry):
    def fit(self, text: str) -> str:
        return fit_name(text)


class PasswordEntry(TextEntry):
    secret = True

    def fit(self, text: str) -> str:
        return super().fit(text)[:_LONGEST_PASSWORD]
