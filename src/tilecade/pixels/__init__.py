"""Art, text and boards, drawn on pygame surfaces with no window."""

import os
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

ASSETS = Path(__file__).parent.parent / "assets"
