"""Pieces, placements and boards, as the Python API and the formats name them."""
