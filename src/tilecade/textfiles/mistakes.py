"""What is wrong in a text, and the wording that all such messages share."""

from collections.abc import Iterable

from tilecade.chips.errors import FormatError

Address = tuple[str | int, ...]  # the keys and indexes that lead to a value
_MOST_QUOTED = 40


class Mistake(FormatError):
    """It lies in the value at `address`: so far into its string, or else in its key."""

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
    from difflib import get_close_matches

    matches = get_close_matches(word[:_MOST_QUOTED], list(known))
    matches.sort(key=lambda match: sorted(match) != sorted(word))  # swapped letters come first
    return f"; did you mean {matches[0]!r}?" if matches else ""
