"""Gathers the public API, which the package loads on first use."""

# mypy: implicit-reexport
# ruff: noqa: F401
from tilecade.blocks.api.game import Game
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.pages import FumenPage, decode_fumen, encode_fumen
from tilecade.blocks.model.board import Board
from tilecade.blocks.model.vocabulary import (
    Clear,
    IllegalPlacementError,
    Key,
    Piece,
    Placement,
    Spin,
)
