"""How a game ended and why, and the name for a high score."""

from collections.abc import Callable
from functools import partial

from tilecade.blocks.engine import events
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.rules.mode import Ranking
from tilecade.play.app import Screen
from tilecade.play.blocks import figures
from tilecade.play.blocks.replays import ReplayViewer
from tilecade.play.blocks.scene import Scene
from tilecade.play.blocks.scores import ScoresMenu, best_games
from tilecade.play.blocks.series import Series, winner_of
from tilecade.play.widgets.menu import Item, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.play.widgets.text_entry import NameEntry
from tilecade.store.database.games import Games
from tilecade.store.files import StoreError

_TITLES = {events.GOAL: "Complete", events.TIME_UP: "Time up"}


class Results(OutcomeMenu):
    def __init__(
        self,
        game: Screen,
        scene: Scene,
        replay: Replay,
        series: Series,
        again: Callable[[], None],
        forfeit: str,
    ) -> None:
        super().__init__(game)
        self._game = game
        self._scene = scene
        self._replay = replay
        self._series = series
        self._again = again
        self._forfeit = forfeit
        self._stored_id: int | None = None
        self._place: int | None = None
        setup, winner = replay.setup, winner_of(replay)
        if not setup.mode.is_versus:
            self.title = _TITLES.get(replay.results[0].ending, "Game over")
        else:
            self.title = "A draw" if winner is None else f"{setup.players[winner].name} wins"

    def open(self, stored_id: int | None) -> None:
        """Show the results, asking first for a name if the stored game is a high score."""
        app, setup = self.app, self._replay.setup
        app.push(self)
        best = [game.id for game in best_games(app.database, setup.rules, setup.mode)]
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
            lambda: app.push(ScoresMenu(app, setup.rules, setup.mode, self._stored_id)),
        )
        unranked = self._series.has_known_pieces and setup.mode.ranking is not Ranking.NONE
        return [
            text(self._why()),
            *([text("Not ranked: the seed was chosen.", True)] if unranked else []),
            *([text(f"Place {self._place} in the high scores.", True)] if self._place else []),
            text(),
            *self._table(),
            text(),
            action("Play again", self._again),
            action("Watch the replay", lambda: app.push(ReplayViewer(app, self._replay))),
            *([scores] if setup.mode.ranking is not Ranking.NONE else []),
            action("Menu", self.back),
        ]

    def tick(self) -> None:
        super().tick()
        self._scene.tick()

    def back(self) -> None:
        self.app.leave(self._game)

    def _why(self) -> str:
        replay = self._replay
        if self._forfeit:
            return self._forfeit
        if not replay.setup.mode.is_versus or winner_of(replay) is None:
            return figures.ENDINGS[replay.results[0].ending]
        return " ".join(
            f"{player.name} lost. {figures.ENDINGS[result.ending]}"
            for player, result in zip(replay.setup.players, replay.results, strict=True)
            if result.ending in events.LOSSES
        )

    def _headline(self) -> str:
        result = self._replay.results[0]
        if self._replay.setup.mode.ranking is Ranking.TIME:
            return f"Your time of {figures.stopwatch(result.frames)}"
        return f"Your score of {result.score}"

    def _table(self) -> list[Item]:
        setup, games = self._replay.setup, self._scene.match.games
        rows = [
            fact(label, *(figures.figure(label, game, setup.mode) for game in games))
            for label in figures.final_labels(setup)
        ]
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
