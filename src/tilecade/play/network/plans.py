"""What a machine brings to a network game."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    names: tuple[str, ...] = ()  # any that are missing are asked for
    players: int = 1  # none, to watch
    room: str = ""
    password: str = ""
    record_to: Path | None = None
