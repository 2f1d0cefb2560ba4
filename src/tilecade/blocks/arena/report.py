"""What a list of matches says about each seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tilecade.blocks.arena.bout import MatchResult

_Z = 1.96  # for 95%
_ELO_A_DECADE = 400
_ROUNDS = 500


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    draws: int
    losses: int
    share: float  # of its matches, with a draw as half a win
    interval: tuple[float, float]  # Wilson's, at 95%
    attack_a_piece: float
    cpu_a_move: float  # in seconds
    rating: int


@dataclass(frozen=True)
class Report:
    matches: tuple[MatchResult, ...]
    standings: tuple[Standing, ...]  # in the order of the seats

    @property
    def wins(self) -> list[int]:
        return [each.wins for each in self.standings]

    @property
    def draws(self) -> int:
        return sum(match.winner is None for match in self.matches)


def report_of(matches: Sequence[MatchResult], seats: int) -> Report:
    ratings = _ratings(matches, seats)
    standings = (_standing(matches, seat, ratings[seat]) for seat in range(seats))
    return Report(tuple(matches), tuple(standings))


def _standing(matches: Sequence[MatchResult], seat: int, rating: int) -> Standing:
    own = [(match, match.seats.index(seat)) for match in matches if seat in match.seats]
    wins, draws = (sum(match.winner == winner for match, _ in own) for winner in (seat, None))
    pieces = max(1, sum(match.pieces[side] for match, side in own))
    share = (wins + draws / 2) / len(own)
    return Standing(
        own[0][0].names[own[0][1]],
        *(wins, draws, len(own) - wins - draws),
        share=share,
        interval=_interval(share, len(own)),
        attack_a_piece=sum(match.attack[side] for match, side in own) / pieces,
        cpu_a_move=sum(match.cpu_seconds[side] for match, side in own) / pieces,
        rating=rating,
    )


def _interval(share: float, count: int) -> tuple[float, float]:
    pull = _Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return max(0, centre - reach), min(1, centre + reach)


def _ratings(matches: Sequence[MatchResult], seats: int) -> list[int]:
    """Fit Bradley and Terry's model. One more draw in each pair keeps a clean sweep finite."""
    won = [[0.5 * (one != other) for other in range(seats)] for one in range(seats)]
    for match in matches:
        for one, other in (match.seats, match.seats[::-1]):
            won[one][other] += 0.5 if match.winner is None else match.winner == one
    powers = [1.0] * seats
    for _ in range(_ROUNDS):
        for one, row in enumerate(won):
            met = ((row[at] + won[at][one]) / (powers[one] + powers[at]) for at in range(seats))
            powers[one] = sum(row) / sum(met)
    ratings = [_ELO_A_DECADE * math.log10(power) for power in powers]
    return [round(rating - sum(ratings) / seats) for rating in ratings]
