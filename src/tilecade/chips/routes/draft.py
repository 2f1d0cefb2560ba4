"""A route in the making: a move or a wait for each of the player's turns, and a place in them."""

from collections.abc import Callable, Iterable, Sequence

from tilecade.chips.engine.codes import NO_MOVE, WON
from tilecade.chips.model.level import Level
from tilecade.chips.model.route import Start
from tilecade.chips.model.solution import Solution
from tilecade.chips.routes.conversion import move_for
from tilecade.chips.routes.turns import (
    STEP_TICKS,
    UNIT_TICKS,
    is_players_turn,
    moves_by_unit,
    play_unit,
)
from tilecade.chips.runs.timeline import Timeline

_LONGEST_SLIDE = 1000  # in units; one that is longer is a loop, and counts as turns


class Draft:
    """Each move is played as early as it can be, so the rest follows a change in the middle."""

    def __init__(self, level: Level, start: Start, turns: Iterable[int] = ()) -> None:
        """May raise UnplayableError."""
        self.level = level
        self.start = start
        self.turns = list(turns)
        self.timeline = Timeline(level, *start)
        self.trail = [self.timeline.engine.player_cell()]
        self._before: list[tuple[int, int]] = []  # each played turn's tick, and the trail's length
        self._reach_a_turn(None)

    @classmethod
    def of(cls, level: Level, run: Solution) -> "Draft":
        """Return it at the end of what can be played."""
        draft, unit = cls(level, Start.of(run)), UNIT_TICKS[run.ruleset]
        moves = moves_by_unit(level, run)
        while not draft.has_ended and (index := draft.tick // unit) < len(moves):
            draft.turns.append(moves[index])
            draft.forward()
        padding = 0
        for move in moves[-(-draft.tick // unit) :]:
            draft.turns += [move] * bool(move or padding <= 0)
            padding = STEP_TICKS // unit - 1 if move else padding - 1
        return draft

    @property
    def position(self) -> int:
        """How many of the turns have been played."""
        return len(self._before)

    @property
    def tick(self) -> int:
        return self.timeline.engine.tick

    @property
    def has_ended(self) -> bool:
        return bool(self.timeline.engine.outcome)

    @property
    def is_won(self) -> bool:
        return self.timeline.engine.outcome == WON

    @property
    def clock(self) -> int:
        """The ticks that have passed, as a solution counts them."""
        return self.timeline.engine.time if self.has_ended else self.tick

    def tick_at(self, position: int) -> int:
        """Of a position that has been played."""
        return self._before[position][0] if position < self.position else self.tick

    def copy(self) -> "Draft":
        twin = Draft.__new__(Draft)
        twin.level, twin.start, twin.timeline = self.level, self.start, self.timeline.copy()
        twin.turns, twin.trail, twin._before = self.turns[:], self.trail[:], self._before[:]
        return twin

    def forward(self, watch: Callable[[], object] | None = None) -> bool:
        """Play the next turn, if there is one. `watch` is called after each tick."""
        if self.has_ended or self.position == len(self.turns):
            return False
        move = self.turns[self.position]
        self._before.append((self.tick, len(self.trail)))
        self._play(move, watch)
        self._reach_a_turn(watch)
        return True

    def back_to(self, position: int) -> None:
        if position < self.position:
            tick, length = self._before[position]
            self.timeline.seek(tick)
            del self._before[position:], self.trail[length:]

    def turns_for(self, characters: Sequence[str]) -> list[int]:
        """Read a route's characters, one for each unit, as they would be played from here."""
        trial, unit = self.copy(), UNIT_TICKS[self.start.ruleset]
        del trial.turns[self.position :]
        while not trial.has_ended and (index := (trial.tick - self.tick) // unit) < len(characters):
            trial.turns.append(move_for(characters[index], trial.timeline.engine))
            trial.forward()
        return trial.turns[self.position :]

    def _reach_a_turn(self, watch: Callable[[], object] | None) -> None:
        for _ in range(_LONGEST_SLIDE):
            if self.has_ended or is_players_turn(self.timeline.engine):
                return
            self._play(NO_MOVE, watch)

    def _play(self, move: int, watch: Callable[[], object] | None) -> None:
        play_unit(self.timeline, move, watch)
        if (cell := self.timeline.engine.player_cell()) != self.trail[-1]:
            self.trail.append(cell)
