"""Pieces drawn in their square boxes, as `.#./###/...` with the top row first."""

from typing import TYPE_CHECKING, Final

from tilecade.blocks.engine.pieces import LETTERS, LINK_DOWN, LINK_LEFT, LINK_RIGHT, LINK_UP
from tilecade.textfiles.values import Value

if TYPE_CHECKING:
    from tilecade.blocks.engine.pieces import Cells, Offsets

Spots = frozenset[tuple[int, int]]

_LARGEST_BOX: Final = 4
_LINKS: Final = ((0, 1, LINK_UP), (1, 0, LINK_RIGHT), (0, -1, LINK_DOWN), (-1, 0, LINK_LEFT))
# By kind. A rule set may turn and place these in its own way, but a T is always a T.
_USUAL: Final = (
    *("", "..../####/..../....", "##/##", ".#./###/..."),
    *(".##/##./...", "##./.##/...", "#../###/...", "..#/###/..."),
)


def read_shapes(kind: int, pictures: Value, count: int) -> tuple[tuple["Cells", ...], int]:
    """Return the orientations and the size of their box. Those not drawn are turned about it."""
    drawn = pictures.items()
    if not drawn:
        raise pictures.should_be("a list of one picture or more")
    size = len(_rows(drawn[0].text()))
    orientations = [_read_shape(kind, picture, size) for picture in drawn[:count]]
    return _all_turns(kind, orientations, size, count), size


def corners_of_t(shape: "Cells") -> "Offsets":
    """Return the four cells diagonal to its centre, with the two beside its point first."""
    spots = {(x, y) for x, y, _ in shape}
    x, y, dx, dy = next(
        (x, y, dx, dy)
        for x, y in spots
        for dx, dy, _ in _LINKS
        if {(x + dx, y + dy), (x + dy, y + dx), (x - dy, y - dx)} <= spots
    )
    return tuple(
        (x + ahead * dx + side * dy, y + ahead * dy + side * dx)
        for ahead in (1, -1)
        for side in (1, -1)
    )


def _read_shape(kind: int, picture: Value, size: int) -> Spots:
    rows = _rows(picture.text())
    is_square = len(rows) == size <= _LARGEST_BOX and all(len(row) == size for row in rows)
    if not (is_square and set("".join(rows)) <= {".", "#"}):
        raise picture.should_be(
            f"a square of '#' and '.', like {_USUAL[kind]!r}: up to {_LARGEST_BOX} rows,"
            " and as many in each picture"
        )
    spots = _spots(rows)
    if _outline(spots) not in [_outline({cell[:2] for cell in each}) for each in SHAPES[kind]]:
        raise picture.mistake(f"this is not the piece {LETTERS[kind]}, facing any way")
    return spots


def _rows(picture: str) -> list[str]:
    return picture.replace("/", " ").split()


def _spots(rows: list[str]) -> Spots:
    upward = enumerate(reversed(rows))
    return frozenset((x, y) for y, row in upward for x, mark in enumerate(row) if mark == "#")


def _outline(spots: Spots | set[tuple[int, int]]) -> Spots:
    left, low = min(spots, default=(0, 0))
    return frozenset((x - left, y - low) for x, y in spots)


def _all_turns(kind: int, drawn: list[Spots], size: int, count: int) -> tuple["Cells", ...]:
    while len(drawn) < count:
        drawn = [*drawn, frozenset((y, size - 1 - x) for x, y in drawn[-1])]
    return tuple(_linked(kind, spots) for spots in drawn)


def _linked(kind: int, spots: Spots) -> "Cells":
    return tuple(
        (x, y, kind | sum(link for dx, dy, link in _LINKS if (x + dx, y + dy) in spots))
        for x, y in sorted(spots)
    )


# By kind and orientation, as fumen and the Tetris Bot Protocol have them.
SHAPES: Final = tuple(
    _all_turns(kind, [_spots(_rows(picture))], len(_rows(picture)), 4)
    for kind, picture in enumerate(_USUAL)
)
