"""The puzzle game: Chip's Challenge levels under the MS and Lynx rules.

What is named here is the public API (docs/python.md). The submodules are not.
"""

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import open_pack, read_solutions
from tilecade.chips.formats.text import decode_text, encode_text
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.game import Game, Snapshot
from tilecade.chips.level import Level, Point, Ruleset, Wire
from tilecade.chips.pack import Pack
from tilecade.chips.solution import Solution, SolutionSet
from tilecade.chips.tiles import Tile
from tilecade.chips.vocabulary import Death, Event, EventKind, Move, Outcome, click

__all__ = [
    "Death",
    "Event",
    "EventKind",
    "FormatError",
    "Game",
    "Level",
    "Move",
    "Outcome",
    "Pack",
    "Point",
    "Ruleset",
    "Snapshot",
    "Solution",
    "SolutionSet",
    "Tile",
    "UnplayableError",
    "Wire",
    "click",
    "decode_text",
    "encode_dat",
    "encode_text",
    "encode_tws",
    "open_pack",
    "read_solutions",
]
