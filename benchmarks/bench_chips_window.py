"""How quick the puzzle game is in the window, in pure Python. Needs Xvfb and the corpus.

Run from the repository's root: python -m benchmarks.bench_chips_window
The exit status is 1 if a target is missed.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from random import Random

from benchmarks.bench_window import DESKTOP, p99
from tests.support import xvfb
from tests.support.corpus import corpus
from tilecade import chips
from tilecade.chips.engine.codes import NO_MOVE, TICKS_A_SECOND
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.runs.timeline import Timeline
from tilecade.desktop.platform import desktop_platform
from tilecade.play.app import App
from tilecade.play.chips.level import LevelScreen
from tilecade.play.chips.menus.levels import LevelsMenu
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.home import Home
from tilecade.play.loop import FRAME_SECONDS, Loop
from tilecade.store.database.connection import Database
from tilecade.store.settings.file import Settings
from tilecade.ui.events import Key
from tilecade.window.face import Window

PACK = "packs/CCLP1.dat"
BUSIEST_LEVEL = 118
FRAMES = 900
FRAMES_A_KEY = 12
HALF_AN_HOUR = 30 * 60 * TICKS_A_SECOND
SEEKS = 100
SOUND_SECONDS = 3  # the sounds are synthesised after the start
Results = Iterator[tuple[str, bool]]


@contextmanager
def program() -> Iterator[tuple[App, Loop]]:
    with closing(Database()) as database, desktop_platform() as platform:
        app = App(Settings.load(), database, platform)
        with Window(app.display()) as window:
            app.push(Home(app))
            gc.freeze()  # as the command does
            loop = Loop(app, window)
            loop.frame()
            time.sleep(SOUND_SECONDS)
            yield app, loop


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Return the CPU and wall milliseconds."""
    began, began_cpu = time.perf_counter(), time.thread_time()
    work()
    return 1000 * (time.thread_time() - began_cpu), 1000 * (time.perf_counter() - began)


def opening(app: App, loop: Loop) -> Results:
    def open_pack() -> None:
        app.push(LevelsMenu(Playthrough.resumed(app, chips.open_pack(corpus(PACK)))))
        loop.frame()

    cpu, wall = timed(open_pack)
    yield f"149 levels opened and listed: {cpu:.0f} ms (target 200); wall {wall:.0f}", cpu < 200


def frames(app: App, loop: Loop, level: Level, ruleset: Ruleset, whole_map: bool) -> Results:
    """The player paces between the start and the hint, in sight of the monsters."""
    app.push(screen := LevelScreen(app, Timeline(level, ruleset)))
    screen.attempt.scene.whole_map = whole_map
    times = []
    for frame in range(FRAMES):
        if frame % FRAMES_A_KEY == 0:
            key = ("down", "up")[frame // FRAMES_A_KEY % 2]
            app.handle(Key(key, True))
            app.handle(Key(key, False))
        times.append(timed(loop.frame))
        time.sleep(max(0.0, FRAME_SECONDS - times[-1][1] / 1000))
    engine = screen.attempt.timeline.engine
    if engine.outcome or engine.tick < FRAMES // 4:
        raise SystemExit("the game stopped before it was measured")
    cpu, wall = map(list, zip(*times, strict=True))
    line = (
        f"{ruleset.label} frame, {'whole map' if whole_map else '9 x 9'}: median "
        f"{statistics.median(cpu):.2f} ms, p99 {p99(cpu):.2f} ms (target 6); wall {p99(wall):.2f}"
    )
    yield line, p99(cpu) < 6


def seeks(level: Level, ruleset: Ruleset) -> Results:
    timeline = Timeline(replace(level, time_limit=0), ruleset)
    for _ in range(HALF_AN_HOUR):
        timeline.push(NO_MOVE)
    if timeline.engine.outcome:
        raise SystemExit("the run ended before half an hour")
    targets = Random(1).sample(range(HALF_AN_HOUR), SEEKS)
    worst = max(timed(partial(timeline.seek, tick))[0] for tick in targets)
    name = ruleset.label
    yield f"{name} seek in 30 minutes, worst of {SEEKS}: {worst:.1f} ms (target 50)", worst < 50
    megabytes = size_of(timeline) / 1e6
    yield f"{name} history of 30 minutes: {megabytes:.1f} MB (target 50)", megabytes < 50


def size_of(root: object) -> int:
    """Return the bytes of all the data that an object leads to."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not callable(each):
            seen.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total


def measure() -> Results:
    with program() as (app, loop):
        yield from opening(app, loop)
        level = chips.open_pack(corpus(PACK)).level(BUSIEST_LEVEL)
        for ruleset in Ruleset:
            for whole_map in (False, True):
                yield from frames(app, loop, level, ruleset, whole_map)
    for ruleset in Ruleset:
        yield from seeks(level, ruleset)


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TILECADE_HOME=folder)
        with xvfb.desktop(*DESKTOP) as desktop:
            os.environ.update(desktop.environment)
            print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; times are CPU times")
            for line, met in measure():
                print("met   " if met else "MISSED", line, flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
