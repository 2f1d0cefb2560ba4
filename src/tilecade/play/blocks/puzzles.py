"""Choosing one of a mode's puzzles."""

from dataclasses import replace
from functools import partial

from tilecade.blocks.rules.mode import Mode
from tilecade.play.app import App, Screen
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import Series, is_solved
from tilecade.play.widgets.menu import Item, Menu, heading, marked, record, text
from tilecade.text import capitalised, sentence


def first_screen(app: App, series: Series) -> Screen:
    """Return the game, or the list to choose it from."""
    return PuzzlesMenu(app, series) if series.mode.puzzles else GameScreen(app, series)


class PuzzlesMenu(Menu):
    def __init__(self, app: App, series: Series) -> None:
        super().__init__(app)
        self.title = capitalised(series.mode.name)
        self._puzzles = series.mode.puzzles
        self._series = replace(series, puzzles=self._puzzles)
        self.uncover()

    def uncover(self) -> None:
        """Point to the first unsolved one, from the one last played."""
        self._solved = [is_solved(self.app, puzzle) for puzzle in self._puzzles]
        last, count = self._series.mode, len(self._puzzles)
        start = self._puzzles.index(last) if last in self._puzzles else 0
        onward = [(start + step) % count for step in range(count)]
        self._cursor = next((each for each in onward if not self._solved[each]), start)

    def items(self) -> list[Item]:
        rows = [
            marked(self._item(number, puzzle, solved), solved)
            for number, (puzzle, solved) in enumerate(
                zip(self._puzzles, self._solved, strict=True), 1
            )
        ]
        progress = text(f"{sum(self._solved)} of {len(rows)} solved.")
        return [progress, text(), heading("#", "Puzzle", "Pieces", "Solved"), *rows]

    def _item(self, number: int, puzzle: Mode, solved: bool) -> Item:
        pieces = puzzle.pieces or (puzzle.only_queue and len(puzzle.queue + puzzle.hold)) or "any"
        cells = (str(number), puzzle.title, str(pieces), "yes" if solved else "")
        return record(cells, partial(self._play, puzzle), sentence(puzzle.about))

    def _play(self, puzzle: Mode) -> None:
        self._series.mode = puzzle
        self.app.push(GameScreen(self.app, self._series))
