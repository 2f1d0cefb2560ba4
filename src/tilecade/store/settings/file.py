"""The player's settings, and the file that keeps them."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, TypeVar

from tilecade.paths import config_dir
from tilecade.store.files import StoreError, cause, locked, write_atomically
from tilecade.store.settings.bindings import Bindings, rivals_of
from tilecade.store.settings.document import Address, Document, address_of
from tilecade.store.settings.kinds import Keys, Number, Option
from tilecade.store.settings.options import ALL, FOLLOWS
from tilecade.text import printable
from tilecade.textfiles.limits import read_limited

T = TypeVar("T")

VERSION = 1

_VERSION = Number("", "version", "Version", "The file's format.", VERSION, low=1, high=999_999)
_LARGEST_FILE = 256 * 1024
_MOST_PROBLEMS = 20


def _dotted(option: Option[Any]) -> str:
    return f"{option.section}.{option.key}".lstrip(".")


def _spelling(address: Address) -> str:
    """What all the ways to write one setting's name have in common."""
    return "".join(address).replace("color", "colour")


_OPTIONS = {_spelling(address_of(_dotted(option))): option for option in (_VERSION, *ALL)}


class Settings:
    def __init__(self, path: Path) -> None:
        """The defaults. `load` reads the file."""
        self.path = path
        self.problems: list[str] = []
        self.clashes: list[str] = []  # keys that the file gives two meanings
        self._values: dict[Option[Any], Any] = {}
        self._changed: dict[Option[Any], Any] = {}
        self._bindings = Bindings({})

    @classmethod
    def load(cls, path: Path | None = None) -> "Settings":
        """Read all that can be read, and list the rest in `problems`."""
        settings = cls(path or config_dir() / "settings.toml")
        try:
            settings._take(_read(settings.path))
        except OSError as error:
            settings.problems.append(f"cannot read {settings.path}: {cause(error)}; using defaults")
        return settings

    def get(self, option: Option[T]) -> T:
        unset = self.get(FOLLOWS[option]) if option in FOLLOWS else option.default
        value: T = self._values.get(option, unset)
        return value

    def set(self, option: Option[T], value: T) -> None:
        if value != self.get(option):
            self._choose(option, value)

    def is_chosen(self, option: Option[Any]) -> bool:
        """Say whether the value comes from the player, even if it equals the default."""
        return option in self._values

    def keys(self, option: Keys) -> tuple[str, ...]:
        """Return the keys that work: those of `get`, less any that something else wins."""
        return self._bindings.keys[option]

    def bind(self, option: Keys, keys: tuple[str, ...]) -> list[tuple[str, Keys]]:
        """Give an action these keys, and return each key that was taken from another action."""
        before, rivals = self._bindings.keys, rivals_of(option)
        if not keys == before[option] == self.get(option):
            self._choose(option, keys)
        for rival in rivals:
            self.set(rival, tuple(key for key in self.get(rival) if key not in keys))
        for other in before.keys() - {option, *rivals}:
            if (
                self.keys(other) != before[other]
            ):  # keep the keys that a default on another page lost
                self._choose(other, before[other])
        return [(key, rival) for rival in rivals for key in before[rival] if key in keys]

    def save(self) -> None:
        """Merge what `set` changed into the file as it is now. May raise StoreError."""
        if not self._changed:
            return
        try:
            with locked(self.path):
                document = _read(self.path)
                self._merge_into(document)
                write_atomically(self.path, bytes(document))
        except OSError as error:
            raise StoreError(f"cannot save {self.path}: {cause(error)}") from error
        self._changed.clear()

    def _choose(self, option: Option[T], value: T) -> None:
        self._values[option] = self._changed[option] = value
        self._bindings = Bindings(self._values)

    def _merge_into(self, document: Document) -> None:
        on_disk = Settings(self.path)
        lines = on_disk._take(document)
        if on_disk.get(_VERSION) > VERSION:
            raise StoreError(f"cannot save {self.path}: it is from a newer tilecade")
        if document.broken:
            raise StoreError(f"cannot save {self.path} until line {min(document.broken)} is fixed")
        if _VERSION not in lines:
            document.set("version", VERSION)
        for option, value in self._changed.items():
            typed = [".".join(at) for _, at, _, _ in document.values() if _find(at) is option]
            document.set(typed[0] if typed else _dotted(option), option.stored(value))

    def _take(self, document: Document) -> dict[Option[Any], int]:
        """Adopt the document's values, and return the line that sets each option."""
        faults = [
            (line, f"cannot understand {_brief(text.strip())}; write name = value or [section]")
            for line, text in document.broken.items()
        ]
        lines: dict[Option[Any], int] = {}
        unknown = []
        for line, address, key, typed in document.values():
            option = _find(address)
            if option is None:
                unknown.append((line, address, key))
            elif fault := self._take_value(option, typed, earlier=lines.get(option)):
                faults.append((line, f"{fault}; using {option.show(self.get(option))}"))
            if option:
                lines.setdefault(option, line)
        if self.get(_VERSION) > VERSION:  # its unknown settings may be new ones, not mistakes
            faults.append((lines[_VERSION], "from a newer tilecade; changes will not be saved"))
        else:
            faults += [(line, _unknown(at, key)) for line, at, key in unknown[: _MOST_PROBLEMS + 1]]
        self._bindings = Bindings(self._values)
        self.problems = self._listed(faults)
        self.clashes = self._listed(list(self._bindings.clashes(lines)))
        return lines

    def _listed(self, faults: list[tuple[int, str]]) -> list[str]:
        name = self.path.name
        listed = [f"{name} line {n}: {why}" for n, why in sorted(faults)[:_MOST_PROBLEMS]]
        if len(faults) > _MOST_PROBLEMS:
            listed.append(f"{name} has more mistakes than these")
        return listed

    def _take_value(self, option: Option[Any], typed: object, earlier: int | None) -> str | None:
        """Adopt one value, or say what is wrong with it."""
        if earlier:
            return f"{option.key} is already set on line {earlier}"
        try:
            self._values[option] = option.parse(typed)
        except ValueError as wanted:
            return f"{option.key} must be {wanted}, not {_brief(typed)}"
        return None


def _read(path: Path) -> Document:
    try:
        return Document(read_limited(path, _LARGEST_FILE))
    except FileNotFoundError:
        return Document(b"")


def _find(address: Address) -> Option[Any] | None:
    return _OPTIONS.get(_spelling(address))


def _unknown(address: Address, key: str) -> str:
    def likeness(option: Option[Any]) -> tuple[float, float]:
        known = address_of(_dotted(option))
        return (
            SequenceMatcher(None, address[-1], known[-1]).ratio(),
            SequenceMatcher(None, "".join(address[:-1]), "".join(known[:-1])).ratio(),
        )

    near = [option for option in ALL if likeness(option)[0] > 0.65]
    if not near:
        return f"unknown setting {_brief(key)}"
    best = max(near, key=lambda option: sum(likeness(option)))
    if likeness(best)[0] == 1:
        return f"{best.key} is in an unknown place; did you mean it under [{best.section}]?"
    return f"unknown setting {_brief(key)}; did you mean {best.key} under [{best.section}]?"


def _brief(typed: object) -> str:
    text = ", ".join(map(str, typed)) if isinstance(typed, list) else str(typed)
    return printable(text if len(text) <= 40 else text[:37] + "...") or "nothing"
