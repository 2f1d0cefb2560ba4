"""What may be placed next in a game, and what that earns, in the words of the Python API."""

from __future__ import annotations

from typing import Any, Final, cast

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DOWN
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.model import vocabulary
from tilecade.blocks.model.vocabulary import KINDS, PIECES, SPINS, Clear, IllegalPlacementError
from tilecade.blocks.moves.bitboard import MARGIN, ROW, spot_at
from tilecade.blocks.moves.direct import is_drop, is_drop_and_spin
from tilecade.blocks.moves.placement import Placement
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G, FROM_ABOVE, Reach, piece_of
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.integers import integer_pairs

_NOTHING: Final = Clear(0, 0, 0, 0, False)
# By kind, orientation and spin, and then by spot: each placement is put into words only once.
_NAMES: Final[dict[tuple[int, int, int], list[vocabulary.Placement]]] = {}
# And back, for those that have been legal.
_PLACES: Final[dict[vocabulary.Placement, Placement]] = {}


def named(place: Placement) -> vocabulary.Placement:
    return vocabulary.Placement(PIECES[place.kind], place.cells(), SPINS[place.spin])


def way_of(game: Game) -> int:
    """The classic rules cannot tuck a piece in without waiting for gravity."""
    if DOWN not in game.rules.actions:
        return FROM_ABOVE
    return AT_20G if game.is_20g() else ANY_WAY


def can_hold(game: Game) -> bool:
    return game.rules.has_hold and game.piece is not None and not game.hold_used


def kinds_on_offer(game: Game) -> list[int]:
    """Return the piece in play, and then the one that hold would bring if it is another."""
    if game.piece is None:
        return []
    kind, other = game.piece.kind, _kind_from_hold(game)
    return [kind, other] if other and other != kind else [kind]


def start_of(game: Game, kind: int) -> Placement:
    """Return where the piece in play is, or where another would appear after a hold."""
    falling = game.piece
    if falling and falling.kind == kind:
        return Placement(kind, falling.orientation, falling.x, falling.y, falling.spin)
    piece = piece_of(game.rules, kind)
    return piece.spawned(piece.grid.pack(game.board.rows))


def rests_on_offer(game: Game) -> list[tuple[int, int, int, int]]:
    """Return the legal placements as sets: kind, orientation, spin and spots."""
    found = []
    for kind in kinds_on_offer(game):
        reach, start = _reach(game, kind)
        for orientation, spin, spots in reach.resting_spots(start):
            found.append((kind, orientation, spin, spots))
    return found


def legal_placements(game: Game) -> list[vocabulary.Placement]:
    found: list[vocabulary.Placement] = []
    for kind, orientation, spin, spots in rests_on_offer(game):
        names = _names(kind, orientation, spin, spots.bit_length())
        first = len(found)
        while spots:
            bit = spots.bit_length() - 1
            spots ^= 1 << bit
            found.insert(first, names[bit])
    return found


def with_plain_cells(placement: Any) -> vocabulary.Placement:
    """Return it with its cells as tuples of Python's own ints, as nearly all have them already."""
    piece, cells, spin = placement
    plain = type(cells) is tuple
    for cell in cells:
        x, y = cell
        plain = plain and type(cell) is tuple and type(x) is int and type(y) is int
    if plain:
        return cast(vocabulary.Placement, placement)
    return vocabulary.Placement(piece, integer_pairs(cells, "a coordinate"), spin)


def find(game: Game, placement: vocabulary.Placement) -> Placement | None:
    """Return it as the engine has it, if it is legal."""
    placement = with_plain_cells(placement)
    known = _PLACES.get(placement)
    place = _place_of(placement) if known is None else known
    if place is None or not _is_legal(game, place):
        return None
    if known is None:
        _PLACES[placement] = place
    return place


def checked(game: Game, placement: vocabulary.Placement) -> Placement:
    place = find(game, placement)
    if place is None:
        raise IllegalPlacementError(f"{placement} is not legal in this position")
    return place


def play(game: Game, placement: vocabulary.Placement) -> Clear:
    kind, orientation, x, y, spin = checked(game, placement)
    return clear_of(game.place(kind, orientation, x, y, spin))


def clear_of(happened: list[events.Event]) -> Clear:
    lines = points = attack = sent = 0
    perfect = False
    for event in happened:
        if lock := event.lock:
            lines += len(lock.rows)
            points += lock.points
            attack += lock.attack
            perfect = perfect or lock.perfect
        elif event.kind == events.SENT:
            sent += event.amount
    return Clear(lines, points, attack, sent, perfect) if lines or points else _NOTHING


def _kind_from_hold(game: Game) -> int:
    return (game.held or game.queue.peek(1)[0]) if can_hold(game) else 0


def _place_of(placement: Any) -> Placement | None:
    """Return None unless the cells are that piece's. Plain strings may stand for the enums."""
    piece, cells, spin = placement
    if piece not in KINDS or spin not in SPINS or not cells:
        return None
    kind, (x, y) = KINDS[piece], min(cells)
    for orientation, shape in enumerate(SHAPES[kind]):
        dx, dy, _ = shape[0]
        place = Placement(kind, orientation, x - dx, y - dy, SPINS.index(spin))
        if list(place.cells()) == sorted(cells):
            return place
    return None


def _is_legal(game: Game, place: Placement) -> bool:
    """Of orientations with the same outline, only the first counts."""
    kind, orientation, x, y, spin = place
    falling = game.piece
    if falling is None or (kind != falling.kind and kind != _kind_from_hold(game)):
        return False
    if _roams_above_stack(game, falling, kind):
        if not spin and is_drop(game.board, kind, orientation, x, y):
            return True
        can_spin = kind == T_PIECE and game.rules.has_spins
        if spin and can_spin and is_drop_and_spin(game.board, orientation, x, y, spin):
            return True
    reach, start = _reach(game, kind)
    if spin:
        return reach.spin_spots(start, orientation, spin) & spot_at(x, y) != 0
    for rest_orientation, rest_spin, spots in reach.resting_spots(start):
        if rest_orientation == orientation and not rest_spin:
            return spots & spot_at(x, y) != 0
    return False


def _roams_above_stack(game: Game, falling: FallingPiece, kind: int) -> bool:
    """Say whether it can get to every column and orientation with nothing in its way."""
    start = falling.y if kind == falling.kind else piece_of(game.rules, kind).spawn_y - 1
    board = game.board
    return board.stack_height <= start <= board.height - 4 and not game.is_20g()


def _reach(game: Game, kind: int) -> tuple[Reach, Placement]:
    piece = piece_of(game.rules, kind)
    field = piece.grid.pack(game.board.rows)
    in_play = game.piece is not None and game.piece.kind == kind
    start = start_of(game, kind) if in_play else piece.spawned(field)
    return Reach(piece, field, way_of(game), True), start


def _names(kind: int, orientation: int, spin: int, count: int) -> list[vocabulary.Placement]:
    names = _NAMES.get((kind, orientation, spin), [])
    if len(names) < count:
        names = _NAMES[kind, orientation, spin] = names + [
            named(Placement(kind, orientation, bit % ROW - MARGIN, bit // ROW - MARGIN, spin))
            for bit in range(len(names), count)
        ]
    return names
