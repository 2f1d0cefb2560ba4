"""A race's times at every tenth row or so, against those of the best run."""

from contextlib import suppress
from dataclasses import replace

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import S_PIECE, Z_PIECE
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.blocks.rules.mode_reader import MOST_FIGURES
from tilecade.play.app import App
from tilecade.play.blocks.figures import stopwatch
from tilecade.play.blocks.score_tables import Contest, best_games
from tilecade.play.widgets.menu import Item, Menu, action, fact, heading, text
from tilecade.store.database.games import Games
from tilecade.store.files import StoreError
from tilecade.ui.views.blocks import MOST_CALLOUTS, STEADY, BoardView, Callout

_BEST_FRAMES_A_FRAME = 8  # the best run is played again alongside, so that no start waits for it
_CALLOUT_FRAMES = 2 * FRAMES_A_SECOND
_PLACE_AMONG_FIGURES = 2


def has_splits(mode: Mode) -> bool:
    return mode.ranking is Ranking.TIME and bool(mode.rows or mode.grey_rows) and not mode.undoable


def split_rows(length: int) -> list[int]:
    """Return ten at most, of which the last is the goal."""
    step = 5 if length <= 20 else -(-length // 100) * 10
    return [*range(step, length, step), length]


def _signed(frames: int) -> str:
    return f"{frames / FRAMES_A_SECOND:+.2f}"


class Splits:
    def __init__(self, app: App, setup: Setup) -> None:
        self._mode = setup.mode
        self._rows = split_rows(setup.mode.rows or setup.mode.grey_rows)
        self._times: list[int] = []
        self._best_times: list[int] = []
        best = _best_replay(app, setup)
        self._best = (best, Match(best.setup)) if best else None

    @property
    def gap(self) -> int | None:
        """The frames behind the best run at the latest split; ahead is below 0."""
        count = len(self._times)
        return self._times[-1] - self._best_times[count - 1] if self._compares(count) else None

    def follow(self, game: Game) -> None:
        self._note(game, self._times)
        for _ in range(_BEST_FRAMES_A_FRAME):
            self._step_best()
        while self._best and len(self._best_times) < len(self._times):
            self._step_best()

    def shown_on(self, board: BoardView, game: Game) -> BoardView:
        if (gap := self.gap) is None:
            return board
        stats = list(board.stats)
        stats.insert(_PLACE_AMONG_FIGURES, ("Split", _signed(gap)))
        callouts = board.callouts
        if game.frames - self._times[-1] < _CALLOUT_FRAMES and not game.ending:
            word, colour = (
                ("BEHIND", Z_PIECE) if gap > 0 else ("AHEAD" if gap else "LEVEL", S_PIECE)
            )
            callouts = (
                *(Callout(each, colour, STEADY) for each in (word, _signed(gap))),
                *callouts,
            )
        return replace(board, stats=tuple(stats[:MOST_FIGURES]), callouts=callouts[:MOST_CALLOUTS])

    def items(self, app: App) -> list[Item]:
        """Return the way from the results to the table, if there is a split."""
        if not self._times:
            return []
        detail = ""
        if (gap := self.gap) is not None:
            side = "behind" if gap > 0 else "ahead"
            detail = f"{abs(gap) / FRAMES_A_SECOND:.2f} s {side}" if gap else "level with the best"
        return [action("Splits", lambda: app.push(_SplitsMenu(app, self._table())), "", detail)]

    def _table(self) -> list[Item]:
        table = [heading("Rows", "Time", "Best run", "Gap")]
        for index, (rows, time) in enumerate(zip(self._rows, self._times, strict=False)):
            best = self._best_times[index] if self._compares(index + 1) else None
            against = ("-", "-") if best is None else (stopwatch(best), _signed(time - best))
            table.append(fact(str(rows), stopwatch(time), *against, marked=time < (best or 0)))
        return table

    def _compares(self, count: int) -> bool:
        return 0 < count <= len(self._best_times)

    def _step_best(self) -> None:
        if self._best:
            replay, match = self._best
            match.step(replay.inputs_at(match.frame))
            self._note(match.games[0], self._best_times)
            if replay.is_finished_by(match):
                self._best = None

    def _note(self, game: Game, times: list[int]) -> None:
        cleared = game.tally.lines if self._mode.rows else game.tally.grey_lines
        times += [game.frames for rows in self._rows[len(times) :] if rows <= cleared]


def _best_replay(app: App, setup: Setup) -> Replay | None:
    for game in best_games(app.database, Contest.of(setup.rules, setup.mode))[:1]:
        with suppress(StoreError, replay_file.ReplayError):  # a lost replay costs only the splits
            return replay_file.decode(Games(app.database).replay(game.id))
    return None


class _SplitsMenu(Menu):
    title = "Splits"

    def __init__(self, app: App, table: list[Item]) -> None:
        super().__init__(app)
        self._table = table

    def items(self) -> list[Item]:
        return [*self._table, text(), action("Back", self.back)]
