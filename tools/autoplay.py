"""A tidy player that sees only the view and answers with keys, for pictures and benchmarks."""

from functools import lru_cache
from itertools import pairwise

from tilecade.blocks.engine.pieces import KIND, SHAPES
from tilecade.play.blocks.views import BoardView

Spots = frozenset[tuple[int, int]]
_SAFE_HEIGHT = 9


def next_action(board: BoardView) -> str | None:
    """Return "rotate", "left", "right" or "drop", or None while there is no piece."""
    if not board.piece:
        return None
    now = frozenset((x, y) for x, y, _ in board.piece)
    goal = _best_place(board.rows, board.piece[0][2] & KIND)
    if _from_corner(now) != _from_corner(goal):
        return "rotate"
    offset = min(goal)[0] - min(now)[0]
    return "drop" if offset == 0 else "left" if offset < 0 else "right"


def _from_corner(spots: Spots) -> Spots:
    left, bottom = min(x for x, _ in spots), min(y for _, y in spots)
    return frozenset((x - left, y - bottom) for x, y in spots)


@lru_cache(maxsize=4)
def _best_place(rows: tuple[bytes, ...], kind: int) -> Spots:
    width = len(rows[0])
    filled = frozenset((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell)
    tops = _tops(filled, width)
    places = []
    for shape in SHAPES[kind]:
        spots = _from_corner(frozenset((x, y) for x, y, _ in shape))
        for left in range(width - max(spots)[0]):
            rest = max(tops[left + x] - y for x, y in spots)
            places.append(frozenset((left + x, rest + y) for x, y in spots))
    # While the stack is low, the last column is kept open for a four-row clear.
    keep_well = max(tops) < min(_SAFE_HEIGHT, len(rows) - 8)
    return min(places, key=lambda place: _untidiness(filled, place, width, keep_well))


def _tops(filled: Spots, width: int) -> list[int]:
    return [max((y + 1 for x, y in filled if x == column), default=0) for column in range(width)]


def _untidiness(before: Spots, place: Spots, width: int, keep_well: bool) -> float:
    filled = before | place
    tops = _tops(filled, width)
    holes = sum(tops) - len(filled)
    cleared = sum(all((x, y) in filled for x in range(width)) for y in {y for _, y in place})
    bumps = sum(abs(a - b) for a, b in pairwise(tops[:-1] if keep_well else tops))
    spoils_well = keep_well and cleared < 4 and max(place)[0] == width - 1
    height = sum(y for _, y in place) / 4
    return 9 * holes + bumps + 1.5 * height - 2 * cleared**2 + 14 * spoils_well
