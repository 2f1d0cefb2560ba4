"""The best score, kept in flash."""

from __future__ import annotations

import os


class Best:
    """Two files take turns, so a write that the power cuts short leaves the last record whole."""

    def __init__(self, name: str) -> None:
        self._files = [f"best-{name}.a", f"best-{name}.b"]  # the next to be written is first
        first, second = _read(self._files[0]), _read(self._files[1])
        self.score = max(first, second)
        if first > second:
            self._files.reverse()

    def offer(self, score: int) -> None:
        if score <= self.score:
            return
        self.score = score
        try:
            with open(self._files[0], "wb") as file:
                file.write(_record(score))
            if hasattr(os, "sync"):
                os.sync()
        except OSError as error:
            print("cannot save the best score:", error)
        else:
            self._files.reverse()


def _record(score: int) -> bytes:
    """The score twice, which shows up damage."""
    return f"{score} {score}\n".encode()


def _read(name: str) -> int:
    try:
        with open(name, "rb") as file:
            record = file.read(32)
        score = int(record.split(b" ")[0])
    except (OSError, ValueError):
        return 0
    return score if score > 0 and record == _record(score) else 0
