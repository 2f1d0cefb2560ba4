"""Gathers the public API, which the package loads on first use."""

# ruff: noqa: F401
from tilecade.blocks.field import Board
from tilecade.blocks.game import Game
from tilecade.blocks.vocabulary import Clear, IllegalPlacementError, Key, Piece, Placement, Spin
