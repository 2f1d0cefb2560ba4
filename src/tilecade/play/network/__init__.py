"""The screens of a network game of blocks."""
