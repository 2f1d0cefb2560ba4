"""The falling-blocks game.

What is named here is the public API (docs/python.md). The submodules are not.
"""

# ruff: noqa: F405
from typing import TYPE_CHECKING

from tilecade.lazy import loader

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

if TYPE_CHECKING:
    from tilecade.blocks.api import *  # noqa: F403
else:
    __getattr__, __dir__ = loader(__name__, __all__)
