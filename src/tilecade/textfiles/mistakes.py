"""What is wrong in a text, and the wording that all such messages share."""

from collections.abc import Iterable
from difflib import get_close_matches

Address = tuple[str | int, ...]  # the keys and indexes that lead to a value
_MOST_QUOTED = 40


class TextError(ValueError):
    """A mistake with its place in the file: "line L, column C: cause"."""

    def __init__(self, text: str, position: int, cause: str) -> None:
        line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
        super().__init__(f"line {line}, column {column}: {cause}")
        self.text_so_far = text[:position] + text[position:].partition("\n")[0]  # whole lines


class TomlSyntaxError(TextError):
    """The text is not TOML, so none of its values was read."""


class Mistake(ValueError):
    """A wrong value, known by its address. `read_toml` turns it into a TextError.

    It points at the value, at the character `offset` of a string, or with `in_key` at the key.
    """

    def __init__(
        self, cause: str, address: Address = (), offset: int | None = None, *, in_key: bool = False
    ) -> None:
        super().__init__(cause)
        self.address = address
        self.offset = offset
        self.in_key = in_key


def quoted(text: str) -> str:
    return repr(text if len(text) <= _MOST_QUOTED else text[:_MOST_QUOTED] + "...")


def near_miss(word: str, known: Iterable[str]) -> str:
    """Return a question to end a message with, if any known word is close."""
    matches = get_close_matches(word[:_MOST_QUOTED], list(known))
    matches.sort(key=lambda match: sorted(match) != sorted(word))  # swapped letters come first
    return f"; did you mean {matches[0]!r}?" if matches else ""
