"""Where a piece can go. Each move is made from a whole set of spots at once (see bitboard.py)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tilecade.blocks.engine.controls import HALF_TURN
from tilecade.blocks.engine.rotation import FULL_SPIN, LATE_KICK, MINI_SPIN, NO_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.bitboard import shifted
from tilecade.blocks.moves.piece import Piece, Turn, piece_of
from tilecade.blocks.moves.placement import Placement

# The ways in which a piece may travel.
ANY_WAY: Final = 0  # it falls only when that is wanted, a row at a time
AT_20G: Final = 1  # it lands after every move
FROM_ABOVE: Final = 2  # it shifts and turns where it is, and then drops


class Reach:
    """One piece's moves on one field."""

    def __init__(self, piece: Piece, field: int, way: int, half_turns: bool) -> None:
        self.piece = piece
        self.way = way
        self.fits = piece.fits(field)
        self.stride = piece.grid.stride
        self.turns = piece.turns if half_turns else piece.quarter_turns  # by orientation
        self._field = field
        self._half_turns = half_turns

    def start_spot(self, start: Placement) -> int:
        """Under rules that spawn blindly, a piece may move out of cells that it overlaps."""
        first = start.orientation % len(self.fits)
        spot = self.piece.spot(first, start.x, start.y)
        return spot if self.piece.rules.spawns_blindly else spot & self.fits[first]

    def grounded(self, orientation: int, spots: int) -> int:
        """Keep the spots from which the piece cannot fall.

        fits    fits, raised   grounded
        xxx         xx.          ..x
        xx.         x..          .x.
        x..         ...          x..
        """
        can_fall = spots & (self.fits[orientation] << self.stride)
        return spots ^ can_fall

    def falling(self, orientation: int, spots: int) -> int:
        """Return `spots` and all that a fall from them passes.

        Each pass falls twice as far as the last. `clear` has the spots that a fall of that
        distance can end on, with nothing in between. One column, with its top at the left:

            x.......  ->  xx......  ->  xxxx....  ->  xxxxxxxx
        """
        clear = self.fits[orientation]
        distance = self.stride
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
        if turn.watched:
            spots ^= self._stopped_in_the_centre(turn, spots)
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
        piece, after = self.piece, turn.after
        arrived = self.grounded(after, self.turned(turn, spots))
        by_spin = [arrived, 0, 0]
        if piece.corners and (cornered := self._with_three_corners(after, arrived)):
            free, corners = piece.grid.area ^ self._field, piece.corners[after]
            mini = cornered & (shifted(free, -corners[0]) | shifted(free, -corners[1]))
            full = cornered ^ mini
            if mini and turn.has_late_kick:
                # That kick makes any spin a full one. Another may lead there as well.
                late = spots & shifted(mini, -turn.kicks[LATE_KICK])
                for kick in turn.kicks[:LATE_KICK]:
                    late &= ~shifted(self.fits[after], -kick)
                full |= self.turned(turn, late)
                mini &= self.turned(turn, spots ^ late)
            by_spin = [arrived ^ cornered, mini, full]
        if piece.immobile_spin:
            stuck = self._immobile(after, by_spin[NO_SPIN])
            by_spin[NO_SPIN] ^= stuck
            by_spin[piece.immobile_spin] |= stuck
        return by_spin

    def resting_spots(self, start: Placement) -> list[tuple[int, int, int]]:
        """Return (orientation, spin, spots) for all the distinct places where it can lock."""
        piece = self.piece
        reached = self._flood(start)
        plain = [0] * len(reached)
        spun: dict[tuple[int, int], int] = {}
        for orientation, room in enumerate(self.fits):
            first = piece.canonical[orientation]
            spots = reached[orientation] & room
            spots ^= spots & (room << self.stride)  # `grounded`, without the call
            if piece.spins and (tight := self._tight(orientation, spots)):
                by_spin = self._arrivals(orientation, reached, start)
                spots ^= tight & ~by_spin[NO_SPIN]
                for spin in (MINI_SPIN, FULL_SPIN):
                    if by_spin[spin]:
                        spun[first, spin] = spun.get((first, spin), 0) | by_spin[spin]
            plain[first] |= spots
        found: list[tuple[int, int, int]] = []
        for orientation, spots in enumerate(plain):
            if spun:
                for spin in (MINI_SPIN, FULL_SPIN):
                    if (orientation, spin) in spun:
                        found.append((orientation, spin, spun[orientation, spin]))
            if spots:
                found.append((orientation, NO_SPIN, spots))
        return found

    def spin_spots(self, start: Placement, orientation: int, spin: int) -> int:
        """Return the entry of `resting_spots` for one mini or full spin, skipping the rest."""
        spots = 0
        if self.piece.spins:
            reached = self._flood(start)
            for each, first in enumerate(self.piece.canonical):
                if first == orientation:
                    spots |= self._arrivals(each, reached, start)[spin]
        return spots

    def _flood(self, start: Placement) -> list[int]:
        """Return every spot that the piece can be in or fall through, by orientation."""
        piece, fits, way = self.piece, self.fits, self.way
        count = len(fits)
        spot = self.start_spot(start)
        stays_up = way == ANY_WAY or (way == FROM_ABOVE and piece.keeps_level)
        if spot and stays_up and piece.roams(start.y, piece.grid.stack_height(self._field)):
            outline = piece.grid.skyline(self._field)
            if outline == self._field:
                return fits
            reached = piece.fits(outline)
            if way == FROM_ABOVE or reached == fits:
                return reached
        else:
            reached = [0] * count
            reached[start.orientation % count] = spot
        self._spread(reached)
        if way == FROM_ABOVE:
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
                for turn in self.turns[orientation]:
                    if reached[turn.after] != fits[turn.after]:
                        reached[turn.after] |= self.turned(turn, movers)
                if reached == fits:
                    return

    def _movers(self, orientation: int, spots: int) -> int:
        """Keep the spots at which a key can be pressed: at 20G, only those on the ground."""
        return self.grounded(orientation, spots) if self.way == AT_20G else spots

    def _stopped_in_the_centre(self, turn: Turn, spots: int) -> int:
        """Keep the spots where the first of the turned cells to be blocked is a central one."""
        free, stopped = self.piece.grid.area ^ self._field, 0
        for distance, is_central in turn.watched:
            passing = spots & shifted(free, -distance)
            if is_central:
                stopped |= spots ^ passing
            spots = passing
        return stopped

    def _tight(self, orientation: int, spots: int) -> int:
        """Keep the grounded spots into which any turn is a spin."""
        tight = self._with_three_corners(orientation, spots) if self.piece.corners else 0
        return tight | self._immobile(orientation, spots) if self.piece.immobile_spin else tight

    def _immobile(self, orientation: int, spots: int) -> int:
        """Keep the grounded spots from which it cannot move left, right or up either."""
        fits = self.fits[orientation]
        return spots & ~((fits << 1) | (fits >> 1) | (fits >> self.stride))

    def _with_three_corners(self, orientation: int, spots: int) -> int:
        """Keep the spots where at least three corners around the T's centre are blocked.

        a.b    Two corners are free if both of one row are (a and b, or c and d),
        ...    or if either of the top row is and either of the bottom row is.
        c.d
        """
        free = shifted(self.piece.grid.area ^ self._field, -min(self.piece.corners[orientation]))
        either = free | (free >> 2)
        both = free & (free >> 2)
        two_rows = 2 * self.stride
        two_in_a_row = both | (both >> two_rows)
        one_in_each_row = either & (either >> two_rows)
        return spots & ~(two_in_a_row | one_in_each_row)

    def _arrivals(self, orientation: int, reached: list[int], start: Placement) -> list[int]:
        """Return where its last move can leave it grounded in one orientation, by spin."""
        first, spot = start.orientation % len(reached), self.start_spot(start)
        if self.way == FROM_ABOVE:
            movers = [0] * len(reached)
            movers[first] = spot
            self._spread(movers)
        elif self.way == AT_20G:
            movers = [self.grounded(each, spots) for each, spots in enumerate(reached)]
        else:
            movers = reached
        beside = (movers[orientation] << 1) | (movers[orientation] >> 1)
        by_spin = [beside | (reached[orientation] >> self.stride), 0, 0]
        if first == orientation:
            by_spin[start.spin] |= self.grounded(first, spot & self.fits[first])
        for turn in self.piece.turns_into[orientation]:
            if self._half_turns or turn.key != HALF_TURN:
                spun = self.spun(turn, movers[turn.before])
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
    found: list[Placement] = []
    for orientation, spin, spots in reach.resting_spots(start):
        found += piece.placements(orientation, spots, spin)
    return found
