"""The puzzle game: Chip's Challenge levels under the MS and Lynx rules.

What is named here is the public API (docs/python.md). Of the submodules, only `editing` is.
"""

from typing import TYPE_CHECKING

from tilecade.lazy import loader

if TYPE_CHECKING:
    from tilecade.chips.api import (
        ALL_CHIPS,
        Answer,
        Death,
        Event,
        EventKind,
        Finding,
        FormatError,
        Game,
        Level,
        Move,
        Origin,
        Outcome,
        Pack,
        Point,
        Result,
        Ruleset,
        Severity,
        Snapshot,
        Solution,
        SolutionSet,
        Tile,
        UnplayableError,
        Wire,
        check,
        click,
        decode_text,
        encode_dat,
        encode_text,
        encode_tws,
        open_pack,
        read_solutions,
        solve,
    )

__all__ = [
    "ALL_CHIPS",
    "Answer",
    "Death",
    "Event",
    "EventKind",
    "Finding",
    "FormatError",
    "Game",
    "Level",
    "Move",
    "Origin",
    "Outcome",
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
    "decode_text",
    "encode_dat",
    "encode_text",
    "encode_tws",
    "open_pack",
    "read_solutions",
    "solve",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = loader(__name__, __all__)
