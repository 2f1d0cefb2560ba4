"""Gathers the public API, which the package loads on first use."""

# ruff: noqa: F401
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
