"""The platform of the window and the terminal: threads, processes, sockets and the sound device."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
