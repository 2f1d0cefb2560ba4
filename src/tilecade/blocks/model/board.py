"""The settled cells, as the Python API shows them."""

from tilecade.blocks.engine import board as engine
from tilecade.blocks.engine.pieces import KIND, LETTERS
from tilecade.integers import integer


class Board:
    """One moment of a board. x grows to the right and y upward, both from 0."""

    def __init__(self, board: engine.Board) -> None:
        self.width = board.width
        self.height = board.height
        self.rows = tuple(board.rows[: board.stack_height])  # bit x of rows[y], up to the top one
        self._cells = bytes(board.cells)

    def __getitem__(self, cell: tuple[int, int]) -> str:
        """Return a piece's letter, "G" for grey, or "" for an empty cell."""
        x, y = cell
        x, y = integer(x, "x"), integer(y, "y")
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is off the board")
        return LETTERS[self._cells[y * self.width + x] & KIND].strip(".")

    def heights(self) -> list[int]:
        """Return how high each column reaches."""
        heights, open_columns = [0] * self.width, (1 << self.width) - 1
        for y in range(len(self.rows), 0, -1):
            tops = self.rows[y - 1] & open_columns
            open_columns ^= tops
            while tops:
                x = tops.bit_length() - 1
                heights[x] = y
                tops ^= 1 << x
        return heights

    def count_holes(self) -> int:
        """Count the empty cells that have a filled one somewhere above."""
        holes = covered = 0
        for row in reversed(self.rows):
            holes += (covered & ~row).bit_count()
            covered |= row
        return holes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(self.rows)

    def __str__(self) -> str:
        """The stack, top row first, as `Game(board=...)` takes it."""
        return "\n".join(
            "".join(self[x, y] or "." for x in range(self.width))
            for y in reversed(range(len(self.rows)))
        )
