"""The quiz: a fumen comment that gives hold and the queue, and changes as pieces lock."""

import re
from typing import NamedTuple

_QUIZ = re.compile(r"#Q=\[((?i:[IOTSZJL])?)\]\(((?i:[IOTSZJL])?)\)([^;]*);?(.*)")


class Quiz(NamedTuple):
    hold: str
    queue: str  # the current piece first; a small letter matches no piece
    sequel: str = ""  # the comment once all pieces are used

    def after(self, piece: str) -> "Quiz":
        """A piece that cannot be had uses nothing up."""
        hold, queue, sequel = self
        if queue[:1] == piece:
            return _quiz(hold, queue[1:], sequel)
        if hold == piece:
            return _quiz(queue[:1], queue[1:], sequel)
        if not hold and queue[1:2] == piece:
            return _quiz(queue[0], queue[2:], sequel)
        return self

    def __str__(self) -> str:
        if not (self.hold or self.queue):
            return self.sequel
        pieces = f"#Q=[{self.hold}]({self.queue[:1]}){self.queue[1:]}"
        return f"{pieces};{self.sequel}" if self.sequel else pieces


def quiz_in(comment: str) -> Quiz | None:
    found = _QUIZ.match("".join(comment.split()))
    return _quiz(found[1], found[2] + found[3], found[4]) if found else None


def _quiz(hold: str, queue: str, sequel: str) -> Quiz:
    """The last piece comes out of hold."""
    return Quiz(hold, queue, sequel) if queue else Quiz("", hold, sequel)
