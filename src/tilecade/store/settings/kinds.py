"""The kinds of setting: how each is read from the file, shown and stepped."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from unicodedata import normalize

from tilecade.text import storable
from tilecade.ui.key_names import find_key, find_pad_button, squash

T = TypeVar("T")

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "on", "yes", "y", "1", "enabled"), True),
    **dict.fromkeys(("false", "off", "no", "n", "0", "disabled"), False),
}


def _plain(typed: object) -> str:
    """A word or number without its letter case, full-width forms or full stop."""
    return normalize("NFKC", str(typed)).strip().casefold().removesuffix(".")


@dataclass(frozen=True, eq=False)
class Option(ABC, Generic[T]):
    section: str
    key: str
    label: str
    help: str
    default: T

    @abstractmethod
    def parse(self, typed: object) -> T:
        """Read a value from the file, or raise ValueError saying what it must be."""

    def stored(self, value: T) -> object:
        """The value as the file holds it."""
        return value

    def show(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Number(Option[int]):
    low: int
    high: int
    step: int = 1
    unit: str = ""
    words: Mapping[int, str] = field(default_factory=dict)  # special values; they follow `high`

    def parse(self, typed: object) -> int:
        text = _plain(typed)
        for value, word in self.words.items():
            if len(text) >= 3 and word.startswith(text):  # TOML's own `inf` is "infinite" too
                return value
        digits = text.removesuffix(self.unit).strip()
        whole = re.fullmatch(r"([+-]?\d{1,9})(?:\.0{1,2})?", digits)
        if whole and self.low <= int(whole[1]) <= self.high:
            return int(whole[1])
        span = " or ".join([f"from {self.low} to {self.high}", *self.words.values()])
        raise ValueError(span if whole else f"a whole number {span}")

    def stored(self, value: int) -> object:
        return self.words.get(value, value)

    def show(self, value: int) -> str:
        gap = " " if len(self.unit) > 1 else ""
        return self.words.get(value, f"{value}{gap}{self.unit}")

    def stepped(self, value: int, direction: int) -> int:
        """The next value up (1) or down (-1), stopping at the ends."""
        stops = [*sorted({*self._stops(), self.high, value} - set(self.words)), *self.words]
        return stops[max(0, min(stops.index(value) + direction, len(stops) - 1))]

    def _stops(self) -> set[int]:
        return set(range(self.low, self.high, self.step))


@dataclass(frozen=True, eq=False)
class Time(Number):
    """Milliseconds. Stepping also stops at whole frames (17, 33, 50), which players think in."""

    unit: str = "ms"

    def _stops(self) -> set[int]:
        frames = (round(frame * 1000 / 60) for frame in range(self.high * 60 // 1000 + 1))
        return super()._stops() | {time for time in frames if time >= self.low}


@dataclass(frozen=True, eq=False)
class Switch(Option[bool]):
    def parse(self, typed: object) -> bool:
        word = _plain(typed)
        if word not in _SWITCH_WORDS:
            raise ValueError("true or false")
        return _SWITCH_WORDS[word]

    def show(self, value: bool) -> str:
        return "on" if value else "off"

    def stepped(self, value: bool, direction: int) -> bool:
        return not value


@dataclass(frozen=True, eq=False)
class Choice(Option[str]):
    choices: tuple[str, ...]

    def parse(self, typed: object) -> str:
        for choice in self.choices:
            if squash(choice) == squash(_plain(typed)):
                return choice
        raise ValueError(" or ".join(self.choices))

    def stepped(self, value: str, direction: int) -> str:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


@dataclass(frozen=True, eq=False)
class Name(Option[str]):
    def parse(self, typed: object) -> str:
        if type(typed) not in (str, int) or storable(str(typed)) != str(typed):
            raise ValueError("one line of text")
        return str(typed).strip()


@dataclass(frozen=True, eq=False)
class Keys(Option[tuple[str, ...]]):
    """The keys, or the pad buttons, for one action. There may be none."""

    pad: bool = False

    def parse(self, typed: object) -> tuple[str, ...]:
        find = find_pad_button if self.pad else find_key
        if isinstance(typed, list):
            names = [str(name) for name in typed]
        elif find(str(typed)):
            names = [str(typed)]
        else:
            names = [name for name in str(typed).split(",") if name.strip()]
        keys = [find(name.strip() or name) for name in names]
        if None in keys:
            raise ValueError(
                "pad buttons such as pad_a or pad_left"
                if self.pad
                else "key names such as x, space, lshift or kp4"
            )
        return tuple(dict.fromkeys(filter(None, keys)))

    def stored(self, value: tuple[str, ...]) -> object:
        return list(value)

    def show(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"
