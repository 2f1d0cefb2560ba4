"""Finding a rules or mode file by name or path, and laying it over the one that it is `like`."""

import json
import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Final, Generic, NamedTuple, TypeVar

from tilecade.paths import config_dir
from tilecade.text import plain, shortened
from tilecade.textfiles.mistakes import Address, TextError, near_miss, quoted
from tilecade.textfiles.source import read_toml
from tilecade.textfiles.values import Value

VERSION: Final = 1
MOST_BYTES: Final = 256 * 1024
LONGEST_NAME: Final = 32

_ASSETS: Final = Path(__file__).parents[2] / "assets"
_SUFFIX: Final = ".toml"
_MOST_LIKES: Final = 16
_TABLES_OF_TABLES: Final = ("piece", "mode")  # any other table inside a table is replaced whole

Thing = TypeVar("Thing")
Keys = dict[str, Any]


class DefinitionError(ValueError):
    """A rule set or mode cannot be found or read. The message is one line."""


class _Loaded(NamedTuple, Generic[Thing]):
    thing: Thing
    keys: Keys  # its own, and all that it takes from others


class Library(Generic[Thing]):
    """The files of one folder in `assets`, and of the player's folder of the same name."""

    def __init__(
        self,
        folder: str,
        what: str,
        read: Callable[[str, Value], Thing],
        base: str = "",
        check_file: Callable[[Value], None] = lambda _: None,
    ) -> None:
        """A file with no `like` starts from the built-in `base`, if there is one.

        `check_file` is given a file's own keys, and never those of a replay or a host.
        """
        self._folder = folder
        self._what = what
        self._read = read
        self._base = base
        self._check_file = check_file
        self._built_in: dict[Path, _Loaded[Thing]] = {}

    @property
    def own_folder(self) -> Path:
        return config_dir() / self._folder

    @cached_property
    def built_in_paths(self) -> dict[str, Path]:
        """The number that starts each file's name gives their order."""
        paths = sorted((_ASSETS / self._folder).glob(f"*{_SUFFIX}"))
        return {path.stem.partition("-")[2]: path for path in paths}

    def own_path(self, name: str) -> Path:
        """Return the player's file of that name, or where it would go."""
        return self._own_paths().get(name) or self.own_folder / f"{name}{_SUFFIX}"

    def names(self) -> list[str]:
        return list(self.built_in_paths | self._own_paths())

    def built_in(self, name: str) -> Thing:
        """May raise KeyError."""
        return self._load(name, self.built_in_paths[name]).thing

    def find(self, name_or_path: str | os.PathLike[str]) -> Thing:
        """May raise DefinitionError."""
        return self._load(*self._locate(name_or_path, Path())).thing

    def listing(self) -> tuple[list[Thing], list[str]]:
        """Return all that can be read, the built-in ones first, and what is wrong with the rest."""
        things, problems = list(map(self.built_in, self.built_in_paths)), []
        for name, path in self._own_paths().items():
            try:
                if name in self.built_in_paths:
                    raise DefinitionError(
                        f"{path}: a built-in {self._what} has that name; rename it"
                    )
                things.append(self._load(name, path).thing)
            except DefinitionError as error:
                problems.append(str(error))
        return things, problems

    def from_text(self, name: str, data: bytes) -> Thing:
        """Read what would be a file in the player's folder. May raise DefinitionError."""
        return self._parsed(name, self.own_path(name), data, ()).thing

    def restored(self, name: str, definition: str) -> Thing:
        """Read all of the keys, as a replay or a host gives them. May raise DefinitionError."""
        try:
            if len(definition) > MOST_BYTES:
                raise ValueError(f"it is larger than {MOST_BYTES // 1024} KB")
            if not isinstance(keys := json.loads(definition), dict):
                raise ValueError("it has no keys")
            return self._read(_fit(name), Value(keys))
        except (ValueError, RecursionError) as error:
            raise DefinitionError(f"the {self._what} {quoted(name)} is damaged: {error}") from error

    def _own_paths(self) -> dict[str, Path]:
        try:
            paths = sorted(self.own_folder.iterdir())
        except OSError:
            return {}
        files = (path for path in paths if path.suffix.lower() == _SUFFIX)
        return {_fit(path.stem): path for path in files if not path.name.startswith(".")}

    def _locate(self, given: str | os.PathLike[str], beside: Path) -> tuple[str, Path]:
        if isinstance(given, str):
            name = given.strip().lower()
            if path := self.built_in_paths.get(name) or self._own_paths().get(name):
                return name, path
        path = beside / given
        for candidate in (path, Path(f"{path}{_SUFFIX}")):
            if os.path.isfile(candidate):  # noqa: PTH113  (Path's raises for a name too long)
                return _fit(candidate.stem), candidate
        if path.suffix or Path(given).parent != Path():
            raise DefinitionError(plain(f"{path}: there is no such file"))
        names = self.names()
        advice = near_miss(str(given), names) or f"; give a file, or one of {', '.join(names)}"
        raise DefinitionError(f"there is no {self._what} {quoted(str(given))}{advice}")

    def _load(self, name: str, path: Path, above: tuple[Path, ...] = ()) -> _Loaded[Thing]:
        if path in self._built_in:
            return self._built_in[path]
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise DefinitionError(plain(f"{path}: {error.strerror}")) from error
        if path != self.built_in_paths.get(name):
            return self._parsed(name, path, data, above)
        # Ours are UTF-8, so no time goes on finding their encoding.
        self._built_in[path] = self._parsed(name, path, data.decode(), above)
        return self._built_in[path]

    def _parsed(
        self, name: str, path: Path, data: bytes | str, above: tuple[Path, ...]
    ) -> _Loaded[Thing]:
        if len(data) > MOST_BYTES:
            raise DefinitionError(plain(f"{path}: it is larger than {MOST_BYTES // 1024} KB"))
        try:
            return read_toml(data, partial(self._laid_over, name, (*above, path)))
        except TextError as error:
            raise DefinitionError(plain(f"{path}: {error}")) from error

    def _laid_over(self, name: str, chain: tuple[Path, ...], document: Value) -> _Loaded[Thing]:
        own, start = {}, None
        for key, value in document.entries():
            if spelling(key) == "like":
                start = self._liked(value, chain)
            elif spelling(key) != "version":
                own[key] = value.raw
            elif value.number(1) > VERSION:
                cause = f"it is of version {value.raw}, and this tilecade reads {VERSION}"
                raise value.mistake(f"{cause}; upgrade it")
        if start is None:
            base = self.built_in_paths.get(self._base, chain[-1])
            start = {} if base == chain[-1] else self._load(self._base, base).keys
        keys = merged({key: raw for key, raw in start.items() if spelling(key) != "about"}, own)
        thing = self._read(name, Value(keys))
        self._check_file(document)
        return _Loaded(thing, keys)

    def _liked(self, like: Value, chain: tuple[Path, ...]) -> Keys:
        try:
            name, path = self._locate(like.text(), chain[-1].parent)
        except DefinitionError as error:
            raise like.mistake(str(error)) from error
        if os.path.realpath(path) in map(os.path.realpath, chain):
            raise like.mistake(f"like leads in a circle, back to {name!r}")
        if len(chain) > _MOST_LIKES:
            raise like.mistake(f"like may lead through {_MOST_LIKES} files at most")
        return self._load(name, path, chain).keys


def _fit(name: str) -> str:
    return shortened(plain(name).lower(), LONGEST_NAME)


def spelling(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def merged(start: Keys, own: Keys, address: Address = ()) -> Keys:
    """Each of its own keys keeps its spelling, so that a mistake can be found in its file."""
    inherited = {spelling(key): raw for key, raw in start.items()}
    replaced = set(map(spelling, own))
    keys = {key: raw for key, raw in start.items() if spelling(key) not in replaced}
    for key, raw in own.items():
        old = inherited.get(spelling(key))
        goes_deeper = not address or (len(address) == 1 and address[0] in _TABLES_OF_TABLES)
        if goes_deeper and isinstance(raw, dict) and isinstance(old, dict):
            raw = merged(old, raw, (*address, spelling(key)))
        keys[key] = raw
    return keys
