"""Turns in the community's notation: `2L 3U RDR [1/2] (3D L)`.

It has no form for a diagonal or a click. Here they are `{UL}` and `{3,-1}`.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from tilecade.chips.engine.codes import CLICK_REACH, NO_MOVE
from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.route import KEYS
from tilecade.chips.model.vocabulary import Move, click
from tilecade.chips.routes.turns import STEP_TICKS, UNIT_TICKS
from tilecade.textfiles.mistakes import quoted

MOST_TURNS = 200_000

_REACH = range(-CLICK_REACH, CLICK_REACH + 1)
_LETTERS = {Move.NORTH: "U", Move.SOUTH: "D", Move.WEST: "L", Move.EAST: "R"}
_DIAGONALS = {
    int(vertical | horizontal): _LETTERS[vertical] + _LETTERS[horizontal]
    for vertical in (Move.NORTH, Move.SOUTH)
    for horizontal in (Move.WEST, Move.EAST)
}
_NAMES = {
    **{int(move): letter for move, letter in _LETTERS.items()},
    **{move: f"{{{letters}}}" for move, letters in _DIAGONALS.items()},
    **{click(dx, dy): f"{{{dx},{dy}}}" for dx in _REACH for dy in _REACH},
}
_MOVES = {
    **{character.upper(): int(move) for character, move in KEYS.items() if move},
    **{f"{{{letters[::-1]}}}": move for move, letters in _DIAGONALS.items()},
    **{name: move for move, name in _NAMES.items()},
}
_TOKEN = re.compile(r"(?:([0-9]{1,9}) ?)?(\[[^\[\]]{0,20}\]|\{[^{}]{0,20}\}|\S)")
_WAIT = re.compile(r"\[\s*(?:([0-9]{1,9})(?![0-9/]))?\s*(?:([0-9])/([1-9]))?\s*\]")
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_HELP = "write moves such as 2L 3U RDR, and waits such as [2] or [1/2]"


def write_turns(turns: Sequence[int], ruleset: Ruleset) -> str:
    words: list[str] = []
    was_single = False
    for move, same in groupby(turns):
        count = sum(1 for _ in same)
        is_single = count == 1 and move in _LETTERS
        if move == NO_MOVE:
            words.append(_wait(Fraction(count * UNIT_TICKS[ruleset], STEP_TICKS)))
        else:
            words.append(f"{count if count > 1 else ''}{_NAMES.get(move, '?')}")
        if len(words) > 1 and not (is_single and was_single):
            words[-1] = f" {words[-1]}"
        was_single = is_single
    return "".join(words)


def read_turns(text: str, ruleset: Ruleset) -> list[int]:
    """May raise FormatError."""
    turns: list[int] = []
    dead_ends: list[list[int]] = []  # the way into each that is open
    for token in _TOKEN.finditer(text):
        count, word = int(token[1] or 1), token[2]
        try:
            if word in "(),;." and token[1]:
                raise FormatError("cannot have a count")
            if word == "(":
                dead_ends.append([])
            elif word == ")" or (word == "," and dead_ends):
                if not dead_ends:
                    raise FormatError("closes nothing")
                turns += map(_opposite, reversed(dead_ends.pop()))
                dead_ends += [[]] * (word == ",")
            elif word not in ",;.":
                move, times = _meaning(word, ruleset)
                if len(turns) + count * times > MOST_TURNS:
                    raise FormatError(f"makes over {MOST_TURNS:,} moves, the limit")
                turns += [move] * (count * times)
                if dead_ends and move:
                    _opposite(move)
                    dead_ends[-1] += [move] * count
        except FormatError as error:
            raise FormatError(f"{quoted(word)}, at {token.start(2) + 1}, {error}") from error
    if dead_ends:
        raise FormatError("a ( is never closed")
    return turns


def _wait(moves: Fraction) -> str:
    whole, part = divmod(moves, 1)
    return "".join(f"[{each}]" for each in (whole, part) if each)


def _meaning(word: str, ruleset: Ruleset) -> tuple[int, int]:
    """Return a move, and how many turns have it."""
    if (move := _MOVES.get("".join(word.upper().split()))) is not None:
        return move, 1
    wait = _WAIT.fullmatch(word.translate(_FRACTIONS))
    if not (wait and any(wait.groups())):
        raise FormatError(f"is no move; {_HELP}")
    moves = int(wait[1] or 0) + Fraction(int(wait[2] or 0), int(wait[3] or 1))
    if (units := moves * STEP_TICKS / UNIT_TICKS[ruleset]).denominator != 1:
        raise FormatError(f"is a finer wait than {ruleset.label} has")
    return NO_MOVE, int(units)


def _opposite(move: int) -> int:
    if move not in _LETTERS:
        raise FormatError("cannot be walked back from a dead end")
    return (move << 2 | move >> 2) & 15
