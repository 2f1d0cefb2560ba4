"""From all the keys of a mode to a `Mode`."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any, Final

from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.start import start_in
from tilecade.blocks.rules.amounts import PIECE_LETTERS, WIDTHS, choice, frames, kinds
from tilecade.blocks.rules.library import merged
from tilecade.blocks.rules.mode import FIGURES, Mode, Ranking
from tilecade.blocks.rules.mode_words import goal_phrase
from tilecade.text import plain, shortened
from tilecade.textfiles.values import Table, Value

LONGEST_QUEUE: Final = 4096
MOST_FIGURES: Final = 7  # in play

_MOST_COUNT: Final = 100_000
_MOST_ROWS: Final = 64
_MOST_SECONDS: Final = 24 * 60 * 60
_MOST_PUZZLES: Final = 500
_USUAL_GREY_ROWS: Final = 10
_NOT_PLAY: Final = (
    *("name", "about", "title", "definition", "digest", "lengths"),
    *("figures", "final_figures", "counts_finesse"),
)


def read_mode(name: str, document: Value) -> Mode:
    """May raise Mistake."""
    table = document.table(_KEYS)
    definition = json.dumps(document.raw, separators=(",", ":"), default=str)
    mode = Mode(name, definition=definition, **_read_values(table))
    mode = _completed(mode, table)
    if "puzzle" in table and (puzzles := _puzzles(name, table)):
        mode = replace(mode, puzzles=puzzles, ranking=Ranking.NONE, lengths=())
    else:
        _check(mode, table)
    return replace(mode, about=mode.about or goal_phrase(mode), digest=_digest(mode))


def check_changes(changes: Value) -> None:
    """Check each key of what a rules file lays over a mode. May raise Mistake."""
    _read_values(changes.table(_PLAIN_KEYS))


def _read_values(table: Table) -> dict[str, Any]:
    """Return a mode's fields, each as its own key gives it."""
    start = _from_fumen(table["fumen"]) if "fumen" in table else {}
    given = {
        _FIELDS.get(key, key): _READERS[key](each) for key, each in table.items() if key in _READERS
    }
    return start | given


def _completed(mode: Mode, table: Table) -> Mode:
    """Fill in the defaults that depend on other keys."""
    has_grey = mode.start_grey_rows or mode.rise_every or mode.field
    keep = _USUAL_GREY_ROWS if mode.grey_rows and not has_grey else 0
    only_queue = mode.only_queue and bool(mode.queue)
    lengths = {
        _length(each)
        for each in table.optional("lengths", []).items()
        if isinstance(each.raw, str) == mode.length_is_time
    }
    return replace(
        mode,
        ranking=mode.ranking if "ranking" in table else _usual_ranking(mode),
        keep_grey_rows=mode.keep_grey_rows or keep,
        only_queue=only_queue,
        has_hints=mode.has_hints and not only_queue,  # the bot plays for a game that goes on
        counts_finesse=mode.counts_finesse or mode.retries_faults,
        lengths=tuple(sorted({mode.length, *lengths} - {0})) if lengths and mode.length else (),
    )


def _usual_ranking(mode: Mode) -> Ranking:
    if mode.is_versus:
        return Ranking.WINS
    if mode.undoable or mode.has_hints or mode.title:
        return Ranking.NONE
    return Ranking.TIME if mode.has_goal and not mode.survive else Ranking.SCORE


def _check(mode: Mode, table: Table) -> None:
    by_wins = mode.ranking is Ranking.WINS
    mistakes = [
        ("ranking", mode.ranking is Ranking.TIME and not mode.has_goal, "by time needs a goal"),
        ("ranking", by_wins and not mode.is_versus, 'by wins needs players = "versus"'),
        (
            "ranking",
            mode.is_versus and not by_wins and mode.ranking is not Ranking.NONE,
            "in versus is by 'wins', or 'none'",
        ),
        *(
            (key, mode.is_versus and getattr(mode, _FIELDS.get(key, key)), "is for one player")
            for key in _FOR_ONE_PLAYER
        ),
        ("level", mode.level and not mode.levels_rise, "cannot be reached unless levels_rise"),
        ("survive", 0 < mode.time < mode.survive, "is longer than the time allowed"),
        ("start_grey_rows", mode.start_grey_rows and mode.field, "does not go with a field"),
        ("rise_faster", mode.rise_faster and not mode.rise_every, "needs rise_every"),
    ]
    for key, is_made, cause in mistakes:
        if is_made:
            raise table[key].mistake(f"{key} {cause}")


def _puzzles(name: str, table: Table) -> tuple[Mode, ...]:
    """Each is a mode of its own: its keys, laid over those at the top of the file."""
    entries = table["puzzle"].tables()
    if len(entries) > _MOST_PUZZLES:
        raise entries[_MOST_PUZZLES].bad_key(f"a file may have {_MOST_PUZZLES} puzzles at most")
    shared = {key: each.raw for key, each in table.items() if key not in ("puzzle", "about")}
    puzzles = []
    for number, entry in enumerate(entries, 1):
        entry.table(_PLAIN_KEYS)
        start = {"only_queue": True, **shared, "title": f"Puzzle {number}"}
        own = {key: each.raw for key, each in entry.entries()}
        puzzle = read_mode(name, Value(merged(start, own), entry.address))
        if not puzzle.has_goal or puzzle.is_versus:
            raise entry.bad_key("a puzzle is for one player, and needs a goal, such as rows = 2")
        puzzles.append(puzzle)
    return tuple(puzzles)


