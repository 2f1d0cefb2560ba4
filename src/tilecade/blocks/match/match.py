"""A match: one game under a mode's goal, or several that send each other grey rows."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

from tilecade.blocks.engine import events
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.match.finesse import Finesse
from tilecade.blocks.match.modes import PRACTICE, VERSUS, Player, Setup


@dataclass(frozen=True)
class Result:
    ending: str
    score: int
    lines: int
    level: int
    pieces: int
    frames: int


def start_game(setup: Setup, player: Player) -> Game:
    game = Game(
        setup.rules,
        setup.seed,
        player.handling,
        level=setup.level,
        levels_rise=setup.mode.levels_rise,
        countdown=setup.countdown or 1,
        grey_rows=setup.mode.grey_rows,
        messiness=setup.messiness,
        undoable=setup.mode.undoable,
    )
    if setup.position:
        setup.position.arrange(game)
    if not setup.countdown:
        game.step()  # brings the first piece, which had to wait for the position
    return game


def result_of(game: Game) -> Result:
    tally = game.tally
    return Result(game.ending, tally.score, tally.lines, game.level, tally.pieces, game.frames)


def is_decided(setup: Setup, endings: Sequence[str], standing: int) -> bool:
    """A player who merely leaves does not end the match for the others."""
    topped_out = any(ending in events.TOP_OUTS for ending in endings)
    return standing <= 1 or (setup.first_loss_ends and topped_out)


def places(results: Sequence[Result]) -> list[int]:
    """Those who did not lose come first, by score; then the others, by how long they lasted."""
    merits = [
        (False, result.frames) if result.ending in events.LOSSES else (True, result.score)
        for result in results
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.games = [start_game(setup, player) for player in setup.players]
        self.frame = 0  # with the countdown
        judged = setup.mode is PRACTICE and setup.rules.has_kicks
        self.finesse = Finesse(self.games[0]) if judged else None

    @property
    def over(self) -> bool:
        return all(game.ending for game in self.games)

    def step(self, inputs: Sequence[Sequence[int]]) -> list[list[Event]]:
        """Run one frame with each seat's inputs, and return each seat's events."""
        happened = [game.step(codes) for game, codes in zip(self.games, inputs, strict=True)]
        self.frame += 1
        if self.finesse:
            self.finesse.note(self.games[0], inputs[0], happened[0])
        if self.setup.mode is not VERSUS:
            self._judge_goal(self.games[0])
        elif not self.setup.networked:
            self._deliver_attacks(happened)
            for seat in self.survivors():
                self.games[seat].end(events.SURVIVED)
        return happened

    def neighbour(self, seat: int, direction: int) -> int:
        """Return the nearest other seat still playing, round the ring, or else the adjacent one."""
        count = len(self.games)
        ring = [(seat + direction * distance) % count for distance in range(1, count)]
        return next((other for other in ring if not self.games[other].ending), ring[0])

    def survivors(self) -> list[int]:
        """Return the seats that are still playing, if the match is decided."""
        endings = [game.ending for game in self.games]
        playing = [seat for seat, ending in enumerate(endings) if not ending]
        return playing if is_decided(self.setup, endings, len(playing)) else []

    def results(self) -> tuple[Result, ...]:
        return tuple(result_of(game) for game in self.games)

    def copy(self) -> "Match":
        twin = copy.copy(self)
        twin.games = [game.copy() for game in self.games]
        twin.finesse = self.finesse.copy() if self.finesse else None
        return twin

    def _deliver_attacks(self, happened: list[list[Event]]) -> None:
        for seat, seat_events in enumerate(happened):
            for rows in [event.amount for event in seat_events if event.kind == events.SENT]:
                self.games[self.neighbour(seat, 1)].receive(rows)

    def _judge_goal(self, game: Game) -> None:
        mode = self.setup.mode
        if game.ending:
            return
        if 0 < mode.lines <= game.tally.lines or 0 < mode.grey_rows <= game.tally.grey_lines:
            game.end(events.GOAL)
        elif 0 < mode.frames <= game.frames:
            game.end(events.TIME_UP)
