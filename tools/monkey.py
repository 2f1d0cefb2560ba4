"""Drive every screen of both faces with random input: `make monkey`.

Each run has a seed, a face and a new profile. It follows one of the `ROUTES` to a screen, and then
gives that face random keys, text, clicks, drops, pad events and sizes. It fails on any traceback,
and so does the whole if a screen is never drawn. `--first SEED --runs 1` repeats a run.

Nothing reaches a network, starts a program, or writes outside a scratch folder: see `monkey_world`.
"""

import argparse
import importlib
import os
import pkgutil
import random
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.blocks import MODERN
from tests.support.network import reckless
from tests.support.platform import Lan, memory_platform
from tests.support.player import Player
from tilecade import play
from tilecade.blocks.rules.modes import MODES
from tilecade.chips.formats.files import read_solutions
from tilecade.net.protocol.announcements import FoundGame
from tilecade.play.app import Screen
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import Series
from tilecade.play.chips.menus.levels import RunsMenu
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.loop import Loop
from tilecade.play.network.guest import GuestMenu
from tilecade.play.widgets.outcome import CALM_FRAMES
from tilecade.ui.events import Command, Dropped
from tilecade.ui.views.screen import View
from tools import monkey_world
from tools.monkey_hands import TerminalHands, WindowHands

# A step is a row to choose, ROW=VALUE, or :METHOD of `Guide` with its arguments.
_DUEL_REPLAY = "Blocks, Mode=versus, Start, :lose, :calm, Watch the replay"
_PRACTICE = "Blocks, Mode=practice, Start, :tap escape"
_LOBBY = "Blocks, Host, Open the game, :company, :tap enter, :wait"
_MATCH = f"{_LOBBY}, Add a bot, Start, :wait"
_ROOMS = "Chips, rooms"
_ROUTE_ROOM = "Chips, builtin, Play, :playing, :tap e left up"
_EDITOR_ROUTES = (
    *(f"Level editor, :command {name}" for name in ("pencil", "menu", "keys", "open", "save_as")),
    *(f"Level editor, :drop odd.dat, :command {name}" for name in ("all", "wires", "findings")),
    *(f"Level editor, :drop rooms.dat, :command {name}" for name in ("play", "solve", "levels")),
    *(f"Level editor, :command {name}" for name in ("things", "pack", "story", "paths")),
    "Level editor, :command things, Copy from another pack, workshop",
    "Level editor, :command properties",
    "Level editor, :command properties, :tap enter",
    "Level editor, :command levels, Add a level, :command new",
    "Level editor, :command levels, Add from another pack, builtin",
    "Chips, builtin, Play, :playing, :tap escape, Edit the level",
)
ROUTES = (
    ":wait",
    "Settings",
    *(f"Settings, {page}" for page in ("Handling", "Keys", "Chips", "Look and sound")),
    "Settings, Keys, :tap down down enter",
    *(f"Blocks, Rules={rules}, Start" for rules in ("modern", "hades", "butterfly", "matrix")),
    *(f"Blocks, Rules={rules}, Start" for rules in ("league", "retro", "master")),
    *(f"Blocks, Custom game{more}" for more in ("", ", Save", ", Width=4, Play")),
    *(f"Blocks, Mode=puzzles, Start{more}" for more in ("", ", :tap enter")),
    f"{_PRACTICE}, Paint the field",
    ":race, Splits",
    ":race, High scores, Progress",
    *(f"{_DUEL_REPLAY}, :tap t{more}" for more in ("", ", Player 2")),
    "Blocks, Mode=versus, Start",
    "Blocks, Mode=versus, :row Against, :tap left, Start",
    "Blocks, Mode=versus, Player 1",
    *(f"{_PRACTICE}{more}" for more in ("", ", Load a fumen", ", Copy as a fumen")),
    *(f"Blocks, Start, :lose{more}" for more in ("", ", :tap enter, Watch the replay")),
    *(f"Blocks, Start, :lose, :tap enter, Menu, {page}" for page in ("High scores", "Replays")),
    "Blocks, Start, :lose, :tap enter",
    *("Blocks, Host", "Blocks, Host, Password", "Blocks, Join", "Blocks, Join, Ann's game"),
    _LOBBY,
    *(f"{_LOBBY}, {page}" for page in ("Options", "The room", "2", "Sit out", ":tap escape")),
    f"{_LOBBY}, Invite",
    *(":guest", ":guest, Play", ":guest, Play, :wait, :tap enter, :wait"),
    "Chips, builtin, Play, :playing, :tap l",
    *(f"{_MATCH}{more}" for more in ("", ", :tap escape", ", :lose", ", :tap escape, Give up")),
    *("Chips", "Chips, Add a pack", "Chips, :drop both.zip", "Chips, odd", "Chips, odd, Play"),
    *("Chips, builtin, Play, :playing", "Chips, builtin, Rules=Lynx, Play, :playing"),
    *(f"{_ROOMS}{more}" for more in ("", ", More", ", Play", ", Play, :playing, :win")),
    *(f"{_ROOMS}, More, {page}" for page in ("Times and scores", "Remove the pack")),
    "Chips, Tile World's solutions",
    *(f"{_ROUTE_ROOM}{more}" for more in ("", ", :tap escape", ", :tap escape, Keys")),
    *(
        f"{_ROUTE_ROOM}, :tap {keys}"
        for keys in ("c", "v", "l", "g", "n", "n enter enter down enter")
    ),
    f"{_ROUTE_ROOM}, :tap g, Find a seed that wins",
    *(":runs", ":runs, :tap enter"),
)
RUNS = [
    *((hands, route) for route in ROUTES for hands in (WindowHands, TerminalHands)),
    *((WindowHands, route) for route in _EDITOR_ROUTES),
]