def _digest(mode: Mode) -> str:
    values = {each.name: getattr(mode, each.name) for each in fields(Mode)}
    plainest = Mode()
    changed = {
        name: [puzzle.digest for puzzle in value] if name == "puzzles" else value
        for name, value in values.items()
        if name not in _NOT_PLAY and value != getattr(plainest, name)
    }
    return hashlib.sha256(json.dumps(changed, sort_keys=True).encode()).hexdigest()[:16]


def _from_fumen(value: Value) -> dict[str, str]:
    try:
        start = start_in(value.text()) if value.text() else ("", "", "")
    except FumenError as error:
        raise value.mistake(str(error)) from error
    return dict(zip(("field", "queue", "hold"), start, strict=True))


def _field(value: Value) -> str:
    """Rows are apart by line breaks, spaces or slashes. `#` and `X` are grey, and `_` is empty."""
    text = value.text()
    for offset, cell in enumerate(text):
        if not (cell.isspace() or cell.upper() in [*"/#X_", *LETTERS]):
            cause = f"{cell!r} is no cell; use '.' for empty, and '#' or one of {PIECE_LETTERS}"
            raise value.mistake(cause, offset)
    rows = text.upper().translate(str.maketrans("/#X_", " GG.")).split()
    if len(rows) > _MOST_ROWS:
        raise value.should_be(f"{_MOST_ROWS} rows at most")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            cause = f"row {number} has {len(row)} cells, and the first has {len(rows[0])}"
            raise value.mistake(cause)
        if "." not in row:
            raise value.mistake(f"row {number} is full")
    return "\n".join(rows)


def _letters(most: int, value: Value) -> str:
    if len(found := kinds(value)) > most:
        raise value.should_be("one piece" if most == 1 else f"{most} pieces at most")
    return "".join(LETTERS[kind] for kind in found)


def _figures(most: int, value: Value) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(choice(each, FIGURES) for each in value.items()))
    if len(names) > most:
        raise value.should_be(f"{most} at most")
    return names


def _is_versus(value: Value) -> bool:
    if type(value.raw) is int:
        return value.number(1, 2) == 2
    return choice(value, ("one", "versus")) == "versus"


def _length(value: Value) -> int:
    return _time(value) if isinstance(value.raw, str) else value.number(1, _MOST_COUNT)


def _time(value: Value) -> int:
    return frames(value, _MOST_SECONDS)


def _up_to(most: int) -> Callable[[Value], int]:
    return lambda value: value.number(0, most)


def _words(most: int) -> Callable[[Value], str]:
    return lambda value: shortened(plain(" ".join(value.text().split())), most)


_COUNTS: Final = ("rows", "grey_rows", "level", "spins", "combo", "perfect_clears", "pieces")
_FLAGS: Final = (
    *("attacks", "clear_field", "keep_combo", "choose_level", "levels_rise", "only_queue"),
    *("undo", "hints", "finesse", "retry_faults", "delays", "gravity", "invisible"),
)
_READERS: Final[dict[str, Callable[[Value], object]]] = {
    "about": _words(200),
    "title": _words(32),
    "players": _is_versus,
    "ranking": lambda value: Ranking(choice(value, [each.value for each in Ranking])),
    **dict.fromkeys((*_COUNTS, "perfect_within"), _up_to(_MOST_COUNT)),
    "score": _up_to(10**9),
    **dict.fromkeys(("time", "survive", "rise_every", "rise_fastest"), _time),
    **dict.fromkeys(("start_grey_rows", "keep_grey_rows"), _up_to(_MOST_ROWS)),
    "rise_faster": _up_to(50),
    "width": lambda value: value.number(WIDTHS[0], WIDTHS[-1]),
    "field": _field,
    "queue": partial(_letters, LONGEST_QUEUE),
    "hold": partial(_letters, 1),
    **dict.fromkeys(_FLAGS, Value.flag),
    "lengths": lambda value: tuple(map(_length, value.items())),
    "figures": partial(_figures, MOST_FIGURES),
    "final_figures": partial(_figures, 10),
}
_FIELDS: Final = {
    "players": "is_versus",
    "choose_level": "chooses_level",
    "undo": "undoable",
    "hints": "has_hints",
    "finesse": "counts_finesse",
    "retry_faults": "retries_faults",
    "delays": "has_delays",
    "gravity": "has_gravity",
}
_FOR_ONE_PLAYER: Final = (
    *("undo", "hints", "retry_faults"),
    *("pieces", "keep_combo", "perfect_within", "only_queue"),
)
_PLAIN_KEYS: Final = (*_READERS, "fumen")
_KEYS: Final = (*_PLAIN_KEYS, "puzzle")
