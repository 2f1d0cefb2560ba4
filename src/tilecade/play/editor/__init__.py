"""The level editor: all that it does, with no drawing."""
