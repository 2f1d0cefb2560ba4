"""How far practice's undo goes back after a top-out.

The engine's undo takes back one piece, which then appears on top of the stack that ended the game.
So a press becomes several undo inputs, and a replay holds them like any others.
"""

from collections.abc import Sequence

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import UNDO
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import NORTH

_ENOUGH_ROWS = 3
_MOST_UNDOS = 10


def with_room_to_play(game: Game, inputs: Sequence[int]) -> list[int]:
    """Return a frame's inputs, with as many undos as give the piece room to fall."""
    if game.ending not in events.TOP_OUTS or UNDO not in inputs:
        return list(inputs)
    trial = game.copy()
    rooms: list[int] = []
    while len(rooms) < _MOST_UNDOS and _ENOUGH_ROWS not in rooms:
        trial.step([UNDO])
        rooms.append(_room(trial))
    press = inputs.index(UNDO)
    return [*inputs[:press], *[UNDO] * rooms.index(max(rooms)), *inputs[press:]]


def _room(game: Game) -> int:
    """Count the rows that the piece can fall from where it appeared, up to enough."""
    if game.piece is None:
        return -1
    kind, rows = game.piece.kind, 0
    x, y = game.rules.spawns[kind]
    while rows < _ENOUGH_ROWS and game.board.fits(kind, NORTH, x, y - rows - 1):
        rows += 1
    return rows
