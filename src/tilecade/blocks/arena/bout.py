"""One match between two seats."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from tilecade.blocks.api import legal
from tilecade.blocks.api.game import Game, engine_of, give_up, inputs_of, script_of, send
from tilecade.blocks.api.scripts import replay_of
from tilecade.blocks.arena.seats import Conditions, Function, Seat, seat_for
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.tbp.frontend import ForfeitError

SUDDEN_DEATH = 500  # pieces, after which both get ever more grey rows
_PIECES_BETWEEN_RISES = 5
_PIECES_FOR_A_ROW_MORE = 50
MOST_PIECES = 2000


@dataclass(frozen=True)
class Terms:
    """What all the matches have in common."""

    bots: tuple[str | Function, ...]
    rules: Rules
    level: int | None = None
    think: float | None = None
    keeps_replays: bool = False
    logs: Path | None = None


@dataclass(frozen=True)
class Fixture:
    number: int
    seats: tuple[int, int]  # of the `bots`
    seed: int
    is_swapped: bool  # each gets the pieces that the other had in the match before


@dataclass(frozen=True)
class MatchResult:
    """Each pair is in the order of `seats`."""

    number: int
    seats: tuple[int, int]
    names: tuple[str, ...]
    seed: int
    winner: int | None  # one of the `seats`
    pieces: tuple[int, ...]
    attack: tuple[int, ...]
    cpu_seconds: tuple[float, ...]
    forfeits: tuple[str, ...]  # why, or ""
    last_lines: tuple[str, ...]  # of a bot that crashed
    replay: bytes | None = field(repr=False)


def play_bout(terms: Terms, fixture: Fixture) -> MatchResult:
    """The two get different pieces, since equal bots would otherwise mirror each other."""
    seeds = [(fixture.seed + (side != fixture.is_swapped)) % SEEDS for side in (0, 1)]
    games = [Game(terms.rules, seed, level=terms.level) for seed in seeds]
    with ExitStack() as stack:
        seats = []
        for index, seed in zip(fixture.seats, seeds, strict=True):
            log = terms.logs and terms.logs / f"{fixture.number}-seat-{index + 1}.log"
            seat = seat_for(terms.bots[index], Conditions(terms.rules, seed, terms.think, log))
            seats.append(stack.enter_context(closing(seat)))
        faults = _play_out(seats, games)
    standing = [index for index, game in zip(fixture.seats, games, strict=True) if not game.over]
    scripts = [script_of(game, seat.name) for game, seat in zip(games, seats, strict=True)]
    return MatchResult(
        fixture.number,
        fixture.seats,
        tuple(seat.name for seat in seats),
        fixture.seed,
        standing[0] if len(standing) == 1 else None,
        tuple(engine_of(game).tally.pieces for game in games),
        tuple(engine_of(game).tally.attack for game in games),
        tuple(round(seat.cpu_seconds, 4) for seat in seats),
        tuple(str(faults.get(side, "")) for side in (0, 1)),
        tuple(line for fault in faults.values() for line in fault.last_lines),
        replay_of(scripts) if terms.keeps_replays else None,
    )


def _play_out(seats: list[Seat], games: list[Game]) -> dict[int, ForfeitError]:
    """Both choose, then both place, and then the attacks arrive."""
    faults: dict[int, ForfeitError] = {}
    for pieces in range(MOST_PIECES):
        places = {}
        for side, (seat, game) in enumerate(zip(seats, games, strict=True)):
            try:
                if place := seat.move(game):
                    places[side] = place
            except ForfeitError as fault:
                faults[side] = fault
        if len(places) < len(games):
            for side in {0, 1} - places.keys():
                give_up(games[side])
            break
        clears = [
            legal.play(engine_of(game), places[side], inputs_of(game))
            for side, game in enumerate(games)
        ]
        if any(game.over for game in games):
            break
        for clear, other in zip(clears, games[::-1], strict=True):
            send(clear.sent + _sudden_rows(pieces), other)
    return faults


def _sudden_rows(pieces: int) -> int:
    if pieces < SUDDEN_DEATH or pieces % _PIECES_BETWEEN_RISES:
        return 0
    return 1 + (pieces - SUDDEN_DEATH) // _PIECES_FOR_A_ROW_MORE
