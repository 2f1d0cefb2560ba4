"""A match: one game under a mode's goal, or several that send each other grey rows."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, UNDO, is_aid
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.levels import grade_of
from tilecade.blocks.match.finesse import Finesse
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.match.referee import Referee, first_grey_rows, rows_to_go
from tilecade.blocks.match.scripted import follow
from tilecade.blocks.rules.mode import Ranking

_MOST_SCORE = 2**63 - 1  # that can be stored and sent; a rule set can be made to give more


@dataclass(frozen=True)
class Result:
    ending: str
    score: int
    lines: int
    level: int
    pieces: int
    frames: int
    count: int = 0  # of what the mode ranks by, if that is not the score or the time
    grade: str = ""
    to_go: int | None = None  # rows, in a race


def start_game(setup: Setup, player: Player) -> Game:
    game = Game(
        setup.rules,
        setup.seed if player.seed is None else player.seed,
        player.handling,
        level=setup.level,
        levels_rise=setup.mode.levels_rise,
        countdown=setup.countdown or 1,
        grey_rows=first_grey_rows(setup.mode_of(player), setup.rules),
        messiness=setup.messiness,
        undoable=setup.mode.undoable or setup.mode.retries_faults,
    )
    if setup.start:
        setup.start.arrange(game)
    game.set_floating(not setup.mode.has_gravity)
    game.queue.is_closed = setup.mode.only_queue
    if not setup.countdown:
        game.step()  # brings the first piece, which had to wait for the position
    return game


def start_referee(setup: Setup, player: Player) -> Referee:
    return Referee(setup.mode_of(player), setup.loss_beats_goal, setup.sudden_death)


def result_of(game: Game, ranking: Ranking = Ranking.NONE) -> Result:
    tally = game.tally
    counts = {
        Ranking.ROWS: tally.lines,
        Ranking.GREY_ROWS: tally.grey_lines,
        Ranking.COMBO: tally.best_combo,
        Ranking.PERFECT_CLEARS: tally.perfects,
    }
    return Result(
        *(game.ending, min(tally.score, _MOST_SCORE), tally.lines),
        *(game.level, tally.pieces, game.frames),
        count=counts.get(ranking, 0),
        grade=grade_of(game.rules, tally),
    )


def is_decided(setup: Setup, endings: Sequence[str], standing: int) -> bool:
    """A player who merely leaves does not end the match for the others."""
    if setup.is_race:
        return events.GOAL in endings
    topped_out = any(ending in events.TOP_OUTS for ending in endings)
    return standing <= 1 or events.GOAL in endings or bool(setup.first_loss_ends and topped_out)


def places(results: Sequence[Result]) -> list[int]:
    merits = list(map(_merit, results))
    return [1 + sum(other > merit for other in merits) for merit in merits]


def _merit(result: Result) -> tuple[int, ...]:
    """The goal comes first, by time; then the unbeaten, by score; then losers, by their time.

    In a race those who did not finish go by the rows that they lack, and those who left are last.
    """
    if result.ending == events.GOAL:
        return 2, -result.frames, result.score if result.to_go is None else 0
    if result.to_go is not None:
        return result.ending != events.GAVE_UP, -result.to_go
    return (0, result.frames) if result.ending in events.LOSSES else (1, result.score)


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.games = [start_game(setup, player) for player in setup.players]
        self.frame = 0  # with the countdown
        self.referees = [start_referee(setup, player) for player in setup.players]
        self.targets: list[int] = []  # by seat, as a host tells them when there is no ring
        self.finesse: Finesse | None = None
        if _counts_finesse(setup, self.games[0]):
            self.finesse = Finesse(self.games[0], keeps_faults=setup.mode.retries_faults)
        self._retries = 0  # pieces that the next frame takes back, after a fault in a drill

    @property
    def over(self) -> bool:
        return all(game.ending for game in self.games)

    @property
    def can_go_on(self) -> bool:
        """Say whether it is still being played, or has an ending that undo may take back."""
        if not self.over or self._retries:
            return True
        return self.setup.mode.undoable and self.games[0].ending in events.TOP_OUTS + events.MISSES

    def went_well(self, seat: int) -> bool:
        """Say whether a game that has ended is to be shown as a success."""
        ending, mode = self.games[seat].ending, self.setup.mode
        if ending in (events.TIME_UP, events.OUT_OF_PIECES) and not mode.is_versus:
            return not mode.has_goal
        is_first = places(self.results())[seat] == 1
        return is_first and ending not in events.LOSSES + events.MISSES

    def step(self, inputs: Sequence[Sequence[int]]) -> list[list[Event]]:
        """Run one frame with each seat's inputs, and return each seat's events."""
        mode = self.setup.mode
        if mode.retries_faults:
            own = [code for code in inputs[0] if mode.undoable or not is_aid(code)]
            inputs = [[*[UNDO] * self._retries, *own]]
        step = follow if self.setup.scripted else Game.step
        happened = [step(game, codes) for game, codes in zip(self.games, inputs, strict=True)]
        self.frame += 1
        if self.finesse:
            self.finesse.note(self.games[0], inputs[0], happened[0])
            self._retries = self._pieces_to_retry(self.finesse, happened[0])
            if self._retries:  # a faulty piece cannot reach the goal
                return happened
        for referee, game, seat_events in zip(self.referees, self.games, happened, strict=True):
            referee.follow(game, seat_events)
        if self.setup.mode.is_versus and not self.setup.networked:
            if self.setup.mode.attacks and not self.setup.scripted:
                self._deliver_attacks(happened)
            for seat in self.survivors():
                self.games[seat].end(events.SURVIVED)
        return happened

    def neighbour(self, seat: int, direction: int) -> int:
        """Return the nearest other seat still playing, round the ring, or else the adjacent one."""
        count = len(self.games)
        ring = [(seat + direction * distance) % count for distance in range(1, count)]
        return next((other for other in ring if not self.games[other].ending), ring[0])

    def target_of(self, seat: int) -> int | None:
        """Return whom a seat's next attack is for, if it has any and that is known."""
        if not self.setup.mode.attacks:
            return None
        if self.setup.in_ring:
            return self.neighbour(seat, 1)
        return self.targets[seat] if self.targets else None

    def attacker_of(self, seat: int) -> int | None:
        """Return the nearest seat that still plays and aims at this one."""
        if self.setup.in_ring and self.setup.mode.attacks:
            return self.neighbour(seat, -1)
        behind = ((seat - distance) % len(self.games) for distance in range(1, len(self.games)))
        playing = (other for other in behind if not self.games[other].ending)
        return next((other for other in playing if self.target_of(other) == seat), None)

    def survivors(self) -> list[int]:
        """Return the seats that are still playing, if the match is decided."""
        endings = [game.ending for game in self.games]
        playing = [seat for seat, ending in enumerate(endings) if not ending]
        return playing if is_decided(self.setup, endings, len(playing)) else []

    def results(self) -> tuple[Result, ...]:
        results = tuple(result_of(game, self.setup.mode.ranking) for game in self.games)
        if not self.setup.is_race:
            return results
        return tuple(
            replace(result, to_go=rows_to_go(game, referee.mode))
            for result, game, referee in zip(results, self.games, self.referees, strict=True)
        )

    def copy(self) -> "Match":
        twin = copy.copy(self)
        twin.games = [game.copy() for game in self.games]
        twin.referees = [copy.copy(referee) for referee in self.referees]
        twin.finesse = self.finesse.copy() if self.finesse else None
        return twin

    def _pieces_to_retry(self, finesse: Finesse, happened: list[Event]) -> int:
        game = self.games[0]
        if not (self.setup.mode.retries_faults and finesse.fault) or game.ending == events.GAVE_UP:
            return 0
        has_locked = any(event.lock for event in happened)
        return max(0, game.tally.pieces - finesse.fault.pieces) if has_locked else 0

    def _deliver_attacks(self, happened: list[list[Event]]) -> None:
        for seat, seat_events in enumerate(happened):
            for rows in [event.amount for event in seat_events if event.kind == events.SENT]:
                self.games[self.neighbour(seat, 1)].receive(rows)


def _counts_finesse(setup: Setup, game: Game) -> bool:
    """It is about moving a piece in the air and dropping it, on a stack that keeps still."""
    mode = setup.mode
    has_rising = mode.is_versus or mode.rise_every or mode.keep_grey_rows
    is_dropped = DROP in setup.rules.actions and not game.is_20g()
    return mode.counts_finesse and is_dropped and not (has_rising or setup.scripted)
