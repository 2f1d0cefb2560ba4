"""Running the firmware in real MicroPython, with a player whose buttons bounce."""

import ast
import os
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from unittest.mock import patch

from tests.support import panels
from tests.support.blocks import BUTTERFLY, MATRIX
from tests.support.needs import REPOSITORY, program
from tilecade.blocks.arcade.cabinet import Cabinet, drop_action, turn_action
from tilecade.blocks.engine.controls import DOWN, DROP, LEFT, RELEASE, RIGHT, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.pieces import cells_at
from tilecade.firmware.bundle import gather, write
from tilecade.firmware.linker import link

STANDINS = REPOSITORY / "tests/firmware/standins"
RULES = {"matrix": MATRIX, "max7219": MATRIX, "butterfly": BUTTERFLY}
PANELS = {"matrix": panels.BareMatrix, "max7219": panels.Max7219, "butterfly": panels.Ssd1306}
HEADER_PINS = {
    "pico": (*range(23), 26, 27, 28),
    "stm32": (*(f"{side}{n}" for side in "XY" for n in range(1, 13)), "X19", "X20", "X21", "X22"),
}
PYBOARD_BUSES = {("SPI", 1): ("X6", "X7", "X8"), ("I2C", 1): ("X9", "X10")}
BUTTONS = {LEFT: "LEFT", RIGHT: "RIGHT", ROTATE: "ROTATE", DOWN: "DOWN", DROP: "DOWN"}
BUTTONS[ROTATE_BACK] = "ROTATE"
START_FRAME = 90
BOOT = "try: import machine, main\nexcept KeyboardInterrupt: print(('prompt', machine._now))"

_linked = cache(link)


@cache
def gathered(*arguments, **choices):
    """Linking is the slow part of `gather`, and is the same for every board."""
    with patch("tilecade.firmware.bundle.link", _linked):
        return gather(*arguments, **choices)


