"""The high-score tables."""

import time
from dataclasses import dataclass
from functools import partial

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.modes import RULES
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.blocks.rules.modes import modes_of
from tilecade.play.app import App
from tilecade.play.blocks.figures import stopwatch
from tilecade.play.blocks.replays import watch_stored
from tilecade.play.widgets.menu import (
    Item,
    Menu,
    choice,
    cycled,
    fact,
    heading,
    marked,
    record,
    text,
)
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games
from tilecade.text import fit_name


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    game_ids: list[int]  # of each row, unless the rows are totals


def ranked_modes(rules: Rules) -> list[Mode]:
    return [mode for mode in modes_of(rules).values() if mode.ranking is not Ranking.NONE]


def best_games(database: Database, rules: Rules, mode: Mode) -> list[GameRecord]:
    if mode.ranking not in (Ranking.SCORE, Ranking.TIME):
        return []
    return Games(database).best(rules.name, mode.name, by_time=mode.ranking is Ranking.TIME)


def score_table(database: Database, rules: Rules, mode: Mode) -> Table:
    games = best_games(database, rules, mode)
    columns: tuple[str, ...]
    entries: list[tuple[object, ...]]
    if mode.ranking is Ranking.WINS:
        columns = ("Rounds won",)
        entries = [*Games(database).most_ranked(rules.name, mode.name)]
    elif mode.ranking is Ranking.TIME:
        columns = ("Time", "Pieces", "Date")
        entries = [(game.name, stopwatch(game.frames), game.pieces, _day(game)) for game in games]
    else:
        columns = ("Score", "Lines", "Level", "Date")
        entries = [(game.name, game.score, game.lines, game.level, _day(game)) for game in games]
    rows = [
        (str(place), fit_name(str(name)), *map(str, rest))
        for place, (name, *rest) in enumerate(entries, 1)
    ]
    return Table(("#", "Name", *columns), rows, [game.id for game in games])


def _day(game: GameRecord) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(game.played_at))


class ScoresMenu(Menu):
    title = "High scores"

    def __init__(self, app: App, rules: Rules, mode: Mode, fresh_id: int | None = None) -> None:
        super().__init__(app)
        self._fresh_id = fresh_id
        self._show(rules, mode)

    def items(self) -> list[Item]:
        table = self._table
        choices = [
            choice("Rules", self._rules.name, self._next_rules),
            choice("Mode", self._mode.name, self._next_mode),
            text(),
        ]
        if not table.rows:
            return [*choices, text("Nobody has a score here yet.")]
        if not table.game_ids:
            return [*choices, heading(*table.columns), *(fact(*row) for row in table.rows)]
        records = [
            marked(
                record(row, partial(watch_stored, self.app, game_id), "Enter shows the replay."),
                game_id == self._fresh_id,
            )
            for row, game_id in zip(table.rows, table.game_ids, strict=True)
        ]
        return [*choices, heading(*table.columns), *records]

    def _next_rules(self, direction: int) -> None:
        self._show(cycled(list(RULES.values()), self._rules, direction), self._mode)

    def _next_mode(self, direction: int) -> None:
        self._show(self._rules, cycled(ranked_modes(self._rules), self._mode, direction))

    def _show(self, rules: Rules, wanted: Mode) -> None:
        modes = ranked_modes(rules)
        self._rules = rules
        self._mode = next((mode for mode in modes if mode.name == wanted.name), modes[0])
        self._table = score_table(self.app.database, rules, self._mode)
