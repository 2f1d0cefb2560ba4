"""How a game ended and why, and the name for a high score."""

from collections.abc import Callable
from functools import partial

from tilecade.blocks.engine import events
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.play.app import Screen
from tilecade.play.blocks import figures
from tilecade.play.blocks.practice.splits import Splits
from tilecade.play.blocks.replays import ReplayViewer
from tilecade.play.blocks.scene import Scene
from tilecade.play.blocks.score_tables import Contest, best_games
from tilecade.play.blocks.scores import ScoresMenu
from tilecade.play.blocks.series import Series, winner_of
from tilecade.play.widgets.menu import Item, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.play.widgets.text_entry import NameEntry
from tilecade.store.database.games import Games
from tilecade.store.files import StoreError


class Results(OutcomeMenu):
    def __init__(
        self,
        game: Screen,
        scene: Scene,
        replay: Replay,
        series: Series,
        again: Callable[[], None],
        forfeit: str,
        splits: Splits | None,
    ) -> None:
        super().__init__(game)
        self._game = game
        self._scene = scene
        self._replay = replay
        self._series = series
        self._again = again
        self._forfeit = forfeit
        self._splits = splits
        self._stored_id: int | None = None
        self._place: int | None = None
        setup, winner = replay.setup, winner_of(replay)
        self._contest = Contest.of(setup.rules, setup.mode)
        self._went_well = scene.match.went_well(0)
        if setup.mode.title:
            self.title = "Solved" if self._went_well else "Not solved"
        elif replay.results[0].ending == events.TIME_UP and not setup.mode.is_versus:
            self.title = "Time up"
        elif not setup.mode.is_versus:
            self.title = "Complete" if self._went_well else "Game over"
        else:
            self.title = "A draw" if winner is None else f"{setup.players[winner].name} wins"

    def open(self, stored_id: int | None) -> None:
        """Show the results, asking first for a name if the stored game is a high score."""
        app, setup = self.app, self._replay.setup
        app.push(self)
        best = [game.id for game in best_games(app.database, self._contest)]
        if stored_id is None or stored_id not in best:
            return
        self._stored_id = stored_id
        self._place = best.index(stored_id) + 1
        prompt = f"{self._why()} {self._headline()} takes place {self._place}."
        name, rename = setup.players[0].name, partial(self._rename, stored_id)
        app.speaker.play("menu.record")
        app.push(NameEntry(app, "High score", prompt, "Name", rename, name, over=self._game))

    def items(self) -> list[Item]:
        app, setup = self.app, self._replay.setup
        scores = action(
            "High scores",
            lambda: app.push(ScoresMenu(app, self._contest, self._stored_id)),
        )
        unranked = self._series.has_known_pieces and setup.mode.ranking is not Ranking.NONE
        return [
            text(self._why()),
            *([text("Not ranked: the seed was chosen.", True)] if unranked else []),
            *([text(f"Place {self._place} in the high scores.", True)] if self._place else []),
            text(),
            *self._table(),
            text(),
            *self._ways_on(),
            *(self._splits.items(app) if self._splits else []),
            action("Watch the replay", lambda: app.push(ReplayViewer(app, self._replay))),
            *([scores] if setup.mode.ranking is not Ranking.NONE else []),
            action("All puzzles" if self._series.puzzles else "Menu", self.back),
        ]

    def tick(self) -> None:
        super().tick()
        self._scene.tick()

    def back(self) -> None:
        self.app.leave(self._game)

    def _ways_on(self) -> list[Item]:
        again, puzzle = action("Play again", self._again), self._series.next_puzzle
        if puzzle is None:
            return [again]
        onward = action("Next puzzle", partial(self._go_on_to, puzzle), puzzle.title)
        return [onward, again] if self._went_well else [again, onward]

    def _go_on_to(self, puzzle: Mode) -> None:
        self._series.mode = puzzle
        self._again()

    def _why(self) -> str:
        replay = self._replay
        if self._forfeit:
            return self._forfeit
        winner = winner_of(replay)
        if winner is None or replay.results[winner].ending == events.TIME_UP:
            return figures.ENDINGS[replay.results[0].ending]
        if replay.results[winner].ending == events.GOAL:
            return f"{replay.setup.players[winner].name} reached the goal first."
        return " ".join(
            f"{player.name} lost. {figures.ENDINGS[result.ending]}"
            for player, result in zip(replay.setup.players, replay.results, strict=True)
            if result.ending in events.LOSSES
        )

    def _headline(self) -> str:
        result, ranking = self._replay.results[0], self._replay.setup.mode.ranking
        if ranking in (Ranking.TIME, Ranking.SURVIVAL):
            return f"Your time of {figures.stopwatch(result.frames)}"
        if ranking is Ranking.COMBO:
            return f"Your combo of {result.count}"
        if ranking is not Ranking.SCORE:
            return f"Your count of {ranking}, {result.count},"
        return f"Your score of {result.score}" + (
            f", grade {result.grade}," if result.grade else ""
        )

    def _table(self) -> list[Item]:
        setup, match = self._replay.setup, self._scene.match
        rows = []
        for name in figures.final_names(setup):
            each = [figures.figure(name, match, seat) for seat in range(len(match.games))]
            rows.append(fact(each[0][0], *(value for _, value in each)))
        if finesse := self._scene.match.finesse:
            rows += [fact(*figure) for figure in figures.finesse_figures(finesse)]
        if not setup.mode.is_versus:
            return rows
        names = heading("", *(player.name for player in setup.players))
        return [names, fact("Rounds", *map(str, self._series.wins), marked=True), *rows]

    def _rename(self, stored_id: int, name: str) -> None:
        self.app.database.remember("name", name)
        try:
            Games(self.app.database).rename(stored_id, name)
        except StoreError as error:
            self.app.report(str(error))
