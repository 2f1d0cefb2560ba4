"""The puzzle game's tilesets, and maps drawn with them."""
