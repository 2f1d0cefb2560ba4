"""Results over time."""

from dataclasses import dataclass

MOST_POINTS = 48


@dataclass(frozen=True, slots=True)
class Plot:
    # A result and the best so far, from 0 at the bottom to 1 at the top.
    points: tuple[tuple[float, float], ...]
    top: str
    bottom: str
    first: str
    last: str

    def placed(self, width: int, height: int) -> list[tuple[int, int, int]]:
        """Return each point's column, and its two rows from the top, on a grid of that size."""
        gaps = len(self.points) - 1
        return [
            (
                round(index * (width - 1) / gaps) if gaps else width // 2,
                round((1 - result) * (height - 1)),
                round((1 - best) * (height - 1)),
            )
            for index, (result, best) in enumerate(self.points)
        ]
