"""What a program has done to a game, and the replay of that."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from tilecade.blocks.engine.game import PLACING_FRAMES
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Recording
from tilecade.blocks.match.scripted import PLACE, TICK
from tilecade.blocks.rules.modes import scripted_mode


class Opening(NamedTuple):
    rules: Rules
    seed: int
    level: int
    levels_rise: bool
    position: Position | None


class Script(NamedTuple):
    name: str
    opening: Opening
    inputs: "array[int]"


def replay_of(scripts: Sequence[Script]) -> bytes:
    """The games differ at their start only in the seed."""
    rules, seed, level, levels_rise, position = scripts[0].opening
    players = tuple(
        Player(each.name, seed=None if each.opening.seed == seed else each.opening.seed)
        for each in scripts
    )
    mode = scripted_mode(len(scripts) > 1, levels_rise)
    recording = Recording(
        Setup(rules, mode, seed, level, players, 0, 0, False, position=position, scripted=True)
    )
    tracks = [_by_frame(each.inputs) for each in scripts]
    frames = 1 + max(max(track, default=-1) for track in tracks)
    if frames > replay_file.MOST_FRAMES:
        raise ValueError("the game is longer than a replay may be")
    while recording.match.frame < frames and not recording.match.over:
        recording.step([track.get(recording.match.frame, ()) for track in tracks])
    return replay_file.encode(recording.replay())


def _by_frame(inputs: Sequence[int]) -> dict[int, list[int]]:
    track: dict[int, list[int]] = {}
    frames, waiting = 0, []
    for code in inputs:
        waiting.append(code)
        if code >= TICK:
            frames += PLACING_FRAMES if code >= PLACE else 1
            track[frames - 1], waiting = waiting, []
    return track
