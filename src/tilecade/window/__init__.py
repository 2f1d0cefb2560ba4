"""The window face: `face.Window` turns input into events and draws views, with pygame-ce."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
