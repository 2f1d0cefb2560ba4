"""A text with a cursor, and what typing, the editing keys and a pad do to it."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from tilecade.ui.views.screen import FIELD_COLUMNS

_PAD_ALPHABET = ascii_uppercase + digits + " "


class TextField:
    def __init__(self, text: str, fit: Callable[[str], str | None]) -> None:
        """`fit` returns what is kept of a changed text, or None to refuse the change."""
        self.text = text
        self.cursor = len(text)
        self.all_selected = False  # typing replaces the text, and erasing removes all of it
        self.suggested = False  # typing replaces the text, but erasing corrects it
        self.wraps = False  # up and down move between its lines
        self._fit = fit

    def type(self, typed: str) -> None:
        start, end = (0, len(self.text)) if self.suggested else (self.cursor, self.cursor)
        self._replace(start, end, typed)

    def press(self, key: str) -> None:
        at, before = self.cursor, max(0, self.cursor - 1)
        moves = {"left": -1, "right": 1, "home": -at, "end": len(self.text)}
        if self.wraps:
            moves |= {"up": -FIELD_COLUMNS, "down": FIELD_COLUMNS}
        if key in moves:
            self.cursor = max(0, min(at + moves[key], len(self.text)))
            self.all_selected = self.suggested = False
        elif key in ("backspace", "pad_left"):
            self._replace(before, at, "")
        elif key == "delete":
            self._replace(at, at + 1, "")
        elif key == "pad_right":
            self._replace(at, at, _PAD_ALPHABET[0])
        elif key in ("pad_up", "pad_down"):
            step = 1 if key == "pad_up" else -1
            place = _PAD_ALPHABET.find(self.text[before:at].upper()) + step
            self._replace(before, at, _PAD_ALPHABET[place % len(_PAD_ALPHABET)])

    def _replace(self, start: int, end: int, new: str) -> None:
        if self.all_selected:
            start, end = 0, len(self.text)
        rest = self.text[end:]
        text = self._fit(self.text[:start] + new + rest)
        if text is None or (new and not text.endswith(rest)):  # a full field keeps its end
            return
        self.text, self.cursor = text, max(0, len(text) - len(rest))
        self.all_selected = self.suggested = False
