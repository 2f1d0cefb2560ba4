"""The level editor, in pixels."""
