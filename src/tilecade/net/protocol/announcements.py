"""What hosts and clients learn of each other before a connection is made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Announcement:
    """What a host says of its game."""

    name: str
    rules: str
    players: int
    locked: bool
    playing: bool


@dataclass(frozen=True)
class FoundGame:
    name: str
    url: str
    rules: str
    players: int
    locked: bool
    playing: bool
