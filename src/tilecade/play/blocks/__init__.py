"""The screens of the falling-blocks game."""
