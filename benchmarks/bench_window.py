"""How quick and light the window is, beside a bare pygame-ce window. Needs Linux and Xvfb.

Run from the repository's root: python -m benchmarks.bench_window
The exit status is 1 if a target is missed.
"""

import mmap
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support import xvfb
from tests.support.waiting import wait_for
from tilecade.blocks.rules.modes import find_mode
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.desktop.platform import desktop_platform
from tilecade.play.app import App
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import COUNTDOWN_FRAMES, Series
from tilecade.play.loop import FRAME_SECONDS, Loop
from tilecade.store.database.connection import Database
from tilecade.store.settings.file import Settings
from tilecade.ui.views.blocks import BoardView, MatchView
from tilecade.window.face import Window
from tools.autoplay import Autoplay

DESKTOP = (1366, 768)  # on which the window opens at 1280 x 720
STARTS = 11
FRAMES = 1200
PRESSES = 20
IDLE_SECONDS = 5
TILECADE = (str(Path(sys.executable).with_name("tilecade")), "--ui", "window")
BARE_PROGRAM = """
import os, time
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1")
import pygame
{start}
pygame.display.set_mode((1280, 720)).fill("navy")
pygame.display.flip()
while True:
    pygame.event.get()
    time.sleep(1 / 60)
"""
BARE = (sys.executable, "-c", BARE_PROGRAM.format(start="pygame.init()"))
# The floor: a bare window with tilecade's own short cuts, which are video alone and no OpenGL.
SHORT_CUTS = 'os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"; pygame.display.init()'
TUNED = (sys.executable, "-c", BARE_PROGRAM.format(start=SHORT_CUTS))


class Screen:
    """Xvfb's own picture, which it keeps in a file."""

    def __init__(self, folder: str) -> None:
        with Path(folder, "Xvfb_screen0").open("rb") as file:
            self._memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def picture(self) -> bytes:
        return self._memory[-4 * DESKTOP[0] * DESKTOP[1] :]

    def is_lit(self) -> bool:
        middle_row = len(self._memory) - 4 * DESKTOP[0] * (DESKTOP[1] // 2)
        return any(self._memory[middle_row + 400 : middle_row + 403])


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def start(desktop: xvfb.Desktop, screen: Screen, command: tuple[str, ...]) -> tuple[float, float]:
    """Return the wall and CPU milliseconds from starting a process to seeing its picture."""
    wait_for(lambda: not screen.is_lit(), "an empty screen")
    began = time.perf_counter()
    with desktop.started(*command) as process:
        while not screen.is_lit():
            if process.poll() is not None:
                raise SystemExit(f"{command[0]} ended without a picture")
            time.sleep(0.002)
        return 1000 * (time.perf_counter() - began), 1000 * cpu_seconds(process.pid)


def idle(desktop: xvfb.Desktop, command: tuple[str, ...]) -> tuple[float, float]:
    """Return the percentage of a core used while nothing happens, and the megabytes."""
    with desktop.started(*command) as process:
        desktop.focus()
        time.sleep(3)  # the sounds are synthesised after the start
        before = cpu_seconds(process.pid)
        time.sleep(IDLE_SECONDS)
        return 100 * (cpu_seconds(process.pid) - before) / IDLE_SECONDS, peak_megabytes(process.pid)


@contextmanager
def game(rules_name: str, mode: str) -> Iterator[tuple[App, Loop]]:
    rules = RULE_SETS.built_in(rules_name)
    with closing(Database()) as database, desktop_platform() as platform:
        app = App(Settings.load(), database, platform)
        with Window(app.display()) as window:
            app.push(GameScreen(app, Series(rules, find_mode(rules, mode), rules.first_level, 1)))
            loop = Loop(app, window)
            for _ in range(COUNTDOWN_FRAMES + 1):
                loop.frame()
                time.sleep(FRAME_SECONDS)
            yield app, loop


def boards(app: App) -> tuple[BoardView, ...]:
    view = app.view()
    if not isinstance(view.game, MatchView) or view.page:
        raise SystemExit("the game stopped before it was measured")
    return view.game.boards


def busy_frames() -> tuple[list[float], list[float]]:
    """Return each frame's wall and CPU milliseconds in a quick two-player match."""
    wall, cpu = [], []
    with game("modern", "versus") as (app, loop):
        assert isinstance(app.screen, GameScreen)
        bots = Autoplay(app.screen, (5, 5))
        for _ in range(FRAMES):
            boards(app)  # which stops the benchmark if the match has ended
            bots.press_keys()
            began, began_cpu = time.perf_counter(), time.thread_time()
            loop.frame()
            cpu.append(1000 * (time.thread_time() - began_cpu))
            wall.append(1000 * (time.perf_counter() - began))
            time.sleep(max(0.0, began + FRAME_SECONDS - time.perf_counter()))
    return wall, cpu


def presses_seen_at_once(desktop: xvfb.Desktop, screen: Screen) -> int:
    """Count the real key presses that move the piece, on the screen, in the very next frame."""
    seen = 0
    with game("modern", "practice") as (app, loop):
        desktop.focus()
        for press in range(PRESSES):
            column, picture = boards(app)[0].piece[0][0], screen.picture()
            desktop.press(("Left", "Right")[press % 2])
            loop.frame()
            seen += boards(app)[0].piece[0][0] != column and screen.picture() != picture
    return seen


def p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100)[-1]


def measure(desktop: xvfb.Desktop, screen: Screen) -> Iterator[tuple[str, bool]]:
    commands = (TILECADE, BARE, TUNED)
    # The first round fills the bytecode cache.
    _, *starts = ([start(desktop, screen, each) for each in commands] for _ in range(1 + STARTS))
    for index, clock in enumerate(("wall", "CPU")):
        ours, bare, tuned = (statistics.median(run[i][index] for run in starts) for i in range(3))
        line = (
            f"first frame, median {clock}: {ours:.0f} ms; bare {bare:.0f} ms, {ours / bare:.2f} "
            f"times (target 1.5); bare and tuned {tuned:.0f} ms, {ours / tuned:.2f} times"
        )
        yield line, ours / bare <= 1.5
    (share, megabytes), (bare_share, bare_megabytes) = idle(desktop, TILECADE), idle(desktop, BARE)
    yield f"idle menu: {share:.1f}% of a core, bare {bare_share:.1f}% (target 5)", share < 5
    wall, cpu = busy_frames()
    line = (
        f"two-player frame, CPU: median {statistics.median(cpu):.2f} ms, p99 {p99(cpu):.2f} ms "
        f"(target 4); wall: median {statistics.median(wall):.2f} ms, p99 {p99(wall):.2f} ms"
    )
    yield line, p99(cpu) < 4
    playing = peak_megabytes(os.getpid())
    line = f"memory: menu {megabytes:.0f} MB, match with this benchmark {playing:.0f} MB"
    yield f"{line}, bare {bare_megabytes:.0f} MB (target 120)", max(megabytes, playing) < 120
    seen = presses_seen_at_once(desktop, screen)
    yield f"key presses seen on the next frame: {seen} of {PRESSES}", seen == PRESSES


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode ready.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(TILECADE_HOME=folder, PYTHONPYCACHEPREFIX=folder)
        with xvfb.desktop(*DESKTOP, "-fbdir", folder) as desktop:
            os.environ.update(desktop.environment)
            print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            print("Wall times include the X server and other programs; CPU times do not.")
            for line, met in measure(desktop, Screen(folder)):
                print("met   " if met else "MISSED", line, flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
