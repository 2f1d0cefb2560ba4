"""Random input for each face, in the form in which the system gives it."""

import random
from collections.abc import Sequence
from typing import Self

import pygame
import pytest

from tilecade.terminal import face as terminal_face
from tilecade.terminal.escapes import Depth
from tilecade.ui.editor_commands import BY_CHORD
from tilecade.ui.key_names import KEYS, PUNCTUATION
from tilecade.ui.pads import Pad
from tilecade.ui.views.screen import Display, View
from tilecade.window.face import Window
from tilecade.window.keys import KEY_NAMES

_SCANCODES = {name: code for code, name in KEY_NAMES.items()}
_COMMON_KEYS = ["down"] * 6 + ["enter"] * 4 + ["up", "left", "right", "space"] * 2 + ["escape"]
_WINDOW_SIZES = ((1, 1), (97, 700), (900, 61), (640, 360), (641, 363), (1000, 777), (1280, 720))
_TERMINAL_SIZES = ((1, 1), (2, 50), (200, 3), (80, 24), (80, 24), (121, 41), (180, 55))
_PAD = 99
_SEQUENCES = {
    "up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F",
    "pageup": "5~", "pagedown": "6~", "delete": "3~", "f1": "11~", "f5": "15~", "f11": "23~",
}  # fmt: skip
_CHARACTERS = {"enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "backspace": "\x7f"}
_CHARACTERS |= {name: character for character, name in PUNCTUATION.items()}


def _any_key(chance: random.Random) -> str:
    return chance.choice(_COMMON_KEYS if chance.random() < 0.6 else sorted(KEYS))


class WindowHands:
    def __init__(self, chance: random.Random, texts: Sequence[str], _: pytest.MonkeyPatch) -> None:
        self.face = Window(Display())
        self._chance = chance
        self._texts = texts

    def ready(self) -> None:
        self.face._window.minimum_size = (1, 1)  # as a tiling window manager would have it
        self.face._window.size = (640, 360)

    def act(self, view: View) -> None:
        editing = bool(view.editor and not view.page)
        weights = {
            self._key: 6 if editing else 30,
            self._shortcut: 20 if editing else 1,
            self._mouse: 30 if editing else 8,
            self._text: 20 if self.face._scene.has_field else 1,
            self._pad: 4,
            self._upset: 2,
        }
        self._chance.choices(list(weights), list(weights.values()))[0]()

    def _key(self, name: str = "", mod: int = 0) -> None:
        name = name or _any_key(self._chance)
        key = {"scancode": _SCANCODES[name], "key": ord(name) if len(name) == 1 else 0, "mod": mod}
        _post(pygame.KEYDOWN, **key)
        if self._chance.random() < 0.85:
            _post(pygame.KEYUP, **key)

    def _shortcut(self) -> None:
        *held, name = self._chance.choice([*BY_CHORD, "ctrl+v", "equals", "minus"]).split("+")
        self._key(name, pygame.KMOD_CTRL * ("ctrl" in held) | pygame.KMOD_SHIFT * ("shift" in held))

    def _text(self) -> None:
        _post(pygame.TEXTINPUT, text=self._chance.choice(self._texts))

    def _mouse(self) -> None:
        chance, button = self._chance, self._chance.choice([1] * 12 + [2, 3, 4])
        pygame.key.set_mods(chance.choice([0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_ALT]))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            place = tuple(chance.randint(-9, side + 9) for side in self.face._window.size)
            if chance.random() < 0.8:
                _post(pygame.MOUSEMOTION, pos=place)
                _post(kind, pos=place, button=button)
        if chance.random() < 0.2:
            _post(pygame.MOUSEWHEEL, x=0, y=chance.randint(-1, 1))

    def _pad(self) -> None:
        chance, plugged = self._chance, self.face._pads._pads
        pad = _PAD + (number := chance.randrange(2))
        plugged.setdefault(pad, Pad(number))
        self.face._pads._devices.setdefault(pad, None)
        kinds = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION) * 4
        kind = chance.choice([*kinds, pygame.JOYDEVICEREMOVED])
        moved = {"button": chance.randrange(11), "axis": chance.randrange(3)}
        _post(kind, instance_id=pad, value=chance.uniform(-1, 1), **moved)

    def _upset(self) -> None:
        chance = self._chance
        if (luck := chance.random()) < 0.5:
            self.face._window.size = chance.choice(_WINDOW_SIZES)
        elif luck < 0.8:
            _post(pygame.DROPFILE, file=chance.choice(self._texts))
        else:
            _post(chance.choice([pygame.WINDOWFOCUSLOST] * 3 + [pygame.QUIT]))


def _post(kind: int, **fields: object) -> None:
    pygame.event.post(pygame.Event(kind, fields))


class TerminalHands:
    """It also stands in for the terminal's device."""

    gone = False

    def __init__(
        self, chance: random.Random, texts: Sequence[str], monkeypatch: pytest.MonkeyPatch
    ) -> None:
        self.face = terminal_face.Terminal()
        self.depth = chance.choice(list(Depth))
        self.unicode = chance.random() < 0.8
        self._chance = chance
        self._texts = texts
        self._size = (80, 24)
        self._has_releases = chance.random() < 0.5
        self._typed = ""
        monkeypatch.setattr(terminal_face, "Device", self._itself)
        monkeypatch.setattr(terminal_face, "_handle", self._ignore)  # so that Ctrl-C still works

    def ready(self) -> None:
        self._typed = "\x1b[?31u" * self._has_releases

    def act(self, view: View) -> None:
        chance, (width, height) = self._chance, self._size
        if (luck := chance.random()) < 0.6:
            self._key(_any_key(chance))
        elif luck < 0.75:
            button = chance.choice((0, 0, 0, 2, 64, 65))
            x, y = chance.randint(0, width + 1), chance.randint(0, height + 1)
            self._typed += f"\x1b[<{button};{x};{y}M"
        elif luck < 0.85:
            self._typed += f"\x1b[200~{chance.choice(self._texts)}\x1b[201~"
        elif luck < 0.92:
            self._size = chance.choice(_TERMINAL_SIZES)
        elif luck < 0.99:
            self._size = chance.randint(20, 110), chance.randint(8, 40)
        else:
            self._typed += "\x1b[O"

    def _key(self, name: str) -> None:
        if name in _SEQUENCES:
            number, final = _SEQUENCES[name][:-1] or 1, _SEQUENCES[name][-1]
        else:
            number, final = ord(_CHARACTERS.get(name, name[-1])), "u"
        if final == "u" and not self._has_releases and name != "escape":
            self._typed += chr(int(number))
            return
        self._typed += f"\x1b[{number};1{final}"
        if self._has_releases and self._chance.random() < 0.85:
            self._typed += f"\x1b[{number};1:3{final}"

    def size(self) -> tuple[int, int]:
        return self._size

    def read(self) -> str:
        typed, self._typed = self._typed, ""
        return typed

    def write(self, text: str) -> None:
        text.encode()  # as the real one must be able to

    def _itself(self) -> Self:
        return self

    def _ignore(self, *_: object) -> None:
        pass

    copy = write
    take = give_back = ask_for_releases = _ignore
