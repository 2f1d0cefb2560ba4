"""Splitting TOML into comments, strings, words and marks, for the positions that tomllib drops."""

import re

TOKEN = re.compile(
    r"""
    \#[^\n]*
    | '''.*?(?:'{3,5}|\Z) | \"\"\"(?:[^\\]|\\.)*?(?:"{3,5}|\Z)
    | '[^'\n]*' | "(?:[^"\\\n]|\\.)*"
    | [^\s\#'"\[\]{}=,.]+ | [^ \t]
    """,
    re.DOTALL | re.VERBOSE,
)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def value_length(text: str, start: int = 0) -> int:
    """How far the value at `start` goes, without the comment that may follow it."""
    depth, end = 0, start
    for token in TOKEN.finditer(text, start):
        if depth <= 0 and token[0][0] in "#\n":
            break
        depth += _NESTING.get(token[0], 0)
        end = token.end()
    return len(text[start:end].rstrip())
