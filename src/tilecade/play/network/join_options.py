"""Who joins a network game from this machine, and how."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class JoinOptions:
    names: tuple[str, ...] = ()  # any that are missing are asked for
    players: int = 1  # none, to watch
    room: str = ""
    password: str = ""
    record_to: Path | None = None
