"""Fumen, the text in which players share fields. docs/formats.md says what is kept."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tilecade.blocks.formats.centres import Cells, cells_around, centre_of
from tilecade.blocks.formats.fumen.digits import (
    FumenError,
    Reader,
    enveloped,
    spell_comment,
    spell_number,
)
from tilecade.blocks.formats.fumen.quiz import quiz_in
from tilecade.blocks.model.vocabulary import Piece, Placement
from tilecade.integers import integer_pairs

MOST_PAGES = 2000
WIDTH = 10
HEIGHT = 23

_LETTERS = ".ILOZTJSG"
_EMPTY_ROW = "." * WIDTH
_CELLS = WIDTH * (HEIGHT + 1)  # top row first, and the reserve row last
_NO_CHANGE = 8
_UNCHANGED_FIELD = _NO_CHANGE * _CELLS + _CELLS - 1
_MOST_REPEATS = 63
_ORIENTATIONS = (2, 1, 0, 3)  # by the format's number for a turn, and the other way round
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
# From the cell that an action names to the piece's centre, by piece and orientation.
_CORRECTIONS = {
    ("O", 0): (0, -1), ("O", 2): (1, 0), ("O", 3): (1, -1),
    ("I", 2): (1, 0), ("I", 3): (0, -1),
    ("S", 0): (0, -1), ("S", 1): (-1, 0),
    ("Z", 0): (0, -1), ("Z", 3): (1, 0),
}  # fmt: skip


class FumenPage(NamedTuple):
    """A field and a piece. The flags say how the next page's field starts out."""

    board: str = ""  # top row first and without the piece, as `Game(board=...)` takes it
    placement: Placement | None = None
    comment: str = ""  # a quiz is as the pages before this one left it
    reserve: str = _EMPTY_ROW  # the row under the floor
    lock: bool = True  # the piece stays, full rows go, and the next two flags count
    rise: bool = False  # the reserve row comes up
    mirror: bool = False


def decode_fumen(text: str) -> list[FumenPage]:
    """Read a fumen, or a URL that has one in it."""
    reader = Reader(text)
    pages: list[FumenPage] = []
    field, comment, repeats = "." * _CELLS, "", 0
    cells = WIDTH * (reader.height + 1)  # an older version leaves out the top rows
    while not (pages and reader.finished):
        if len(pages) == MOST_PAGES:
            raise FumenError(f"a fumen has at most {MOST_PAGES} pages")
        field, repeats = (field, repeats - 1) if repeats else _read_field(reader, field, cells)
        flags, action = divmod(reader.number(3), 32 * cells)
        if flags & _COMMENT:
            comment = reader.comment()
        *rows, reserve = _rows(field)
        while rows and rows[0] == _EMPTY_ROW:
            del rows[0]
        lock, rise, mirror = not flags & _NO_LOCK, bool(flags & _RISE), bool(flags & _MIRROR)
        placement = _placement(action, reader.height)
        page = FumenPage("\n".join(rows), placement, comment, reserve, lock, rise, mirror)
        pages.append(page)
        field, comment = _carried_over(field, page), _comment_after(page)
    return pages


def encode_fumen(pages: Iterable[FumenPage]) -> str:
    pages = list(pages)
    if not 1 <= len(pages) <= MOST_PAGES:
        raise FumenError(f"a fumen has from 1 to {MOST_PAGES} pages, not {len(pages)}")
    parts: list[str] = []
    before, comment = "." * _CELLS, ""
    repeats, repeats_at = _MOST_REPEATS, 0
    for number, page in enumerate(pages):
        field = _field_of(page)
        if field != before:
            parts.append(_spell_changes(before, field))
            repeats = _MOST_REPEATS
        elif repeats == _MOST_REPEATS:
            parts += [spell_number(_UNCHANGED_FIELD, 2), spell_number(0, 1)]
            repeats, repeats_at = 0, len(parts) - 1
        else:
            repeats += 1
            parts[repeats_at] = spell_number(repeats, 1)
        flags = _RISE * page.rise | _MIRROR * page.mirror | _NO_LOCK * (not page.lock)
        flags |= _COLOURS * (number == 0) | _COMMENT * (page.comment != comment)
        parts.append(spell_number(_action(page.placement) + 32 * _CELLS * flags, 3))
        if flags & _COMMENT:
            parts.append(spell_comment(page.comment))
        before, comment = _carried_over(field, page), _comment_after(page)
    return enveloped("".join(parts))


