"""What every tile, item and creature is: the classic ones, and a pack's own (docs/own-tiles.md)."""
