"""The field of settled cells. x grows to the right and y upward, both from 0."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .pieces import GREY, KIND, LINK_DOWN, LINK_LEFT, LINK_RIGHT, LINK_UP

if TYPE_CHECKING:
    from .pieces import Cells

_LARGEST_BOX: Final = 4


class Board:
    def __init__(self, width: int, height: int, shapes: tuple[tuple[Cells, ...], ...]) -> None:
        self.width = width
        self.height = height
        self.shapes = shapes  # of the rules, by kind and orientation
        self.full_row = (1 << width) - 1
        # The rules read `rows` (bit x of row y); only pictures need each cell's byte.
        self.rows = [0] * height
        self.cells = bytearray(width * height)
        self.stack_height = 0

    def copy(self) -> Board:
        twin = Board(self.width, self.height, self.shapes)
        twin.rows = self.rows[:]
        twin.cells = bytearray(self.cells)
        twin.stack_height = self.stack_height
        return twin

    def is_blocked(self, x: int, y: int) -> bool:
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.rows[y] >> x & 1 == 1
        return True

    def fits(self, kind: int, orientation: int, x: int, y: int) -> bool:
        rows, width, height = self.rows, self.width, self.height
        if self.stack_height <= y <= height - _LARGEST_BOX and 0 <= x <= width - _LARGEST_BOX:
            return True
        for dx, dy, _ in self.shapes[kind][orientation]:
            column, row = x + dx, y + dy
            if not (0 <= column < width and 0 <= row < height) or rows[row] >> column & 1:
                return False
        return True

    def landing(self, kind: int, orientation: int, x: int, y: int) -> int:
        """Return the y at which a piece dropped from (x, y) comes to rest."""
        while self.fits(kind, orientation, x, y - 1):
            y -= 1
        return y

    def place(self, cells: Cells) -> None:
        for x, y, cell in cells:
            self.rows[y] |= 1 << x
            self.cells[y * self.width + x] = cell
            if y >= self.stack_height:
                self.stack_height = y + 1

    def full_rows(self) -> list[int]:
        rows, full_row = self.rows, self.full_row
        if full_row not in rows:
            return []
        return [y for y in range(self.stack_height) if rows[y] == full_row]

    def has_only_full_rows(self) -> bool:
        return self.rows.count(0) + self.rows.count(self.full_row) == self.height

    def has_grey(self, y: int) -> bool:
        for cell in self.cells[y * self.width : (y + 1) * self.width]:
            if cell & KIND == GREY:
                return True
        return False

    def remove_row(self, y: int) -> None:
        width = self.width
        self._unlink(y - 1, LINK_UP)
        self._unlink(y + 1, LINK_DOWN)
        self.rows.pop(y)
        self.rows.append(0)
        self.cells[y * width :] = self.cells[(y + 1) * width :] + bytearray(width)
        while self.stack_height and not self.rows[self.stack_height - 1]:
            self.stack_height -= 1

    def raise_grey_row(self, hole: int) -> bool:
        """Push a row in from below. Refuse if that would push a cell out of the top."""
        if self.rows[-1]:
            return False
        width = self.width
        self.rows.pop()
        self.rows.insert(0, self.full_row ^ 1 << hole)
        self.stack_height += 1
        grey = bytearray(width)
        for x in range(width):
            if x != hole:
                left = LINK_LEFT if x not in (0, hole + 1) else 0
                right = LINK_RIGHT if x not in (width - 1, hole - 1) else 0
                grey[x] = GREY | left | right
        self.cells = grey + self.cells[:-width]
        return True

    def _unlink(self, y: int, link: int) -> None:
        if 0 <= y < self.height:
            cells, others = self.cells, 0xFF ^ link
            for index in range(y * self.width, (y + 1) * self.width):
                cells[index] &= others
