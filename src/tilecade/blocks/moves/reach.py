"""Where a piece can go. Each move is made from a whole set of spots at once (see bitboard.py)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tilecade.blocks.engine.controls import HALF_TURN, QUARTERS, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.pieces import KINDS, NORTH, O_PIECE, T_PIECE
from tilecade.blocks.engine.rotation import FULL_SPIN, IN_PLACE, MINI_SPIN, NO_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.bitboard import (
    MARGIN,
    MASKS,
    OFFSETS,
    ORIGIN,
    ROW,
    grid_of,
    shifted,
    skyline,
    spot_at,
    stack_height,
)
from tilecade.blocks.moves.placement import Placement

# The ways in which a piece may travel.
ANY_WAY: Final = 0  # it falls only when that is wanted, a row at a time
AT_20G: Final = 1  # it lands after every move
FROM_ABOVE: Final = 2  # it shifts and turns where it is, and then drops

_TURN_KEYS: Final = [ROTATE, ROTATE_BACK, HALF_TURN]  # the one that can be left out is last
# The corners of the T's box, clockwise from the top left. In orientation n, it points between
# corners n and n + 1.
_CORNERS: Final = [2 * ROW, 2 * ROW + 2, 2, 0]
_LAST_QUARTER_KICK: Final = 4


class Turn:
    def __init__(self, rules: Rules, kind: int, key: int, before: int) -> None:
        self.key = key
        self.before = before
        self.after = (before + QUARTERS[key]) % len(rules.shapes[kind])
        offsets = rules.kicks[kind][4 * before + self.after] if rules.has_kicks else IN_PLACE
        self.kicks = [dy * ROW + dx for dx, dy in offsets]


class Piece:
    """What never changes about one kind of piece under one rule set."""

    def __init__(self, rules: Rules, kind: int) -> None:
        self.rules = rules
        self.kind = kind
        self.grid = grid_of(rules)
        self.spins = rules.has_spins and kind == T_PIECE
        self.spawn_x, self.spawn_y = rules.spawns[kind]
        count = 1 if kind == O_PIECE else len(rules.shapes[kind])
        self.offsets = OFFSETS[kind][:count]
        self.masks = MASKS[kind][:count]
        keys = [key for key in _TURN_KEYS if key in rules.actions and count > 1]
        self.turns = [[Turn(rules, kind, key, before) for key in keys] for before in range(count)]
        # An I, S or Z has the same shape after a half turn, but elsewhere in its box. Such an
        # orientation counts as the first with that shape, with the box moved by an offset.
        corners = [min(offsets) for offsets in self.offsets]
        outlines = [self.masks[each] >> corners[each] for each in range(count)]
        self.canonical = [outlines.index(outline) for outline in outlines]
        self.box_offsets = [corners[each] - corners[self.canonical[each]] for each in range(count)]

    def fits(self, field: int) -> list[int]:
        """Return the spots where it fits, by orientation.

        Shifting the free cells back by the offset of one of the piece's cells gives the spots
        where that cell is free. The piece fits where all four are. For a piece of two cells:

            free         .xxx.xx.
            free >> 1    xxx.xx..
            both         .xx..x..
        """
        free = (self.grid.area ^ field) << ORIGIN
        return [
            (free >> at[0]) & (free >> at[1]) & (free >> at[2]) & (free >> at[3])
            for at in self.offsets
        ]

    def spawned(self, field: int) -> Placement:
        x, y = self.spawn_x, self.spawn_y
        if self.rules.falls_on_spawn:
            cells = self.masks[NORTH] << (y * ROW + x)
            if not field & (cells | (cells >> ROW)):
                y -= 1
        return Placement(self.kind, NORTH, x, y, NO_SPIN)

    def placement(self, orientation: int, spot: int, spin: int) -> Placement:
        bit = spot.bit_length() - 1
        return Placement(self.kind, orientation, bit % ROW - MARGIN, bit // ROW - MARGIN, spin)


_PIECES: Final[dict[tuple[str, int], Piece]] = {}


def piece_of(rules: Rules, kind: int) -> Piece:
    if not 1 <= kind <= KINDS:
        raise ValueError(f"a kind of piece must be from 1 to {KINDS}, not {kind}")
    if (rules.digest, kind) not in _PIECES:
        _PIECES[rules.digest, kind] = Piece(rules, kind)
    return _PIECES[rules.digest, kind]


class Reach:
    """One piece's moves on one field."""

    def __init__(self, piece: Piece, field: int, way: int, half_turns: bool) -> None:
        self.piece = piece
        self.way = way
        self.fits = piece.fits(field)
        self._field = field
        self._half_turns = half_turns

    def turns(self, orientation: int) -> list[Turn]:
        turns = self.piece.turns[orientation]
        return turns if self._half_turns else turns[:2]

    def grounded(self, orientation: int, spots: int) -> int:
        """Keep the spots from which the piece cannot fall.

        fits    fits << ROW    grounded
        xxx         xx.          ..x
        xx.         x..          .x.
        x..         ...          x..
        """
        can_fall = spots & (self.fits[orientation] << ROW)
        return spots ^ can_fall

    def falling(self, orientation: int, spots: int) -> int:
        """Return `spots` and all that a fall from them passes.

        Each pass falls twice as far as the last. `clear` has the spots that a fall of that
        distance can end on, with nothing in between. One column, with its top at the left:

            x.......  ->  xx......  ->  xxxx....  ->  xxxxxxxx
        """
        clear = self.fits[orientation]
        distance = ROW
        while (further := spots | ((spots >> distance) & clear)) != spots:
            spots = further
            clear &= clear >> distance
            distance *= 2
        return spots

    def landed(self, orientation: int, spots: int) -> int:
        return self.grounded(orientation, self.falling(orientation, spots))

    def turned(self, turn: Turn, spots: int) -> int:
        """Try each kick in order. A spot for which one fits is left out of the later ones."""
        fits = self.fits[turn.after]
        arrived = 0
        for kick in turn.kicks:
            if not spots:
                break
            kicked = spots << kick if kick >= 0 else spots >> -kick
            if fitting := kicked & fits:
                arrived |= fitting
                spots ^= fitting >> kick if kick >= 0 else fitting << -kick
        return arrived

    def spun(self, turn: Turn, spots: int) -> list[int]:
        """Return where the turn leaves the piece on the ground, by the spin that it earns."""
        after = turn.after
        arrived = self.grounded(after, self.turned(turn, spots))
        spins = self._with_three_corners(arrived) if self.piece.spins else 0
        if not spins:
            return [arrived, 0, 0]
        free = (self.piece.grid.area ^ self._field) << ORIGIN
        front_corner_free = (free >> _CORNERS[after]) | (free >> _CORNERS[(after + 1) % 4])
        full = spins & ~front_corner_free
        mini = spins ^ full
        if mini and turn.key != HALF_TURN:
            # The last kick makes any spin a full one. An earlier kick may lead there as well.
            late = spots & shifted(mini, -turn.kicks[_LAST_QUARTER_KICK])
            for kick in turn.kicks[:_LAST_QUARTER_KICK]:
                late &= ~shifted(self.fits[after], -kick)
            full |= self.turned(turn, late)
            mini &= self.turned(turn, spots ^ late)
        return [arrived ^ spins, mini, full]

    def resting_spots(self, start: Placement) -> list[tuple[int, int, int]]:
        """Return (orientation, spin, spots) for all the distinct places where it can lock."""
        piece = self.piece
        reached = self._flood(start)
        distinct = [0] * len(reached)
        for orientation, spots in enumerate(reached):
            grounded = self.grounded(orientation, spots)
            distinct[piece.canonical[orientation]] |= shifted(
                grounded, piece.box_offsets[orientation]
            )
        found: list[tuple[int, int, int]] = []
        for orientation, spots in enumerate(distinct):
            if piece.spins and (cornered := self._with_three_corners(spots)):
                by_spin = self._arrivals(orientation, reached, start)
                spots ^= cornered & ~by_spin[NO_SPIN]
                for spin in (MINI_SPIN, FULL_SPIN):
                    if by_spin[spin]:
                        found.append((orientation, spin, by_spin[spin]))
            if spots:
                found.append((orientation, NO_SPIN, spots))
        return found

    def spin_spots(self, start: Placement, orientation: int, spin: int) -> int:
        """Return the entry of `resting_spots` for one mini or full spin, skipping the rest."""
        if not self.piece.spins:
            return 0
        return self._arrivals(orientation, self._flood(start), start)[spin]

    def _flood(self, start: Placement) -> list[int]:
        """Return every spot that the piece can be in or fall through, by orientation."""
        piece, fits = self.piece, self.fits
        count = len(fits)
        first = start.orientation % count
        spot = spot_at(start.x, start.y) & fits[first]
        headroom = piece.rules.height - 4
        if spot and self.way != AT_20G and stack_height(self._field) <= start.y <= headroom:
            # Above the stack nothing is in its way, so it reaches all that is open to the sky.
            outline = skyline(self._field)
            if outline == self._field:
                return fits
            reached = piece.fits(outline)
            if self.way == FROM_ABOVE:
                return reached
        else:
            reached = [0] * count
            reached[first] = spot
        self._spread(reached)
        if self.way == FROM_ABOVE:
            return [self.falling(each, reached[each]) for each in range(count)]
        return reached

    def _spread(self, reached: list[int]) -> None:
        """Add to `reached` all that falls, shifts and turns lead to, until nothing is new."""
        fits = self.fits
        done = [0] * len(fits)
        while done != reached:
            for orientation, room in enumerate(fits):
                spots = reached[orientation]
                if spots == done[orientation]:
                    continue
                while spots != room:
                    if self.way != FROM_ABOVE:
                        spots = self.falling(orientation, spots)
                    movers = self._movers(orientation, spots)
                    beside = (movers << 1) | (movers >> 1)
                    wider = spots | (beside & room)
                    if wider == spots:
                        break
                    spots = wider
                movers = self._movers(orientation, spots ^ done[orientation])
                reached[orientation] = done[orientation] = spots
                for turn in self.turns(orientation):
                    if reached[turn.after] != fits[turn.after]:
                        reached[turn.after] |= self.turned(turn, movers)

    def _movers(self, orientation: int, spots: int) -> int:
        """Keep the spots at which a key can be pressed: at 20G, only those on the ground."""
        return self.grounded(orientation, spots) if self.way == AT_20G else spots

    def _with_three_corners(self, spots: int) -> int:
        """Keep the spots where at least three corners of the T's box are blocked.

        a.b    Two corners are free if both of one row are (a and b, or c and d),
        ...    or if either of the top row is and either of the bottom row is.
        c.d
        """
        free = (self.piece.grid.area ^ self._field) << ORIGIN
        either = free | (free >> 2)
        both = free & (free >> 2)
        two_in_a_row = both | (both >> (2 * ROW))
        one_in_each_row = either & (either >> (2 * ROW))
        return spots & ~(two_in_a_row | one_in_each_row)

    def _arrivals(self, orientation: int, reached: list[int], start: Placement) -> list[int]:
        """Return where a T's last move can leave it grounded in one orientation, by spin."""
        first = start.orientation % len(reached)
        if self.way == FROM_ABOVE:
            movers = [0] * len(reached)
            movers[first] = spot_at(start.x, start.y)
            self._spread(movers)
        else:
            movers = [self._movers(each, spots) for each, spots in enumerate(reached)]
        beside = (movers[orientation] << 1) | (movers[orientation] >> 1)
        by_spin = [beside | (reached[orientation] >> ROW), 0, 0]
        if first == orientation:
            by_spin[start.spin] |= self.grounded(orientation, spot_at(start.x, start.y))
        for before, spots in enumerate(movers):
            for turn in self.turns(before):
                if turn.after == orientation:
                    spun = self.spun(turn, spots)
                    by_spin[MINI_SPIN] |= spun[MINI_SPIN]
                    by_spin[FULL_SPIN] |= spun[FULL_SPIN]
        return by_spin


def spawned(rules: Rules, rows: Sequence[int], kind: int) -> Placement:
    """Return where a new piece starts. If it does not fit there, it has no placements."""
    piece = piece_of(rules, kind)
    return piece.spawned(piece.grid.pack(rows))


def placements(
    rules: Rules,
    rows: Sequence[int],
    start: Placement,
    way: int = ANY_WAY,
    *,
    half_turns: bool = True,
) -> list[Placement]:
    """Return each set of cells where the piece can lock, once for each spin that it can earn."""
    piece = piece_of(rules, start.kind)
    reach = Reach(piece, piece.grid.pack(rows), way, half_turns)
    found = []
    for orientation, spin, spots in reach.resting_spots(start):
        while spots:
            spot = spots & -spots  # the lowest bit
            spots ^= spot
            found.append(piece.placement(orientation, spot, spin))
    return found
