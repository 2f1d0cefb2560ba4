"""Splitting TOML into its headings and assignments, each with its comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tilecade.textfiles.tokens import TOKEN, value_length

_KEY_END = ("=", "]")
_FILLER = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")


class Statement(NamedTuple):
    above: str  # whole lines, blank or of comment
    body: str
    after: str  # the rest of its last line
    table: tuple[str, ...]  # the dotted parts, in lower case
    key: tuple[str, ...]  # likewise; a heading has none

    @property
    def is_heading(self) -> bool:
        return not self.key


def split_statements(text: str) -> tuple[list[Statement], str]:
    """Return them, and the comments that end the text. It is valid TOML, with \\n for line ends."""
    text = text if text.endswith("\n") else f"{text}\n"
    statements: list[Statement] = []
    table: tuple[str, ...] = ()
    position = 0
    while (filler := _FILLER.match(text, position)) and (start := filler.end()) < len(text):
        end = start + value_length(text, start)
        body, position = text[start:end], text.index("\n", end) + 1
        key = _dotted_parts(body)
        if body.lstrip().startswith("["):
            table, key = key, ()
        statements.append(Statement(filler[0], body, text[end : position - 1], table, key))
    return statements, text[position:]


def text_of(statements: Iterable[Statement]) -> str:
    return "".join(f"{each.above}{each.body}{each.after}\n" for each in statements)


def _dotted_parts(body: str) -> tuple[str, ...]:
    parts = []
    for token in TOKEN.finditer(body):
        if token[0] in _KEY_END:
            break
        if token[0] not in ("[", "."):
            parts.append(token[0].strip("\"'").strip().lower())
    return tuple(parts)