def _read_field(reader: Reader, before: str, cells: int) -> tuple[str, int]:
    """Return the field, and how many more pages leave theirs unchanged.

    Some writers let the last run go past the last cell.
    """
    values = [_LETTERS.index(letter) for letter in before[:-cells]]
    while len(values) < _CELLS:
        run = reader.number(2)
        change, start, end = run // cells - _NO_CHANGE, len(values), len(values) + run % cells + 1
        values += [_LETTERS.index(letter) + change for letter in before[start:end]]
    if min(values) < 0 or max(values) >= len(_LETTERS):
        raise FumenError("a field of the fumen is damaged: a cell has no colour")
    repeats = reader.number(1) if divmod(run, cells) == (_NO_CHANGE, cells - 1) else 0
    return "".join(_LETTERS[value] for value in values), repeats


def _spell_changes(before: str, after: str) -> str:
    changes = (_LETTERS.index(b) - _LETTERS.index(a) for a, b in zip(before, after, strict=True))
    return "".join(
        spell_number((change + _NO_CHANGE) * _CELLS + len(list(run)) - 1, 2)
        for change, run in groupby(changes)
    )


def _field_of(page: FumenPage) -> str:
    rows = [row.replace("#", "G") for row in (*page.board.split(), page.reserve)]
    for row in rows:
        if len(row) != WIDTH or not set(row) <= set(_LETTERS):
            raise FumenError(f"a fumen's rows are {WIDTH} of {_LETTERS!r}, not {row!r}")
    field = "".join(rows).lstrip(".").rjust(_CELLS, ".")
    if len(field) > _CELLS:
        raise FumenError(f"a fumen's field is at most {HEIGHT} rows high")
    return field


def _placement(action: int, height: int) -> Placement | None:
    if not action % 8:
        return None
    letter, orientation = _LETTERS[action % 8], _ORIENTATIONS[action // 8 % 4]
    row, x = divmod(action // 32, WIDTH)
    dx, dy = _CORRECTIONS.get((letter, orientation), (0, 0))
    cells = cells_around(letter, orientation, x + dx, height - 1 - row + dy)
    _check_inside(cells)
    return Placement(Piece(letter), cells)


def _action(placement: Placement | None) -> int:
    if placement is None:
        return 0
    letter = Piece(placement.piece)
    cells = tuple(sorted(integer_pairs(placement.cells, "a coordinate")))
    _check_inside(cells)
    for orientation in range(4) if cells else ():
        x, y = centre_of(letter, orientation, cells)
        if cells_around(letter, orientation, x, y) == cells:
            dx, dy = _CORRECTIONS.get((letter, orientation), (0, 0))
            turn = _ORIENTATIONS[orientation]
            return _LETTERS.index(letter) + 8 * (turn + 4 * _index(x - dx, y - dy))
    raise FumenError(f"the cells {cells} do not make the piece {letter}")


def _check_inside(cells: Cells) -> None:
    if not all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells):
        raise FumenError("a piece lies outside the fumen's field")


def _carried_over(field: str, page: FumenPage) -> str:
    if not page.lock:
        return field
    if page.placement:
        for x, y in integer_pairs(page.placement.cells, "a coordinate"):
            field = field[: _index(x, y)] + page.placement.piece + field[_index(x, y) + 1 :]
    *rows, reserve = _rows(field)
    rows = [row for row in rows if "." in row]
    if page.rise:
        rows, reserve = [*rows, reserve][-HEIGHT:], _EMPTY_ROW
    if page.mirror:
        rows = [row[::-1] for row in rows]
    return "".join([*rows, reserve]).rjust(_CELLS, ".")


def _comment_after(page: FumenPage) -> str:
    """Return what the next page shows if it has no comment of its own."""
    quiz = quiz_in(page.comment)
    if quiz is None:
        return page.comment
    return str(quiz.after(page.placement.piece) if page.placement and page.lock else quiz)


def _rows(field: str) -> list[str]:
    return [field[at : at + WIDTH] for at in range(0, _CELLS, WIDTH)]


def _index(x: int, y: int) -> int:
    return (HEIGHT - 1 - y) * WIDTH + x
