"""Gathers the public API, which the package loads on first use."""

# mypy: implicit-reexport
# ruff: noqa: F401
from tilecade.blocks.field import Board
from tilecade.blocks.fumen import FumenPage, decode_fumen, encode_fumen
from tilecade.blocks.fumen_digits import FumenError
from tilecade.blocks.game import Game
from tilecade.blocks.vocabulary import Clear, IllegalPlacementError, Key, Piece, Placement, Spin
