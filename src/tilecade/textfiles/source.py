"""Parsing TOML, and finding the line and column of a mistake.

tomllib keeps no positions. So once there is a mistake, and only then, the text is scanned for them.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from tilecade.textfiles.encoding import decode
from tilecade.textfiles.mistakes import Address, Mistake, TextError, TomlSyntaxError
from tilecade.textfiles.tokens import TOKEN
from tilecade.textfiles.values import Document

_Result = TypeVar("_Result")

_FENCED = re.compile(r"(\s*```\w*)(\n.*\n)```\s*", re.DOTALL)  # as Markdown quotes code
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000]")
_LONG_QUOTES = ("'''", '"""')
_ESCAPE_OR_CHARACTER = re.compile(r"(\\[ \t]*\n\s*)|\\u.{4}|\\U.{8}|\\.|.", re.DOTALL)
_ENDS_WITH_OPENING_QUOTES = re.compile(r"""\n[ \t]*[\w-]+[ \t]*=[ \t]*['"]{3}\Z""")
_COMPLAINT = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_BEYOND_TOMLLIB = re.compile(r"[\d_]{600}|(?:[\[{][^\[\]{}]*){30}")
# tomllib takes time and memory by the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*){200}""")
_MOST_COMPLAINT = 100
_PLAINER = {
    "Invalid value": "a value should be here: a number, true, false, a list, or text in quotes",
    "Cannot overwrite a value": "this key is given twice",
    "Invalid statement": "a line should start with a key or a heading; put a symbol in quotes",
}


def read_toml(data: bytes | str, reader: Callable[[Document], _Result]) -> _Result:
    """Return what `reader` makes of a TOML file's bytes, or of its text.

    Bad syntax, or a Mistake that `reader` raises, becomes a TextError.
    """
    text = _tidy(data if isinstance(data, str) else decode(data).text)
    try:
        return reader(Document(_parse(text), text))
    except Mistake as mistake:
        raise TextError(text, _position_of(mistake, text), str(mistake)) from None


def _tidy(text: str) -> str:
    """Undo what editors and web pages add. Everything keeps its line and column."""
    text = re.sub("\r+\n?", "\n", text.rstrip("\0\x1a"))
    if fenced := _FENCED.fullmatch(text):
        text = "\n" * fenced[1].count("\n") + fenced[2]
    if _ODD_SPACE.search(text):
        text = TOKEN.sub(lambda token: " " if _ODD_SPACE.match(token[0]) else token[0], text)
    return text


def _parse(text: str) -> dict[str, Any]:
    if endless := _ENDLESS_KEY.search(text):
        position, cause = endless.start(), "this has too many dotted parts"
    else:
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            position, cause = _syntax_fault(text, error)
    raise TomlSyntaxError(text, position, cause)


def _position_of(mistake: Mistake, text: str) -> int:
    """`text` is valid TOML."""
    address = mistake.address
    places = _Places(text, address)
    if mistake.in_key or address not in places.values:
        while address and address not in places.keys:
            address = address[:-1]
        return places.keys.get(address, 0)
    value = places.values[address]
    return value.start() + (0 if mistake.offset is None else _within(value[0], mistake.offset))


def _syntax_fault(text: str, error: Exception) -> tuple[int, str]:
    complaint = _COMPLAINT.fullmatch(str(error))
    if not complaint:
        excess = _BEYOND_TOMLLIB.search(text)
        return excess.start() if excess else 0, "this value is too long or too deeply nested"
    cause, line, column = complaint.groups()
    position = len(text.rstrip())
    if line:
        position = sum(len(each) + 1 for each in text.split("\n")[: int(line) - 1])
        position += int(column) - 1
    # tomllib notices an unclosed long string only at the next one, or at the end of the file.
    for token in TOKEN.finditer(text):
        quotes, rest = token[0][:3], token[0][3:]
        is_long = quotes in _LONG_QUOTES and token.start() < position
        if is_long and (not rest.endswith(quotes) or _ENDS_WITH_OPENING_QUOTES.search(rest)):
            return token.start(), f"the {quotes} that opens here is not closed"
    if cause == r"Illegal character '\n'":
        return position, "the quotes on this line are not closed"
    fallback = f"this is not TOML: {cause[0].lower()}{cause[1:_MOST_COMPLAINT]}"
    return position, _PLAINER.get(cause, fallback)


def _within(string: str, offset: int) -> int:
    """Find a character of a string's value among its quotes and escapes."""
    start = 3 + string.startswith("\n", 3) if string.startswith(_LONG_QUOTES) else 1
    if string.startswith("'"):
        return start + offset
    starts = (each.start() for each in _ESCAPE_OR_CHARACTER.finditer(string, start) if not each[1])
    return next(islice(starts, offset, None))


class _Places:
    """Where each key of valid TOML is first named, and the first token of each value.

    The scan stops at the `wanted` address, since the rest of a file that is refused may be huge.
    """

    def __init__(self, text: str, wanted: Address) -> None:
        self._wanted = wanted
        self.keys: dict[Address, int] = {}
        self.values: dict[Address, re.Match[str]] = {}
        self._lengths: Counter[Address] = Counter()  # of the arrays of tables so far
        self._tokens = (token for token in TOKEN.finditer(text + "\n\n") if token[0][0] != "#")
        self._next = next(self._tokens)
        table: Address = ()
        while self._next.start() <= len(text) and not self._is_done():
            if self._take("["):
                table = self._heading()
                if table == wanted:
                    break
            elif not self._take("\n", "]"):
                self._assignment(table)

    def _is_done(self) -> bool:
        return self._wanted in self.values

    def _pop(self) -> re.Match[str]:
        token, self._next = self._next, next(self._tokens)
        return token

    def _take(self, *marks: str) -> bool:
        if found := self._next[0] in marks:
            self._pop()
        return found

    def _heading(self) -> Address:
        start = self._next.start() - 1
        in_array = self._take("[")
        address = self._key(())
        if in_array:
            self._lengths[address] += 1
            address = self._newest(address)
            self.keys[address] = start
        return address

    def _newest(self, address: Address) -> Address:
        return (*address, self._lengths[address] - 1) if address in self._lengths else address

    def _key(self, address: Address) -> Address:
        while True:
            token = self._pop()
            (name,) = tomllib.loads(f"{token[0]} = 0") if token[0][0] in "'\"" else [token[0]]
            address = (*address, name)
            self.keys.setdefault(address, token.start())
            if not self._take("."):
                return address
            address = self._newest(address)

    def _assignment(self, table: Address) -> None:
        address = self._key(table)
        self._take("=")
        self._value(address)

    def _value(self, address: Address) -> None:
        token = self.values[address] = self._pop()
        if token[0] == "[":
            index = 0
            while not self._is_done() and not self._take("]"):
                if not self._take(",", "\n"):
                    self._value((*address, index))
                    index += 1
        elif token[0] == "{":
            while not self._is_done() and not self._take("}"):
                if not self._take(",", "\n"):
                    self._assignment(address)
        else:
            while self._next[0] not in (",", "\n", "]", "}"):  # the rest of 1.5, or of a date
                self._pop()
