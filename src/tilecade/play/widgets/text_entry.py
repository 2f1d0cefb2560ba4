"""Typing a line of text, or spelling it with a pad."""

from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase, digits

from tilecade.play.app import App, Screen
from tilecade.play.keys import TYPING_NAV, Nav, Repeater
from tilecade.text import fit_name, plain
from tilecade.ui.events import Event, Key, Text
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, View

_PAD_ALPHABET = ascii_uppercase + digits + " "
_LONGEST = 1000
_LONGEST_PASSWORD = 128


def typed_path(text: str) -> Path:
    """A terminal quotes the name of a file that is dropped on it."""
    path = Path(text.strip("'\""))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


class TextEntry(Screen):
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
        self._suggestion = self._text = suggestion
        self._edited = False
        self._done = done
        self._over = over
        self._repeater = Repeater()

    def fit(self, text: str) -> str:
        return plain(text).lstrip()[:_LONGEST]

    def shown(self, text: str) -> str:
        return text

    def handle(self, event: Event) -> None:
        match event:
            case Text(typed) if self._edited or self.fit(typed):
                self._edit((self._text if self._edited else "") + typed)
            case Key(name, down=True):
                self._repeater.press(name)
                self._press(name)
            case Key(name, down=False):
                self._repeater.release(name)

    def tick(self) -> None:
        if key := self._repeater.tick():
            self._press(key)

    def view(self) -> View:
        rows = (
            Row(RowKind.TEXT, (self._prompt,)),
            Row(RowKind.TEXT, ("",)),
            Row(RowKind.FIELD, (self._label, self.shown(self._text))),
        )
        help = "On a pad, up and down change the last letter." if self.app.pads else ""
        return View(
            self._over.view().game if self._over else None,
            Page(self._title, rows, len(rows) - 1, help),
            hints=(KeyHint("Enter", "done"), KeyHint("Backspace", "erase"), KeyHint("Esc", "back")),
        )

    def _press(self, key: str) -> None:
        nav = TYPING_NAV.get(key)
        if nav is Nav.CHOOSE:
            self.app.speaker.play("menu.choose")
            self.app.pop()
            self._done(self._text.strip() or self._suggestion)
        elif nav is Nav.BACK:
            self.app.speaker.play("menu.back")
            self.app.pop()
        elif key in ("backspace", "pad_left"):
            self._edit(self._text[:-1])
        elif key == "pad_right":
            self._edit(self._text + _PAD_ALPHABET[0])
        elif key in ("pad_up", "pad_down"):
            place = _PAD_ALPHABET.find(self._text[-1:].upper()) + (1 if key == "pad_up" else -1)
            self._edit(self._text[:-1] + _PAD_ALPHABET[place % len(_PAD_ALPHABET)])

    def _edit(self, text: str) -> None:
        self._text = self.fit(text)
        self._edited = True


class NameEntry(TextEntry):
    def fit(self, text: str) -> str:
        return fit_name(text)


class PasswordEntry(TextEntry):
    def fit(self, text: str) -> str:
        return super().fit(text)[:_LONGEST_PASSWORD]

    def shown(self, text: str) -> str:
        return "*" * len(text)
