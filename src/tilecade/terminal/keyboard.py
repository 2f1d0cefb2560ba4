"""Characters from the terminal in, events out.

blessed's own `inkey` waits after an Escape and gives up on a sequence that is split across
reads; a game can afford neither.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from tilecade.ui.events import Event, Interrupted, Key, Quit, Text
from tilecade.ui.key_names import KEYS, PUNCTUATION

ESCAPE_SECONDS = 0.05  # an ESC with nothing after it for this long is the Escape key
SEQUENCE_SECONDS = 1.0  # the rest of a sequence is awaited this long

_Code = TypeVar("_Code", str, int)

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[(?P<console>[A-E])"  # F1 to F5 on the Linux console
    r"|\[M[^\x1b]{3}"  # a click in the old encoding, which must not be taken for keys
    r"|\[(?![\[M])(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|O\d*(?P<single>[@-~])"
    r"|P(?:[01]\+r|>\|)[^\x1b]*\x1b\\)"  # a late answer to one of blessed's queries
)
_UNFINISHED = re.compile(
    r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]*[ -/]*|O\d*"
    r"|P(?:[01]\+?|>|(?:[01]\+r|>\|)[^\x1b]*\x1b?)?)?\Z"
)
_MOUSE_PARAMETERS = re.compile(r"<(\d{1,3});(\d{1,5});(\d{1,5})")
_LEFT_BUTTON, _WHEEL_UP, _WHEEL_DOWN = 0, 64, 65
_KEY_PARAMETERS = re.compile(r"(?:\d{0,7}[:;])*\d{0,7}")


def _table(keys: Iterable[_Code], names: str) -> dict[_Code, str]:
    return dict(zip(keys, names.split(), strict=True))


_NUMPAD = "kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9"
_BY_CHARACTER = (
    {name: name for name in KEYS if len(name) == 1}
    | PUNCTUATION
    | _table('~_+{}|:"<>?', " ".join(PUNCTUATION.values()))
    | _table(")!@#$%^&*(", "0 1 2 3 4 5 6 7 8 9")
    | _table(" \t\r\n\x1b\x7f\b", "space tab enter enter escape backspace backspace")
)
_BY_FINAL = _table("ABCDEFHPQRSZ", "up down right left kp5 end home f1 f2 f3 f4 tab")
_BY_SINGLE = (
    _BY_FINAL
    | _table("pqrstuvwxy", _NUMPAD)
    | _table("Mjkmno", "kpenter kpmultiply kpplus kpminus kpperiod kpdivide")
)
_BY_NUMBER = (
    _table(range(1, 9), "home insert delete end pageup pagedown home end")
    | _table((11, 12, 13, 14, 15, 17), "f1 f2 f3 f4 f5 f6")
    | _table((18, 19, 20, 21, 23, 24, 57427), "f7 f8 f9 f10 f11 f12 kp5")
)
_BY_KITTY_CODE = (
    {ord(character): name for character, name in _BY_CHARACTER.items()}
    | _table(range(57399, 57409), _NUMPAD)
    | _table(range(57409, 57415), "kpperiod kpdivide kpmultiply kpminus kpplus kpenter")
    | _table(range(57417, 57428), "kp4 kp6 kp8 kp2 kp9 kp3 kp7 kp1 kp0 kpperiod kp5")  # no Num Lock
    | _table((57358, 57441, 57442, 57443), "capslock lshift lctrl lalt")
    | _table((57447, 57448, 57449, 57453), "rshift rctrl ralt ralt")
)

# From the kitty keyboard protocol.
_REPORTS_RELEASES, _REPORTS_TEXT = 2, 16
_SHIFT, _ALT, _CTRL = 1, 2, 4
_REPEAT, _RELEASE = 2, 3


class Request(Enum):
    """What the face itself must act on."""

    SUSPEND = auto()
    ABORT = auto()
    OFFER_OF_RELEASES = auto()  # the terminal knows the kitty protocol


@dataclass(frozen=True, slots=True)
class Click:
    """The left button went down on a character, counted from 0."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Wheel:
    up: bool


Input = Event | Request | Click | Wheel

_CONTROL_KEYS: dict[str, Input] = {"c": Quit(), "z": Request.SUSPEND, "\\": Request.ABORT}
_CONTROL_CHARACTERS = {chr(ord(key) & 0x1F): does for key, does in _CONTROL_KEYS.items()}


