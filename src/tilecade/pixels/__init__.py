"""The art, and the painters that draw views with it on a `canvas.Canvas`. No window is needed."""

import os
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

ASSETS = Path(__file__).parent.parent / "assets"
