"""The falling-blocks game.

What is named here is the public API (docs/python.md). The submodules are not.
"""

from typing import TYPE_CHECKING

from tilecade.lazy import loader

if TYPE_CHECKING:
    from tilecade.blocks.api import (
        Board,
        Clear,
        FumenError,
        FumenPage,
        Game,
        IllegalPlacementError,
        Key,
        Piece,
        Placement,
        Spin,
        decode_fumen,
        encode_fumen,
    )

__all__ = [
    "Board",
    "Clear",
    "FumenError",
    "FumenPage",
    "Game",
    "IllegalPlacementError",
    "Key",
    "Piece",
    "Placement",
    "Spin",
    "decode_fumen",
    "encode_fumen",
]

if not TYPE_CHECKING:
    __getattr__, __dir__ = loader(__name__, __all__)
