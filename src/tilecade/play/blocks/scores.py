"""The page of high scores."""

from functools import partial

from tilecade.blocks.rules.mode import Ranking
from tilecade.play.app import App
from tilecade.play.blocks.practice.progress import ProgressMenu
from tilecade.play.blocks.replays import watch_stored
from tilecade.play.blocks.score_tables import Contest, contests, score_table
from tilecade.play.widgets.menu import (
    Item,
    Menu,
    action,
    choice,
    cycled,
    fact,
    heading,
    marked,
    record,
    text,
)


class ScoresMenu(Menu):
    title = "High scores"

    def __init__(self, app: App, wanted: Contest, fresh_id: int | None = None) -> None:
        super().__init__(app)
        self._fresh_id = fresh_id
        self._contests = contests(app.database)
        same = [each for each in self._contests if each.digests == wanted.digests]
        if same:
            self._show(wanted if wanted in same else same[0])
        elif wanted.ranking is Ranking.NONE:
            self._show_under(wanted.rules, wanted.mode)
        else:
            self._contests.append(wanted)
            self._show(wanted)

    def items(self) -> list[Item]:
        table = self._table
        choices = [
            choice("Rules", self._shown.rules, self._next_rules),
            choice("Mode", self._shown.mode, self._next_mode),
            text(),
        ]
        if not table.rows:
            return [*choices, text("Nobody has a score here yet.")]
        choices.insert(-1, action("Progress", self._plot, "A plot of all results over time."))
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

    def _plot(self) -> None:
        self.app.push(ProgressMenu(self.app, self._shown))

    def _next_rules(self, direction: int) -> None:
        names = list(dict.fromkeys(each.rules for each in self._contests))
        self._show_under(cycled(names, self._shown.rules, direction), self._shown.mode)

    def _next_mode(self, direction: int) -> None:
        self._show(cycled(self._under(self._shown.rules), self._shown, direction))

    def _under(self, rules: str) -> list[Contest]:
        return [each for each in self._contests if each.rules == rules]

    def _show_under(self, rules: str, mode: str) -> None:
        offered = self._under(rules) or self._contests
        self._show(next((each for each in offered if each.mode == mode), offered[0]))

    def _show(self, contest: Contest) -> None:
        self._shown = contest
        self._table = score_table(self.app.database, contest)