class Keyboard:
    def __init__(self) -> None:
        self._pending = ""
        self._last_heard = 0.0
        self._flags = 0  # the parts of the kitty protocol that the terminal says are on

    def feed(self, characters: str, now: float) -> list[Input]:
        """Return what `characters` complete. Call it with none too, so that waits can end."""
        if characters:
            self._pending += characters
            self._last_heard = now
        inputs: list[Input] = []
        text, at = self._pending, 0
        waited = now - self._last_heard
        while at < len(text):
            if text.startswith(_PASTE_START, at):
                pasted, ended, _ = text[at + len(_PASTE_START) :].partition(_PASTE_END)
                if not ended and waited < SEQUENCE_SECONDS:
                    break
                inputs += _typed(pasted)
                at += len(_PASTE_START + pasted + ended)
            elif sequence := _SEQUENCE.match(text, at):
                inputs += self._sequence(sequence)
                at = sequence.end()
            elif (unfinished := _UNFINISHED.match(text, at)) and self._awaits(unfinished, waited):
                break
            elif unfinished and len(unfinished[0]) > 2:
                at = unfinished.end()  # too long to have been typed: its end was lost
            else:
                inputs += _character(text[at])
                at += 1
        self._pending = text[at:]
        return inputs

    def _awaits(self, unfinished: re.Match[str], waited: float) -> bool:
        may_be_escape = unfinished[0] == _ESC and not self._flags
        return waited < (ESCAPE_SECONDS if may_be_escape else SEQUENCE_SECONDS)

    def _sequence(self, match: re.Match[str]) -> list[Input]:
        if match["console"]:
            return _tap(f"f{'ABCDE'.index(match['console']) + 1}")
        if match["single"]:
            return _tap(_BY_SINGLE.get(match["single"]))
        parameters, final = match["parameters"], match["final"]
        if not final:
            return []
        if final == "O":
            return [Interrupted()]
        if final == "M" and (mouse := _MOUSE_PARAMETERS.fullmatch(parameters)):
            return _mouse(*map(int, mouse.groups()))
        if final == "u" and re.fullmatch(r"\?\d{1,3}", parameters):
            self._flags = int(parameters[1:])
            return [Request.OFFER_OF_RELEASES]
        if not _KEY_PARAMETERS.fullmatch(parameters) or (final == "R" and parameters):
            return []  # an answer to a query; R reports the cursor
        fields = [[int(n or 0) for n in field.split(":")] for field in parameters.split(";")]
        keys, state, text = [*fields, [], []][:3]
        return self._key(final, keys, state, text)

    def _key(self, final: str, keys: list[int], state: list[int], text: list[int]) -> list[Input]:
        code, shifted, position, *_ = *keys, 0, 0
        modifiers, action, *_ = *state, 0, 0
        modifiers = max(0, modifiers - 1)
        if final == "u":
            name = _BY_KITTY_CODE.get(position or code)
            # The letter on the key counts here, unless the layout is not a Latin one.
            control = _CONTROL_KEYS.get(_spell([code if code < 128 else position]))
            if control and modifiers & _CTRL and action != _RELEASE:
                return [control]
            if not self._flags & _REPORTS_TEXT and not text and not modifiers & (_CTRL | _ALT):
                text = [shifted if shifted and modifiers & _SHIFT else code]
        else:
            name = _BY_NUMBER.get(code) if final == "~" else _BY_FINAL.get(final)
        typed = _typed(_spell(text))
        if action == _RELEASE:
            return [Key(name, down=False)] if name else []
        if action == _REPEAT:
            return [Key(name, down=False), Key(name, down=True)] if name == "backspace" else typed
        if name and (action or self._flags & _REPORTS_RELEASES):
            return [Key(name, down=True), *typed]
        return _tap(name) + typed


def _character(character: str) -> list[Input]:
    if control := _CONTROL_CHARACTERS.get(character):
        return [control]
    return _tap(_BY_CHARACTER.get(character.lower())) + _typed(character)


def _mouse(button: int, column: int, row: int) -> list[Input]:
    if button in (_WHEEL_UP, _WHEEL_DOWN):
        return [Wheel(up=button == _WHEEL_UP)]
    return [Click(column - 1, row - 1)] if button == _LEFT_BUTTON else []


def _tap(name: str | None) -> list[Input]:
    return [Key(name, down=True, may_be_repeat=True), Key(name, down=False)] if name else []


def _typed(text: str) -> list[Input]:
    printable = "".join(filter(str.isprintable, text))
    return [Text(printable)] if printable else []


def _spell(code_points: list[int]) -> str:
    return "".join(chr(point) for point in code_points if point <= 0x10FFFF)
