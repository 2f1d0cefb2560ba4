"""Levels, packs, tiles and recorded runs, as plain values."""
