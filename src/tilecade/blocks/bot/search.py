"""Choosing a placement: a beam search through the previews, which can be run a little at a time.

It tries every placement of the next piece and of the one in hold, keeps the best few fields (see
evaluation.py), and goes on from those with the piece after. When the previews run out, it looks at
one piece more: each that may come, and takes the average.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from tilecade.blocks.bot.judging import LOSS, NODES_TO_FIND_MOVES, VALUE, Judge
from tilecade.blocks.bot.weights import weights_for
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.rotation import FULL_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.engine.scoring import NO_COMBO, Lock, Tally
from tilecade.blocks.moves.piece import Piece, pieces_of
from tilecade.blocks.moves.placement import Placement, position_of
from tilecade.blocks.moves.reach import ANY_WAY, AT_20G

ALL_NODES: Final = 1 << 30
_QUAD: Final = 4
_MOST_GUESSED: Final = 12  # lines of play that are followed past the previews
_SPARE: Final = 3  # candidates kept for each place in the beam, since many are the same


class Situation(NamedTuple):
    rows: Sequence[int]
    current: Placement  # where the piece is now; `moves.spawned` gives that for a new one
    held: int = 0
    queue: Sequence[int] = ()
    combo: int = NO_COMBO  # as the engine counts it: 0 after the first clear
    back_to_back: bool = False  # the last clear was a difficult one
    incoming: int = 0  # grey rows that wait to rise
    can_hold: bool = True
    unseen: Sequence[int] = ()  # the kinds that may follow the queue, if not all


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
        self.guesses: dict[int, int] = {}  # the best value with each piece that may come next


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
        last: Search | None = None,
    ) -> None:
        """Given the `last` search, it is quicker, and gives the same answer."""
        if min(depth, width) < 1:
            raise ValueError(f"depth and width must be at least 1, not {depth} and {width}")
        self._rules = rules
        self._pieces = pieces_of(rules)
        self._grid = self._pieces[T_PIECE].grid
        self._weights = weights = weights_for(rules, way == AT_20G, depth)
        kept = last._judge if last else None
        if not (kept and kept.rules is rules and kept.weights is weights and kept.way == way):
            kept = Judge(rules, weights, way)
        self._judge: Judge = kept
        self._judge.begin_search()
        self._all_spin = any(rules.immobile_spins)
        self._start = situation.current
        self._kinds = [situation.current.kind, *situation.queue]
        self._depth_left = min(depth, len(self._kinds))
        self._unseen = list(situation.unseen or rules.kinds) if depth > len(self._kinds) else []
        self._width = width
        self._floor = 2 * LOSS  # what a candidate must beat
        self._guessed: list[_Node] = []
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
        judge = self._judge
        until = judge.nodes + nodes
        while judge.nodes < until and self._pending:
            self._expand(self._pending.pop())
            if not self._pending and self._guessed:
                self._weigh_guesses()
            elif not self._pending:
                self._deepen()
                judge.nodes += NODES_TO_FIND_MOVES + 2 * self._width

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
        parent, piece, weights, judge = option.parent, option.piece, self._weights, self._judge
        field, candidates = parent.field, self._candidates
        if parent.first is None:
            start = piece.spawned(field) if option.hold else self._start
            found = judge.of(piece, start, field, parent.incoming, False)
        else:
            found = judge.of_new_piece(piece, field, parent.incoming)
        held_value = weights.held_t if option.held == T_PIECE else 0
        quiet_value = parent.reward + held_value + weights.back_to_back * parent.back_to_back
        if piece.kind == T_PIECE:
            quiet_value += weights.wasted_t
        for value, orientation, bit, spin in found.quiet:
            if value + quiet_value <= self._floor:
                break
            candidates.append((value + quiet_value, option, orientation, bit, spin))
        for value, orientation, bit, spin in found.clearing:
            node = self._after(option, piece.masks[orientation] << bit, spin, None)
            value += node.reward + held_value + weights.back_to_back * node.back_to_back
            value += judge.threat(node.field, node.incoming) if node.incoming else 0
            candidates.append((value, option, orientation, bit, spin))
        judge.nodes += len(found.clearing)
        if self._guessed:
            parent.guesses[piece.kind] = max([LOSS, *[each[0] for each in candidates]])
            candidates.clear()
        elif parent.first and len(candidates) > 2 * _SPARE * self._width:
            candidates.sort(key=VALUE, reverse=True)
            del candidates[_SPARE * self._width :]
            self._floor = candidates[-1][0]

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
            self._score(parent, node, option.piece.kind, min(full_rows.bit_count(), _QUAD), spin)
        return node

    def _score(self, parent: _Node, node: _Node, kind: int, lines: int, spin: int) -> None:
        """Let the engine say what a clear sends, and the new combo and back-to-back."""
        weights, tally = self._weights, Tally()
        lock = Lock((), [0] * lines, spin, not node.field)
        tally.combo, tally.chain = parent.combo, int(parent.back_to_back)
        tally.count(self._rules, lock, 0)
        node.combo, node.back_to_back = tally.combo, tally.chain > 0
        if self._rules.cancels:
            node.incoming = max(0, node.incoming - lock.attack)
        clears = (
            weights.spin_clears
            if spin == FULL_SPIN or (spin and self._all_spin)
            else weights.clears
        )
        node.reward += clears[lines] + weights.attack * lock.attack
        if spin and kind != T_PIECE:
            node.reward += weights.all_spin

    def _deepen(self) -> None:
        """Keep the best distinct candidates, and line up their next pieces."""
        candidates, self._candidates = self._candidates, []
        candidates.sort(key=VALUE, reverse=True)
        self._floor = 2 * LOSS
        self._first_moves = self._first_moves or candidates
        beam: dict[tuple[int, int], _Node] = {}
        for candidate in candidates:
            value, option, orientation, bit, spin = candidate
            if len(beam) == self._width or value < LOSS // 2:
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
        elif self._unseen:
            self._guessed = nodes[:_MOST_GUESSED]
            self._pending = [
                _Option(node, self._pieces[kind], False, node.held if kind != node.held else 0, 0)
                for node in self._guessed
                for kind in self._pieces
                if kind in self._unseen or kind == node.held
            ]

    def _weigh_guesses(self) -> None:
        """Whichever piece comes, the one in hold can be played instead."""
        totals = []
        for node in self._guessed:
            held = node.guesses.get(node.held, LOSS)
            totals.append((sum([max(node.guesses[kind], held) for kind in self._unseen]), node))
        totals.sort(key=VALUE, reverse=True)
        self._best_first_moves[:0] = [node.first for _, node in totals if node.first]


def _choice(candidate: _Candidate) -> Choice:
    _, option, orientation, bit, spin = candidate
    return Choice(option.hold, option.piece.placement(orientation, bit, spin))


def best_choices(
    rules: Rules, situation: Situation, *, depth: int = 5, width: int = 6, way: int = ANY_WAY
) -> list[Choice]:
    """Return every move, the best first. There is none if the piece does not fit."""
    search = Search(rules, situation, depth=depth, width=width, way=way)
    search.advance(ALL_NODES)
    return search.choices()


def situation_in(game: Game, may_hold: bool) -> Situation:
    """Return what a player sees, and can count."""
    piece, previews = game.piece, game.rules.previews
    assert piece is not None
    return Situation(
        game.board.rows,
        position_of(piece),
        game.held,
        game.queue.peek(previews),
        game.tally.combo,
        game.tally.chain > 0,
        game.garbage.waiting(),
        may_hold and not game.hold_used,
        game.queue.left_in_bag(previews),
    )
