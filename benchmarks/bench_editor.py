"""How quick painting is in the level editor, on a full map. Needs Xvfb.

Run from the repository's root: python -m benchmarks.bench_editor
The exit status is 1 if a target is missed.
"""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from random import Random

from benchmarks.bench_chips_window import Results, program, timed
from benchmarks.bench_window import p99
from tests.support import xvfb
from tilecade.chips import editing
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.play.app import App
from tilecade.play.editor.screen import Editor
from tilecade.play.loop import FRAME_SECONDS, Loop
from tilecade.ui.events import Command, Mouse, Touch

DESKTOP = (1280, 720)
TARGET_MS = 8
STROKES = 8
FRAMES_A_STROKE = 30
FRAMES_BETWEEN = 10


def full_pack() -> Pack:
    """No floor, and as many wires and monsters as a DAT holds, with a long run to replay."""
    chance = Random(1)
    ground = [tile for tile in Tile if Tile.WALL <= tile <= Tile.FORCE_RANDOM]
    level = Level(password="FULL", top=bytes(chance.choices(ground, k=CELLS)))
    spots = chance.sample([Point(x, y) for x in range(2, SIZE) for y in range(2, SIZE)], 239)
    level = editing.paint(level, spots[:127], Tile.BALL_NORTH)
    level = editing.paint(level, editing.box((0, 0), (1, 1)), Tile.WALL)
    level = editing.paint(level, [(0, 0)], Tile.PLAYER_SOUTH)
    wires = tuple(map(Wire, spots[127::2], spots[128::2]))
    level = replace(level, trap_wires=wires[:25], clone_wires=wires[25:])
    run = Solution(level_number=1, password="FULL", ruleset=Ruleset.MS, ticks=6000, moves=())
    return Pack(levels=(level,), solutions=(run,))


def painting(app: App, loop: Loop, tool: str, filled: bool = False) -> Results:
    """The mouse reaches another cell in every frame."""
    chance, during, between = Random(1), [], []
    Editor(app, full_pack()).open()
    app.handle(Command(tool))
    loop.frame()

    def frame(*events: Mouse | Command) -> float:
        def work() -> None:
            for event in events:
                app.handle(event)
            loop.frame()

        cpu, wall = timed(work)
        time.sleep(max(0.0, FRAME_SECONDS - wall / 1000))
        return cpu

    for _ in range(STROKES):
        during.append(frame(Command("tile", Tile.ICE), Mouse(Touch.PRESS, 2, 2)))
        for step in range(FRAMES_A_STROKE):
            spot = 2 + step, min(SIZE - 1, 2 + step + chance.randrange(3))
            during.append(frame(Mouse(Touch.MOVE, *spot, shift=filled)))
        between.append(frame(Mouse(Touch.RELEASE, *spot, shift=filled)))
        between += [frame(Mouse(Touch.MOVE, x, 0)) for x in range(FRAMES_BETWEEN)]
        between.append(frame(Command("undo")))
    app.pop()
    line = (
        f"{'filled ' * filled}{tool}: median {statistics.median(during):.1f} ms, p99 "
        f"{p99(during):.1f} ms (target {TARGET_MS}); checking and replaying between strokes: "
        f"median {statistics.median(between):.1f} ms, worst {max(between):.1f}"
    )
    yield line, p99(during) < TARGET_MS


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder, xvfb.desktop(*DESKTOP) as desktop:
        os.environ.update(desktop.environment, TILECADE_HOME=folder)
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; times are CPU times")
        with program() as (app, loop):
            for tool, filled in (("pencil", False), ("path", False), ("box", False), ("box", True)):
                for line, met in painting(app, loop, tool, filled):
                    print("met   " if met else "MISSED", line, flush=True)
                    missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
