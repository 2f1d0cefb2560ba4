"""Points and rectangles, in whole pixels from the top left."""

from typing import NamedTuple

Position = tuple[int, int]
Size = tuple[int, int]


class Rect(NamedTuple):
    """`right` and `bottom` are just outside it."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centerx(self) -> int:
        return self.x + self.width // 2

    @property
    def centery(self) -> int:
        return self.y + self.height // 2

    @property
    def center(self) -> Position:
        return self.centerx, self.centery

    @property
    def topleft(self) -> Position:
        return self.x, self.y

    @property
    def size(self) -> Size:
        return self.width, self.height

    def contains(self, position: Position) -> bool:
        x, y, width, height = self
        return x <= position[0] < x + width and y <= position[1] < y + height

    def move(self, dx: int, dy: int) -> "Rect":
        x, y, width, height = self
        return Rect(x + dx, y + dy, width, height)

    def centred_on(self, x: int, y: int) -> "Rect":
        _, _, width, height = self
        return Rect(x - width // 2, y - height // 2, width, height)

    def with_right(self, right: int) -> "Rect":
        return self.move(right - self.right, 0)

    def with_bottom(self, bottom: int) -> "Rect":
        return self.move(0, bottom - self.bottom)

    def with_width(self, width: int) -> "Rect":
        return Rect(self.x, self.y, width, self.height)

    def with_height(self, height: int) -> "Rect":
        return Rect(self.x, self.y, self.width, height)

    def inflate(self, dx: int, dy: int) -> "Rect":
        """Return it wider and taller by so much in all, about the same centre."""
        x, y, width, height = self
        return Rect(x - dx // 2, y - dy // 2, width + dx, height + dy)

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)
