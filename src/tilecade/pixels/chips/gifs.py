"""A recorded run as an animated GIF."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from pygame import Surface

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import RUNNING
from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.start import start_engine
from tilecade.chips.runs.verify import verify
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.chips.pictures import picture_of_view
from tilecade.pixels.gif import Gif
from tilecade.ui.animation import FRAMES_A_TICK, TICK_SECONDS, Animation

MOST_FRAMES = 2400  # two minutes
MOST_BYTES = 20_000_000

_OPENING_SECONDS = 0.5
_CLOSING_SECONDS = 1.0
_ENDING_FRAMES = 14  # in which the last steps and bursts finish


@dataclass(frozen=True)
class RunGif:
    data: bytes
    won: bool
    speed: int  # ticks to a frame: 1, unless the run had to be hurried to fit


def gif_of(level: Level, run: Solution, *, scale: int = 2, whole_map: bool = False) -> RunGif:
    """A run is sped up to keep within MOST_FRAMES and MOST_BYTES. May raise UnplayableError."""
    verdict = verify(level, run)
    ticks = verdict.ticks + 1
    speed = ceil(ticks / MOST_FRAMES)
    while True:
        gif = Gif(scale)
        for count, (picture, seconds) in enumerate(_frames(level, run, speed, whole_map), 1):
            gif.add(picture, seconds)
            if gif.size > MOST_BYTES and speed < ticks:
                speed = max(speed + 1, ceil(ticks / count))
                break
        else:
            return RunGif(gif.finish(), verdict.won, speed)


def _frames(
    level: Level, run: Solution, speed: int, whole_map: bool
) -> Iterator[tuple[Surface, float]]:
    """Yield each picture, with the seconds for which it is shown."""
    engine = start_engine(level, run.ruleset, run.seed, run.step, run.force_direction)
    animation, tick_seconds = Animation(engine), TICK_SECONDS[run.ruleset]

    def picture(progress: float = 1) -> Surface:
        return picture_of_view(*animation.view(progress), CELL, whole_map=whole_map)

    yield picture(), _OPENING_SECONDS
    for _ in _play(engine, run):
        animation.pass_frames(FRAMES_A_TICK)
        animation.played(engine)
        if engine.tick % speed == 0:
            yield picture(), tick_seconds
    for frame in range(1, _ENDING_FRAMES + 1):
        animation.pass_frames(FRAMES_A_TICK)
        yield picture(1 + frame), tick_seconds
    yield picture(1 + _ENDING_FRAMES), _CLOSING_SECONDS


def _play(engine: Engine, run: Solution) -> Iterator[None]:
    """Yield after each tick. Unlike a Timeline, this keeps no past, however long the run."""
    moves, last_tick = dict(run.moves), run.last_tick
    while not engine.over and (engine.tick <= last_tick or engine.outcome != RUNNING):
        engine.waiting = moves.get(engine.tick, engine.waiting)
        engine.step()
        yield
