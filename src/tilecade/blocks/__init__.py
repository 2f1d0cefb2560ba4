"""The falling-blocks game."""
