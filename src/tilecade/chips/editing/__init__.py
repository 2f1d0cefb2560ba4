"""Editing levels, with no drawing. An edit takes a level and returns another.

What is named here is public (docs/python.md).
"""

from tilecade.chips.editing.clips import Clip, copy, cut, move, paste
from tilecade.chips.editing.document import Document
from tilecade.chips.editing.painting import Layer, erase, lay_path, paint, tile_at
from tilecade.chips.editing.shapes import box, flood, line
from tilecade.chips.editing.wiring import connect, disconnect, list_monster, unlist_monster
from tilecade.chips.model.level import count_chips

__all__ = [
    "Clip",
    "Document",
    "Layer",
    "box",
    "connect",
    "copy",
    "count_chips",
    "cut",
    "disconnect",
    "erase",
    "flood",
    "lay_path",
    "line",
    "list_monster",
    "move",
    "paint",
    "paste",
    "tile_at",
    "unlist_monster",
]
