"""The puzzle game: Chip's Challenge levels under the MS and Lynx rules.

What is named here is the public API (docs/python.md). The submodules are not.
"""

from typing import TYPE_CHECKING

from tilecade.lazy import loader

if TYPE_CHECKING:
    from tilecade.chips.api import *  # noqa: F403

# ruff: noqa: F405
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

if not TYPE_CHECKING:
    __getattr__, __dir__ = loader(__name__, __all__)
