"""Runs the terminal face on a sample view, and logs its events to a file, one to a line."""

import sys
import time
from pathlib import Path

from tests.terminal.samples import VIEWS
from tilecade.play.loop import FaceError
from tilecade.terminal.face import Terminal
from tilecade.ui.events import Quit, Redraw, Text


def run(view, log):
    with Terminal() as face:
        face.draw(view)
        while True:
            for event in face.poll():
                print(event, file=log, flush=True)
                if event == Quit():
                    return
                if event == Redraw():
                    face.draw(view)
                if event == Text("!"):
                    raise RuntimeError("asked to fail")
            time.sleep(0.005)


if __name__ == "__main__":
    with Path(sys.argv[2]).open("w", encoding="utf-8") as log:
        try:
            run(VIEWS[sys.argv[1]], log)
        except FaceError as error:
            sys.exit(str(error))