def micropython(folder, heap, *arguments):
    path = os.pathsep.join(["", "lib", str(STANDINS)])
    run = subprocess.run(
        [program("micropython"), "-X", f"heapsize={heap}", *arguments],
        cwd=folder,
        env=os.environ | {"MICROPYPATH": path},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def millisecond_of(frame):
    return -(-frame * 1000 // 60)


def whole_game(rules, seed, rows):
    """Each frame's inputs: wait, start, clear some rows, top out, and wait again."""
    cabinet = Cabinet(rules, lambda: seed)
    turn, lower = turn_action(rules), drop_action(rules)
    start = DROP if lower == DROP else turn
    frames = []

    def step(*codes):
        frames.append(codes)
        cabinet.step(codes)

    def tap(action):
        step(action)
        step(action + RELEASE)

    for _ in range(START_FRAME - 1):
        step()
    tap(start)
    game = cabinet.game
    while not game.ending:
        piece = game.piece
        if piece is None:
            step()
            continue
        turns, x = _tidiest(game) if game.tally.lines < rows else (0, piece.x)
        for action in [turn] * turns + [LEFT if x < piece.x else RIGHT] * abs(x - piece.x):
            tap(action)
        # Now and then gravity has a turn, which on a matrix brings the piece into view.
        for _ in range(110 if game.tally.pieces % 5 == 4 else 0):
            if game.piece is piece:
                step()
        step(lower)
        while game.piece is piece:
            step()
        step(lower + RELEASE)
    # Three frames are a whole number of milliseconds, so the script can go round.
    while cabinet.frame < 120 or len(frames) % 3:
        step()
    return frames


def _tidiest(game):
    board, piece = game.board, game.piece

    def untidiness(place):
        after = board.copy()
        after.place(
            cells_at(
                board.shapes[piece.kind][place[0]],
                place[1],
                board.landing(piece.kind, *place, piece.y),
            )
        )
        rows = [row for row in after.rows if row != board.full_row]
        roofed = sum((upper & ~lower).bit_count() for lower, upper in pairwise(rows))
        return 6 * roofed + sum(y * row.bit_count() for y, row in enumerate(rows))

    turns = range(len(game.rules.shapes[piece.kind]))
    places = [(turn, x) for turn in turns for x in range(-2, board.width)]
    return min((each for each in places if board.fits(piece.kind, *each, piece.y)), key=untidiness)


def _check_hardware(board, reports):
    """Insist on a hard timer, pulled-up inputs, buses on their own pins, and one job a pin."""
    assert ("Timer", -1, {"freq": 1000, "hard": True}) in reports
    pins = [report[1:] for report in reports if report[0] == "Pin"]
    assert all((mode == "IN") == (pull == "PULL_UP") for _, mode, pull in pins)
    names = [name for name, _, _ in pins]
    for kind, bus, options in (report for report in reports if report[0] in ("SPI", "I2C")):
        assert options.pop("freq", None) == 400_000 or options.pop("baudrate") <= 10_000_000
        if board == "stm32":
            assert not options, "its buses have fixed pins"
            names += PYBOARD_BUSES[kind, bus]
        elif kind == "SPI":
            jobs = {job: (pin // 8 % 2, pin % 4) for job, pin in options.items()}
            assert jobs == {"miso": (bus, 0), "sck": (bus, 2), "mosi": (bus, 3)}
        else:
            assert (options["sda"] % 4, options["scl"] % 4) == (2 * bus, 2 * bus + 1)
    assert len(names) == len(set(names))


@dataclass
class Outcome:
    pictures: dict  # by frame; one is missing if the bus was still busy when the next was due
    buzzer: list  # its level in each frame
    heap: list  # bytes in use after each round
    left_on: bool
    prompt_at: int | None = None  # the millisecond in which Ctrl-C got through


class Bench:
    def __init__(self, folder, build, board="pico", precompiled=True, rules=None, heap="", **edits):
        program("mpy-cross")
        self._board, self._heap = board, heap or ("64k" if precompiled else "80k")
        self.folder, self._build, self._pins = folder, build, HEADER_PINS[board]
        files = dict(gathered(build, board, rules or RULES[build], precompiled))
        files["pins.py"] += "".join(
            f"{name} = {value!r}\n" for name, value in edits.items()
        ).encode()
        write(files, folder)
        self.wiring = {
            node.targets[0].id: ast.literal_eval(node.value)
            for node in ast.parse(files["pins.py"]).body
            if isinstance(node, ast.Assign)
        }

    def run(self, frames, seed, rounds=1, buttons=BUTTONS, ctrl_c=(0, 0)):
        """`ctrl_c` is a millisecond, and the use of a pin in its interrupt at which it comes."""
        length = millisecond_of(len(frames))
        settings = {"PINS": self._pins, "SEED": seed, "ROUND": length, "ROUNDS": rounds}
        settings["CTRL_C"] = ctrl_c
        lines = [f"{name} = {value!r}\n" for name, value in settings.items()]
        (self.folder / "bench.py").write_text("".join(lines))
        (self.folder / "script").write_bytes(self._script(frames, length, buttons))
        printed = micropython(self.folder, self._heap, "-c", BOOT)
        reports = [ast.literal_eval(line) for line in printed.splitlines()]
        _check_hardware(self._board, reports)
        heap = [report[1] for report in reports if report[0] == "heap"]
        outcome = self._watch(heap) if rounds == 1 else Outcome({}, [], heap, False)
        outcome.prompt_at = next((report[1] for report in reports if report[0] == "prompt"), None)
        return outcome

    def _script(self, frames, length, buttons):
        """A contact chatters before it settles, and now and then an idle one twitches."""
        chance = random.Random(1)
        changes = defaultdict(list)
        levels = {self._pins.index(self.wiring[name]): 1 for name in buttons.values()}
        for frame, codes in enumerate(frames):
            begins = millisecond_of(frame) + 4
            moved = {
                self._pins.index(self.wiring[buttons[code % RELEASE]]): code // RELEASE
                for code in codes
            }
            levels |= moved
            for pin, level in levels.items():
                if pin in moved:
                    readings = [level, *chance.choices((0, 1), k=3), 1 - level, level]
                else:
                    readings = [1 - level] * 3 + [level] if chance.random() < 0.05 else []
                for delay, reading in enumerate(readings):
                    changes[begins + delay] += (pin, reading)
        return b"".join(bytes([*changes[now], panels.TICK, 0]) for now in range(1, length + 1))

    def _watch(self, heap):
        panel = PANELS[self._build](self.wiring, self._pins.index)
        buzzer = self.wiring["BUZZER"] and self._pins.index(self.wiring["BUZZER"])
        pictures, sounds = {}, []
        now = 0
        trace = (self.folder / "trace").read_bytes()
        for tag, value in zip(trace[::2], trace[1::2], strict=True):
            panel.write(tag, value)
            if tag == panels.TICK:
                now += 1
            elif tag == buzzer:
                sounds.append(value)
            elif tag == panels.IDLE and (frame := now * 60 // 1000) < (now + 1) * 60 // 1000:
                pictures[frame] = panel.picture()
        return Outcome(pictures, sounds, heap, panel.is_on())
