"""What may be placed next in a game, and what that earns, in the words of the Python API."""

from __future__ import annotations

from array import array
from typing import Any, Final, cast

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DOWN
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.rules import AT_ONCE, Rules
from tilecade.blocks.match.scripted import PLACE
from tilecade.blocks.model import vocabulary
from tilecade.blocks.model.vocabulary import KINDS, PIECES, SPINS, Clear, IllegalPlacementError
from tilecade.blocks.moves.bitboard import bits_in
from tilecade.blocks.moves.direct import LANDED, from_the_sky, is_drop_and_spin
from tilecade.blocks.moves.piece import Piece, kept, piece_of, pieces_of
from tilecade.blocks.moves.placement import Placement, number_of, position_of
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G, FROM_ABOVE, Reach
from tilecade.integers import integer_pairs

_NOTHING: Final = Clear(0, 0, 0, 0, False)


class _Names:
    """Under one rule set, each placement is put into words only once."""

    def __init__(self, rules: Rules) -> None:
        self.pieces = pieces_of(rules)
        self.places: dict[vocabulary.Placement, Placement] = {}  # those that have been legal
        self._by_spot: dict[tuple[int, int, int], list[vocabulary.Placement]] = {}

    def by_spot(
        self, kind: int, orientation: int, spin: int, count: int
    ) -> list[vocabulary.Placement]:
        names = self._by_spot.get((kind, orientation, spin), [])
        if len(names) < count:
            piece = self.pieces[kind]
            names = self._by_spot[kind, orientation, spin] = names + [
                named(piece.rules, piece.placement(orientation, bit, spin))
                for bit in range(len(names), count)
            ]
        return names


_NAMES: Final[dict[str, _Names]] = {}


def _names_under(rules: Rules) -> _Names:
    return _NAMES.get(rules.digest) or kept(_NAMES, rules, _Names(rules))


def named(rules: Rules, place: Placement) -> vocabulary.Placement:
    return vocabulary.Placement(PIECES[place.kind], place.cells(rules), SPINS[place.spin])


def way_of(game: Game) -> int:
    """With no down key, a piece cannot be tucked in without waiting for gravity."""
    if game.is_20g():
        return AT_20G
    return ANY_WAY if DOWN in game.rules.actions else FROM_ABOVE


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
        return position_of(falling)
    piece = piece_of(game.rules, kind)
    return piece.spawned(piece.grid.pack(game.board.rows))


def rests_on_offer(game: Game) -> list[tuple[int, int, int, int]]:
    """Return the legal placements as sets: kind, orientation, spin and spots."""
    found, pieces = [], pieces_of(game.rules)
    field = pieces[T_PIECE].grid.pack(game.board.rows)
    for kind in kinds_on_offer(game):
        reach, start = _reach(game, pieces[kind], field)
        for orientation, spin, spots in reach.resting_spots(start):
            found.append((kind, orientation, spin, spots))
    return found


def legal_placements(game: Game) -> list[vocabulary.Placement]:
    found: list[vocabulary.Placement] = []
    known = _names_under(game.rules)
    for kind, orientation, spin, spots in rests_on_offer(game):
        names = known.by_spot(kind, orientation, spin, spots.bit_length())
        for bit in bits_in(spots):
            found.append(names[bit])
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
    names = _NAMES.get(game.rules.digest) or _names_under(game.rules)
    known = names.places.get(placement)
    place = _place_of(game.rules, placement) if known is None else known
    if place is None or not is_legal(game, names.pieces[place[0]], place):
        return None
    if known is None:
        names.places[placement] = place
    return place


def checked(game: Game, placement: vocabulary.Placement) -> Placement:
    place = find(game, placement)
    if place is None:
        raise IllegalPlacementError(f"{placement} is not legal in this position")
    return place


def play(game: Game, place: Placement, inputs: array[int]) -> Clear:
    """Make a legal placement, and add it to a script's inputs."""
    inputs.append(PLACE + number_of(place))
    kind, orientation, x, y, spin = place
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


def _place_of(rules: Rules, placement: Any) -> Placement | None:
    """Return None unless the cells are that piece's. Plain strings may stand for the enums."""
    piece, cells, spin = placement
    if piece not in KINDS or spin not in SPINS or not cells:
        return None
    kind, (x, y) = KINDS[piece], min(cells)
    for orientation, shape in enumerate(rules.shapes[kind]):
        dx, dy, _ = shape[0]
        place = Placement(kind, orientation, x - dx, y - dy, SPINS.index(spin))
        if list(place.cells(rules)) == sorted(cells):
            return place
    return None


def is_legal(game: Game, piece: Piece, place: Placement) -> bool:
    """Of orientations with the same outline, only the first counts."""
    kind, orientation, x, y, spin = place
    falling, board = game.piece, game.board
    if falling is None or (kind != falling.kind and kind != _kind_from_hold(game)):
        return False
    height = falling.y if kind == falling.kind else piece.spawn_y - game.rules.falls_on_spawn
    if piece.roams(height, board.stack_height) and game.row_time != AT_ONCE:
        if not spin and from_the_sky(board, kind, orientation, x, y) == LANDED:
            return True
        can_spin = spin > 0 and way_of(game) == ANY_WAY
        if can_spin and is_drop_and_spin(piece, board, orientation, x, y, spin):
            return True
    reach, start = _reach(game, piece, piece.grid.pack(board.rows))
    spot = piece.spot(orientation, x, y)
    if spin:
        return reach.spin_spots(start, orientation, spin) & spot != 0
    for rest_orientation, rest_spin, spots in reach.resting_spots(start):
        if rest_orientation == orientation and not rest_spin:
            return spots & spot != 0
    return False


def _reach(game: Game, piece: Piece, field: int) -> tuple[Reach, Placement]:
    in_play = game.piece is not None and game.piece.kind == piece.kind
    start = start_of(game, piece.kind) if in_play else piece.spawned(field)
    return Reach(piece, field, way_of(game), True), start
