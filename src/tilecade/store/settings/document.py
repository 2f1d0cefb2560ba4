"""TOML as people type it: read a statement at a time, and edited in place.

A TOML parser gives up at the first mistake and keeps no line numbers. So this module finds the
statements, and leaves each value to tomllib, or to looser rules where tomllib refuses it.
"""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tilecade.textfiles.encoding import decode
from tilecade.textfiles.tokens import value_length
from tilecade.ui.key_names import squash

Address = tuple[str, ...]  # a key with the sections above it, each squashed

_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_HEADER = re.compile(r"\s*\[([^\[\]=#]*)(\]?)\s*(.*)")
_ASSIGNMENT = re.compile(r"""([\w\s.'"-]+)[=:]\s*""")
_COMMENT = re.compile(r"\s*(#|;|//|$)")
_QUOTED = r"""(?:"[^"]*"|'[^']*'|[“”„][^“”]*[“”]|[‘’][^‘’]*[‘’])"""
_BARE = r"""[^\s"'“”„‘’\[\]{},#](?:[^"“”\[\]{},#=]*[^\s"“”\[\]{},#=])?"""
_WORD = re.compile(f"{_QUOTED}|{_BARE}")
_WORDS = rf"(?:{_WORD.pattern})(?:\s*,\s*(?:{_WORD.pattern}))*(?:\s*,)?"
_LOOSE_VALUE = re.compile(rf"(\[\s*{_WORDS}\s*\]|{_WORDS})\s*(?:#.*)?")
_LONGEST_LINE = 2000
_LINES_OF_A_VALUE = re.compile(r"(?:[^\r\n]*+(?:\r\n?|\n)?){1,50}+")
_MOST_BROKEN_LINES = 100  # after these, values end with their line, so that junk is read quickly
_MARKS = {  # a file is saved with the byte order mark that it had
    codecs.BOM_UTF8: "utf_8",
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


def address_of(dotted: str) -> Address:
    return tuple(squash(part.strip().strip("\"'")) for part in dotted.split("."))


@dataclass(frozen=True)
class Entry:
    """One `key = value`."""

    line: int
    section: Address
    key: str  # as typed
    value: object
    start: int  # of the value in the text
    end: int

    @property
    def address(self) -> Address:
        return self.section + address_of(self.key)


class Document:
    def __init__(self, data: bytes) -> None:
        text, self._encoding = decode(data) if data else ("", "utf_8")
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._encoding = _MARKS.get(self._mark, self._encoding)
        self._newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
        self._read(text)

    def __bytes__(self) -> bytes:
        try:
            return self._mark + self._text.encode(self._encoding)
        except UnicodeEncodeError:  # a new value has a character that Windows-1252 lacks
            return self._text.encode()

    def values(self) -> Iterator[tuple[int, Address, str, object]]:
        """Each value's line, address and key as typed, looking inside inline tables."""
        for entry in self._entries:
            for address, key, value in _flatten(entry.address, entry.key, entry.value):
                yield entry.line, address, key, value

    def set(self, dotted: str, value: object) -> None:
        """Change or add one value, and leave every other character as it is."""
        import tomlkit  # takes 13 ms, and only saving needs it

        address = address_of(dotted)
        names = dotted.split(".")
        written = tomlkit.item(value).as_string()
        holders = [entry for entry in self._entries if _holds(entry, address)]
        for entry in reversed(holders):
            if inner := names[len(entry.address) :]:
                table = tomlkit.value(self._text[entry.start : entry.end])
                _set_inside(table, inner, value)
                self._splice(entry.start, entry.end, table.as_string())
            else:
                self._splice(entry.start, entry.end, written)
        if not holders:
            self._add(names, written)

    def _add(self, names: list[str], written: str) -> None:
        section = address_of(".".join(names))[:-1]
        siblings = [entry for entry in self._entries if entry.address[:-1] == section]
        if siblings:
            key = ".".join(names[len(siblings[-1].section) :])
            self._add_lines(siblings[-1].end, f"{key} = {written}")
        elif section in self._headers:
            self._add_lines(self._headers[section], f"{names[-1]} = {written}")
        elif section:
            header = f"[{'.'.join(names[:-1])}]"
            self._add_lines(len(self._text.rstrip()), "", header, f"{names[-1]} = {written}")
        else:
            self._splice(0, 0, f"{names[-1]} = {written}{self._newline}")

    def _add_lines(self, after: int, *lines: str) -> None:
        end, _ = self._line_end(after)
        self._splice(end, end, "".join(self._newline + line for line in lines))

    def _splice(self, start: int, end: int, text: str) -> None:
        self._read(self._text[:start] + text + self._text[end:])

    def _line_end(self, position: int) -> tuple[int, int]:
        """Where this line ends, and where the next begins."""
        match = _LINE_END.search(self._text, position)
        assert match
        return match.span()

    def _read(self, text: str) -> None:
        self._text = text
        self._entries: list[Entry] = []
        self._headers: dict[Address, int] = {}
        self.broken: dict[int, str] = {}  # the lines that make no sense, by number
        section: Address = ()
        start, number = 0, 1
        while start < len(text):
            end, following = self._line_end(start)
            line = text[start:end]
            if _COMMENT.match(line):
                pass
            elif len(line) > _LONGEST_LINE:
                self.broken[number] = line
            elif header := _HEADER.match(line):
                # Even a broken header says where the lines below it belong.
                section = address_of(header[1])
                self._headers[section] = end
                if not (header[2] and _COMMENT.match(header[3])):
                    self.broken[number] = line
            elif (key := _ASSIGNMENT.match(line)) and (found := self._value(start + key.end())):
                value, end = found
                entry = Entry(number, section, key[1].strip(), value, start + key.end(), end)
                self._entries.append(entry)
                number += len(_LINE_END.findall(text[start:end])) - 1
                _, following = self._line_end(end)
            else:
                self.broken[number] = line
            start, number = following, number + 1

    def _value(self, start: int) -> tuple[object, int] | None:
        """The value that begins at `start`, and where it ends."""
        source = first_line = self._text[start : self._line_end(start)[0]]
        may_go_on = first_line.startswith(("[", "{", '"""', "'''"))
        if may_go_on and len(self.broken) < _MOST_BROKEN_LINES:
            lines = _LINES_OF_A_VALUE.match(self._text, start)
            assert lines
            source = lines[0]
        source = source[: value_length(source.replace("\r", "\n"))]
        with suppress(ValueError, RecursionError):
            return tomllib.loads("v = " + re.sub("\r\n?", "\n", source))["v"], start + len(source)
        if loose := _LOOSE_VALUE.fullmatch(first_line):
            words = [w[1:-1] if re.fullmatch(_QUOTED, w) else w for w in _WORD.findall(loose[1])]
            return (words if may_go_on or len(words) > 1 else words[0]), start + loose.end(1)
        return None


def _flatten(address: Address, key: str, value: object) -> Iterator[tuple[Address, str, object]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten((*address, squash(name)), name, inner)
    else:
        yield address, key, value


def _holds(entry: Entry, address: Address) -> bool:
    depth = len(entry.address) if isinstance(entry.value, dict) else None
    return entry.address == address[:depth]


def _set_inside(table: Any, names: list[str], value: object) -> None:
    name, *deeper = names
    key = next((key for key in table if squash(key) == squash(name)), name)
    if deeper and isinstance(table.get(key), dict):
        _set_inside(table[key], deeper, value)
        return
    for name in reversed(deeper):
        value = {name: value}
    table[key] = value
