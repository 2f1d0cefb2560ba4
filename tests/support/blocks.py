"""Setting up and reading blocks games in pictures. Pictures have their top row first."""

import json
import random

from tests.support.needs import shared
from tilecade.blocks.engine import controls
from tilecade.blocks.engine.controls import RELEASE, Handling
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves import board_from_rows
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import RULE_SETS

BUILT_IN = tuple(map(RULE_SETS.built_in, RULE_SETS.built_in_paths))
MODERN, LEAGUE, RETRO, MASTER, HADES, BUTTERFLY, MATRIX = BUILT_IN
RULES = {rules.name: rules for rules in BUILT_IN}
FIRST_RULE_SETS = (MODERN, HADES, BUTTERFLY, MATRIX)  # those of the first release
MARATHON, SPRINT, PRACTICE, VERSUS = map(
    MODES.built_in, ("marathon", "sprint", "practice", "versus")
)
_PLAIN = {int, bool, str, bytes, type(None)}  # most of a state, so worth sparing a call


def mode_from(text, name="mine"):
    return MODES.from_text(name, text.encode())


def vectors(name):
    return [json.loads(line) for line in shared(f"blocks/vectors/{name}").read_text().splitlines()]


def game_with(pieces, picture="", rules=MODERN, level=0, **handling):
    """Start a game on a drawn board, with `pieces` first in the queue."""
    game = Game(rules, 1, Handling(**handling), level=level, countdown=1)
    draw(game, picture)
    game.queue.put_first([LETTERS.index(letter) for letter in pieces])
    game.step()
    return game


def draw(game, picture):
    drawn = board_from_rows(picture.split()[::-1], game.rules)
    game.board.rows, game.board.cells = drawn.rows, drawn.cells
    game.board.stack_height = drawn.stack_height


def put(game, x, y, orientation=0):
    game.piece = FallingPiece(game.rules, game.board, game.piece.kind, x, y, orientation)


def tap(game, *actions):
    """Press and release each key within one frame, and return the frame's events."""
    return game.step([code for action in actions for code in (action, action + RELEASE)])


def wait(game, frames):
    return [event for _ in range(frames) for event in game.step()]


def frames_until(game, condition, most=2000):
    for frames in range(most):
        if condition():
            return frames
        game.step()
    raise AssertionError("it never happened")


def lock_of(happened):
    (lock,) = [event.lock for event in happened if event.lock]
    return lock


def spots(cells):
    return sorted((x, y) for x, y, _ in cells)


def picture_of(game):
    board = game.board
    return [
        "".join("#" if board.is_blocked(x, y) else "." for x in range(board.width))
        for y in reversed(range(board.stack_height))
    ]


def state_of(thing, leaving_out=("_events", "shapes")):
    """Everything in an engine object, as plain values that compare."""
    if isinstance(thing, Rules):
        return thing.name
    if isinstance(thing, (list, tuple)):
        return [item if type(item) in _PLAIN else state_of(item) for item in thing]
    if hasattr(thing, "__dict__"):
        return {
            key: value if type(value) in _PLAIN else state_of(value)
            for key, value in vars(thing).items()
            if key not in leaving_out
        }
    return bytes(thing) if isinstance(thing, bytearray) else thing


def random_frames(seed, count, actions=range(controls.HOLD + 1)):
    """Yield a restless player's inputs, frame by frame."""
    chance = random.Random(seed)
    down = set()
    for _ in range(count):
        inputs = []
        while chance.random() < 0.25:
            action = chance.choice(actions)
            inputs.append(action + RELEASE if action in down else action)
            down ^= {action}
        yield inputs
