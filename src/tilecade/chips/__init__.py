"""The puzzle game: Chip's Challenge levels under the MS and Lynx rules.

What is named here is the public API (docs/python.md). Of the submodules, only `editing` is.
"""

# ruff: noqa: F405
from typing import TYPE_CHECKING

from tilecade.lazy import loader

__all__ = [
    "ALL_CHIPS",
    "Answer",
    "Death",
    "Definitions",
    "Event",
    "EventKind",
    "Finding",
    "FormatError",
    "Game",
    "Level",
    "Move",
    "Origin",
    "Outcome",
    "OwnTile",
    "Pack",
    "Point",
    "Result",
    "Ruleset",
    "Severity",
    "Snapshot",
    "Solution",
    "SolutionSet",
    "Tile",
    "UnplayableError",
    "Wire",
    "check",
    "click",
    "decode_route",
    "decode_text",
    "encode_dat",
    "encode_route",
    "encode_text",
    "encode_tws",
    "improve",
    "open_pack",
    "read_solutions",
    "solve",
]

if TYPE_CHECKING:
    from tilecade.chips.api import *  # noqa: F403
else:
    __getattr__, __dir__ = loader(__name__, __all__)
