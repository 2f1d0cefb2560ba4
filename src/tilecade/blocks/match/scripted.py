"""Games that a program drives through the Python API, where time passes only when it says so.

In their replays a seat's keys wait for a TICK, which runs one frame. A placement is an input too.
"""

from collections.abc import Sequence

from tilecade.blocks import moves
from tilecade.blocks.engine.controls import GARBAGE
from tilecade.blocks.engine.events import RECEIVED, Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.moves.placement import PLACEMENT_NUMBERS, Placement, numbered

TICK = 63
PLACE = 64  # + the placement's number


def follow(game: Game, inputs: Sequence[int]) -> list[Event]:
    """A placement that is not legal is passed over."""
    happened: list[Event] = []
    keys: list[int] = []
    for code in inputs:
        if code == TICK:
            happened += game.step(keys)
            keys = []
        elif code >= PLACE:
            place = numbered((code - PLACE) % PLACEMENT_NUMBERS)
            happened += game.place(*place) if _is_legal(game, place) else []
        elif code > GARBAGE:
            game.garbage.add(code - GARBAGE, game.frames + game.rules.garbage_delay)
            happened.append(Event(RECEIVED, code - GARBAGE))
        else:
            keys.append(code)
    return happened


def _is_legal(game: Game, place: Placement) -> bool:
    rules, rows, piece = game.rules, game.board.rows, game.piece
    if piece is None:
        return False
    if place.kind == piece.kind:
        start = moves.position_of(piece)
    elif rules.has_hold and not game.hold_used and [place.kind] == _from_hold(game):
        start = moves.spawned(rules, rows, place.kind)
    else:
        return False
    return place in moves.placements(rules, rows, start)


def _from_hold(game: Game) -> list[int]:
    return [game.held] if game.held else game.queue.peek(1)
