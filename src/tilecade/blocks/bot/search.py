"""Choosing a placement: a beam search through the previews, which can be run a little at a time.

It tries every placement of the next piece and of the one in hold, keeps the best few fields (see
evaluation.py), and goes on from those with the piece after.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Final, NamedTuple

from tilecade.blocks.bot.evaluation import Evaluator
from tilecade.blocks.bot.weights import weights_for
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.rotation import FULL_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.engine.scoring import NO_COMBO, Lock, Tally
from tilecade.blocks.moves.piece import Piece, pieces_of
from tilecade.blocks.moves.placement import Placement
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G, Reach

_QUAD: Final = 4
_LOSS: Final = -1_000_000
_NODES_TO_FIND_MOVES: Final = 8  # what listing one piece's placements costs, in judged fields
_VALUE: Final = itemgetter(0)


class Situation(NamedTuple):
    rows: Sequence[int]
    current: Placement  # where the piece is now; `moves.spawned` gives that for a new one
    held: int = 0
    queue: Sequence[int] = ()
    combo: int = NO_COMBO  # as the engine counts it: 0 after the first clear
    back_to_back: bool = False  # the last clear was a difficult one
    incoming: int = 0  # grey rows that wait to rise
    can_hold: bool = True


class Choice(NamedTuple):
    hold: bool  # first; the placement is then that of the piece which comes out
    placement: Placement


class _Node:
    """The game after some placements."""

    def __init__(
        self, field: int, held: int, dealt: int, incoming: int, first: Choice | None
    ) -> None:
        self.field = field
        self.held = held
        self.dealt = dealt  # pieces taken from the current one and the queue
        self.incoming = incoming
        self.first = first  # the move that began this line of play
        self.combo = NO_COMBO
        self.back_to_back = False
        self.reward = 0  # for the moves so far


class _Option:
    """A piece that can be played next from a node, and what is then in hold."""

    def __init__(self, parent: _Node, piece: Piece, hold: bool, held: int, dealt: int) -> None:
        self.parent = parent
        self.piece = piece
        self.hold = hold
        self.held = held
        self.dealt = dealt


# Value, option, orientation, the spot's bit and spin. Only the few that are kept become nodes.
_Candidate = tuple[int, _Option, int, int, int]


class Search:
    """Looks `depth` pieces ahead, and keeps the best `width` lines of play after each."""

    def __init__(
        self,
        rules: Rules,
        situation: Situation,
        *,
        depth: int = 5,
        width: int = 6,
        way: int = ANY_WAY,
    ) -> None:
        if min(depth, width) < 1:
            raise ValueError(f"depth and width must be at least 1, not {depth} and {width}")
        self._rules = rules
        self._pieces = pieces_of(rules)
        self._grid = self._pieces[T_PIECE].grid
        self._weights = weights_for(rules, way == AT_20G)
        self._evaluator = Evaluator(rules, self._weights, way == AT_20G)
        self._start = situation.current
        self._kinds = [situation.current.kind, *situation.queue]
        self._depth_left = min(depth, len(self._kinds))
        self._width = width
        self._way = way
        self._ceiling = (rules.visible - rules.top_row_loses) * self._grid.stride
        root = _Node(self._grid.pack(situation.rows), situation.held, 0, situation.incoming, None)
        root.combo, root.back_to_back = situation.combo, situation.back_to_back
        self._pending = self._options(root, situation.can_hold)
        self._candidates: list[_Candidate] = []
        self._first_moves: list[_Candidate] = []
        self._best_first_moves: list[Choice] = []

    @property
    def finished(self) -> bool:
        return not self._pending

    @property
    def has_answer(self) -> bool:
        return self.finished or bool(self._first_moves)

    def advance(self, nodes: int) -> None:
        """Work until about that many fields have been judged. Slicing never changes the answer."""
        while nodes > 0 and self._pending:
            before = len(self._candidates)
            self._expand(self._pending.pop())
            nodes -= len(self._candidates) - before + _NODES_TO_FIND_MOVES
            if not self._pending:
                self._deepen()
                nodes -= _NODES_TO_FIND_MOVES + 2 * self._width

    def choices(self) -> list[Choice]:
        """Return every first move, the best first, as far as the search has got."""
        others = [_choice(candidate) for candidate in self._first_moves]
        return list(dict.fromkeys(self._best_first_moves + others))

    def _options(self, node: _Node, can_hold: bool) -> list[_Option]:
        rules, kinds, dealt, held = self._rules, self._kinds, node.dealt, node.held
        if dealt == len(kinds):
            return [_Option(node, self._pieces[held], True, 0, dealt)]
        kind = kinds[dealt]
        options = []
        if can_hold and rules.has_hold and held != kind:
            if held:
                options.append(_Option(node, self._pieces[held], True, kind, dealt + 1))
            elif dealt + 1 < len(kinds):
                following = self._pieces[kinds[dealt + 1]]
                options.append(_Option(node, following, True, kind, dealt + 2))
        options.append(_Option(node, self._pieces[kind], False, held, dealt + 1))
        return options

    def _expand(self, option: _Option) -> None:
        parent, piece, weights = option.parent, option.piece, self._weights
        before, incoming = parent.field, parent.incoming
        in_play = parent.first is None and not option.hold
        start = self._start if in_play else piece.spawned(before)
        first_column, wall = self._grid.first_column, self._grid.wall
        covered = self._grid.skyline(before) ^ before
        held_value = weights.held_t if option.held == T_PIECE else 0
        quiet_value = parent.reward + held_value + weights.back_to_back * parent.back_to_back
        if piece.kind == T_PIECE:
            quiet_value += weights.wasted_t
        reach = Reach(piece, before, self._way, half_turns=not piece.faces_every_way)
        for orientation, spin, spots in reach.resting_spots(start):
            mask = piece.masks[orientation]
            while spots:
                bit = spots.bit_length() - 1
                spots ^= 1 << bit
                cells = mask << bit
                field = before | cells
                if (field + first_column) & wall:  # `Grid.full_rows`, without the call
                    node = self._after(option, cells, spin, None)
                    field = node.field
                    value = node.reward + held_value + weights.back_to_back * node.back_to_back
                    value += self._evaluator.value(field, node.incoming)
                else:
                    value = quiet_value + self._evaluator.value(field, incoming)
                if covered and cells & covered:
                    value += weights.tuck
                if field.bit_length() > self._ceiling or bit >= self._ceiling:
                    value += self._top_out_cost(field, cells)
                self._candidates.append((value, option, orientation, bit, spin))

    def _top_out_cost(self, field: int, cells: int) -> int:
        """Return the cost of a placement at the very top: nothing, or the game."""
        rules = self._rules
        if (rules.top_row_loses or rules.open_top) and field >> self._ceiling:
            return _LOSS
        locked_out = rules.lock_out and (cells & -cells) >> (rules.visible * self._grid.stride)
        return _LOSS if locked_out else 0

    def _after(self, option: _Option, cells: int, spin: int, first: Choice | None) -> _Node:
        parent, weights = option.parent, self._weights
        node = _Node(parent.field | cells, option.held, option.dealt, parent.incoming, first)
        node.back_to_back = parent.back_to_back
        node.reward = parent.reward
        full_rows = self._grid.full_rows(node.field)
        if option.piece.kind == T_PIECE and not (full_rows and spin == FULL_SPIN):
            node.reward += weights.wasted_t
        if full_rows:
            node.field = self._grid.without(node.field, full_rows)
            # Another program's board may come with rows that are full already.
            self._score(parent, node, min(full_rows.bit_count(), _QUAD), spin)
        return node

    def _score(self, parent: _Node, node: _Node, lines: int, spin: int) -> None:
        """Let the engine say what a clear sends, and the new combo and back-to-back."""
        weights, tally = self._weights, Tally()
        lock = Lock((), [0] * lines, spin, not node.field)
        tally.combo, tally.chain = parent.combo, int(parent.back_to_back)
        tally.count(self._rules, lock, 0)
        node.combo, node.back_to_back = tally.combo, tally.chain > 0
        if self._rules.cancels:
            node.incoming = max(0, node.incoming - lock.attack)
        clears = weights.spin_clears if spin == FULL_SPIN else weights.clears
        node.reward += clears[lines] + weights.attack * lock.attack

    def _deepen(self) -> None:
        """Keep the best distinct candidates, and line up their next pieces."""
        candidates, self._candidates = self._candidates, []
        candidates.sort(key=_VALUE, reverse=True)
        self._first_moves = self._first_moves or candidates
        beam: dict[tuple[int, int], _Node] = {}
        for candidate in candidates:
            value, option, orientation, bit, spin = candidate
            if len(beam) == self._width or value < _LOSS // 2:
                break
            cells = option.piece.masks[orientation] << bit
            node = self._after(option, cells, spin, option.parent.first or _choice(candidate))
            if cells & self._grid.skyline(option.parent.field):
                node.reward += self._weights.tuck
            beam.setdefault((node.field, node.held), node)
        nodes = list(beam.values())
        self._best_first_moves = [
            node.first for node in nodes if node.first
        ] + self._best_first_moves
        self._depth_left -= 1
        if self._depth_left > 0:
            self._pending = [option for node in nodes[::-1] for option in self._options(node, True)]


def _choice(candidate: _Candidate) -> Choice:
    _, option, orientation, bit, spin = candidate
    return Choice(option.hold, option.piece.placement(orientation, bit, spin))


def best_choices(
    rules: Rules, situation: Situation, *, depth: int = 5, width: int = 6, way: int = ANY_WAY
) -> list[Choice]:
    """Return every move, the best first. There is none if the piece does not fit."""
    search = Search(rules, situation, depth=depth, width=width, way=way)
    while not search.finished:
        search.advance(1)
    return search.choices()
