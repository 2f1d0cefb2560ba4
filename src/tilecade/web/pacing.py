"""Sixty steps a second, at whatever rate the browser gives its frames."""

from tilecade.play.loop import FRAME_SECONDS

# A slow device skips pictures. Only after a longer gap, as when it sleeps, is time let go.
_MOST_STEPS_A_FRAME = 30
# A screen's frames come a little early or late. Within this share of a step they are on time.
_JITTER = 0.25


class Pacer:
    def __init__(self) -> None:
        self._due: float | None = None

    def steps(self, now: float) -> int:
        """Return how many are due. `now` is in seconds."""
        if self._due is None:
            self._due = now
        late = (now - self._due) / FRAME_SECONDS
        steps = max(0, int(late + 1 + _JITTER))
        if steps > _MOST_STEPS_A_FRAME:
            self._due, steps = now, 1
        self._due += steps * FRAME_SECONDS
        return steps
