"""The level editor in the window: where things are, how they look, and the mouse."""
