"""Parsed TOML whose types are checked as it is read, and which remembers where it came from."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tilecade.textfiles.mistakes import Address, Mistake, near_miss, quoted

MOST_WORD = 0xFFFF

_Kind = TypeVar("_Kind")
_KIND_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number with a point",
    str: "text in quotes",
    list: "a list in square brackets",
    dict: "a table",
}


class Value:
    def __init__(self, raw: object, address: Address = ()) -> None:
        self.raw = raw
        self.address = address

    def text(self) -> str:
        return self._as(str)

    def flag(self) -> bool:
        return self._as(bool)

    def number(self, least: int = 0, most: int = MOST_WORD) -> int:
        number = self._as(int)
        if not least <= number <= most:
            raise self.should_be(f"from {least} to {most}")
        return number

    def choice(self, words: Sequence[str]) -> str:
        word = self.text().strip().lower()
        if word not in words:
            raise self.should_be(f"{' or '.join(map(repr, words))}, not {quoted(self.text())}")
        return word

    def hex_bytes(self) -> bytes:
        text = self.text()
        try:
            return bytes.fromhex(text)
        except ValueError:
            raise self.should_be('bytes in hexadecimal, such as "4A 00"') from None

    def items(self) -> list["Value"]:
        return [Value(raw, (*self.address, index)) for index, raw in enumerate(self._as(list))]

    def pair(self, shape: str) -> list["Value"]:
        if not (isinstance(self.raw, list) and len(self.raw) == 2):
            raise self.should_be(shape)
        return self.items()

    def entries(self) -> Iterator[tuple[str, "Value"]]:
        return ((key, Value(raw, (*self.address, key))) for key, raw in self._as(dict).items())

    def table(self, keys: Sequence[str], outer_keys: Sequence[str] = ()) -> "Table":
        """`outer_keys` are those of the table above, which are easily written too far down."""
        table = Table(self.address)
        for spelling, value in self.entries():
            key = spelling.strip().lower().replace("-", "_")
            if key in table:
                raise value.bad_key(f"{key} is given twice")
            if key not in keys:
                advice = misplaced(key, outer_keys) or near_miss(key, keys)
                advice = advice or f"; the keys here are {', '.join(keys)}"
                raise value.bad_key(f"unknown key {quoted(spelling)}{advice}")
            table[key] = value
        return table

    def tables(self) -> list["Value"]:
        if not isinstance(self.raw, list):
            heading = ".".join(key for key in self.address if isinstance(key, str))
            raise self.bad_key(f"each {self.address[-1]} should start with [[{heading}]]")
        return self.items()

    def mistake(self, cause: str, offset: int | None = None) -> Mistake:
        return Mistake(cause, self.address, offset)

    def bad_key(self, cause: str) -> Mistake:
        return Mistake(cause, self.address, in_key=True)

    def should_be(self, wanted: str) -> Mistake:
        key = [key for key in self.address if isinstance(key, str)][-1]
        what = key if key == self.address[-1] else f"this part of {key}"
        return self.mistake(f"{what} should be {wanted}")

    def _as(self, kind: type[_Kind]) -> _Kind:
        if type(self.raw) is kind:  # exactly, as a bool is also an int
            return self.raw
        found = _KIND_NAMES.get(type(self.raw), "a date or time")
        raise self.should_be(f"{_KIND_NAMES[kind]}, not {found}")


class Document(Value):
    """The whole file, with its text, for what the parser drops."""

    def __init__(self, raw: object, source: str) -> None:
        super().__init__(raw)
        self.source = source


class Table(dict[str, Value]):
    """Its keys are in lower case, however they were typed."""

    def __init__(self, address: Address) -> None:
        super().__init__()
        self._address = address

    def __missing__(self, key: str) -> Value:
        raise Mistake(f"{key} is missing", self._address)

    def optional(self, key: str, default: object) -> Value:
        return self.get(key) or Value(default, (*self._address, key))


def misplaced(key: str, outer_keys: Sequence[str]) -> str:
    return "; move it up, above this table's heading" if key in outer_keys else ""