class Guide(Player):
    """Takes the monkey to a screen."""

    def __init__(self, lan: Lan, in_window: bool) -> None:
        platform = memory_platform(lan, solver_seconds=0.02)
        super().__init__(platform=platform, has_editor=in_window, has_clipboard=in_window)
        self._lan = lan
        lan.found = [FoundGame("Ann's game", "ws://test", "modern", 1, False, False)]

    def follow(self, route: str) -> None:
        for step in route.split(", "):
            if step.startswith(":"):
                name, *arguments = step[1:].split()
                getattr(self, name)(*arguments)
            elif "=" in step:
                self.set(*step.split("="))
            else:
                self.select(step)
                self.hold("enter")
                self.release("enter")

    def wait(self, frames: int = 10) -> None:
        for _ in range(frames):
            self._lan.network.advance(1 / 60)
            self.app.tick()

    row = Player.select

    def command(self, name: str) -> None:
        self.app.handle(Command(name))

    def drop(self, name: str) -> None:
        self.app.handle(Dropped(name))

    def company(self) -> None:
        self._lan.network.join("Bo").keys = reckless
        self.wait()

    def guest(self) -> None:
        """As a page is, at a host's address."""
        self._lan.network.join("Bo")
        tab = SimpleNamespace(recall=lambda: "", remember=lambda text: None)
        self.app.push(GuestMenu(self.app, tab, "ws://test", ""))

    def playing(self) -> None:
        self.until(lambda: not self.view.page, "enter")

    def lose(self) -> None:
        self.until(lambda: self.view.page, "space")

    def calm(self) -> None:
        self.wait(CALM_FRAMES)

    def race(self) -> None:
        """Win a sprint in which each dropped piece clears a row."""
        text = f'like = "sprint"\nwidth = 4\nqueue = "{"I" * 40}"'
        mode = MODES.from_text("race", text.encode())
        self.app.push(GameScreen(self.app, Series(MODERN, mode, MODERN.first_level)))
        self.until(lambda: self.title == "High score", "space")
        self.calm()
        self.tap("enter")
        self.calm()

    def win(self) -> None:
        self.until(lambda: self.view.page, "right")
        self.until(lambda: self.title == "Level complete", "enter")

    def runs(self) -> None:
        pack = monkey_world.ROOMS
        runs, _ = read_solutions("rooms.tws").match(pack.levels)
        self.app.push(RunsMenu(Playthrough.resumed(self.app, pack), runs))


def run(seed: int, acts: int, scratch: Path, drawn: Counter[tuple[type, type]]) -> None:
    """Count the pictures that are `drawn`, by the kind of hands and of screen."""
    (kind, route), chance = RUNS[seed % len(RUNS)], random.Random(seed)
    with tempfile.TemporaryDirectory(dir=scratch) as folder, pytest.MonkeyPatch.context() as patch:
        monkey_world.furnish(Path(folder), chance, patch)
        lan = Lan()
        guide = Guide(lan, kind is WindowHands)
        guide.follow(route)
        app, hands = guide.app, kind(chance, monkey_world.TEXTS, patch)
        draw = hands.face.draw

        def count_and_draw(view: View) -> None:
            drawn[kind, type(app.screen)] += 1
            draw(view)

        patch.setattr(hands.face, "draw", count_and_draw)
        with hands.face as face:
            hands.ready()
            loop = Loop(app, face)
            loop.frame(0)
            for _ in range(acts):
                if not app.running:
                    break
                for _ in range(chance.choice((1, 1, 1, 4))):  # several may come in one frame
                    hands.act(app.view())
                steps = chance.choice((0, 1, 1, 1, 3, 6, 6, 40))
                lan.network.advance(steps / 60)
                loop.frame(steps)
            app.quit()


def _descendants(kind: type) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def unreached(kind: type, drawn: Counter[tuple[type, type]]) -> tuple[list[str], int]:
    """Name the screens that a face has and never drew, and count all that it has."""
    for module in pkgutil.walk_packages(play.__path__, f"{play.__name__}."):
        importlib.import_module(module.name)
    seen = {base for hands, screen in drawn if hands is kind for base in screen.__mro__}
    screens = {f"{each.__module__}.{each.__name__}": each for each in _descendants(Screen)}
    names = [name for name in screens if kind is WindowHands or ".editor." not in name]
    return [name for name in names if screens[name] not in seen], len(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--runs", type=int, default=len(RUNS), help="default: one for each route")
    parser.add_argument("--acts", type=int, default=300, help="frames with input, in each run")
    arguments = parser.parse_args()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    drawn: Counter[tuple[type, type]] = Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        monkey_world.lock_in(scratch := Path(folder).resolve())
        for seed in range(arguments.first, arguments.first + arguments.runs):
            try:
                run(seed, arguments.acts, scratch, drawn)
            except Exception:
                kind, route = RUNS[seed % len(RUNS)]
                print(f"seed {seed}, {kind.__name__}, after {route}:", flush=True)
                traceback.print_exc(-5)
                failures += 1
    print(f"{arguments.runs} runs, {drawn.total()} pictures, {failures} tracebacks")
    for kind in (WindowHands, TerminalHands) if arguments.runs >= len(RUNS) else ():
        missed, count = unreached(kind, drawn)
        print(f"{kind.__name__}: {count - len(missed)} of {count} screens", *missed, sep="\n  not ")
        failures += len(missed)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
