"""The page that plots a table's results over time."""

import time
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from tilecade.blocks.rules.mode import Ranking
from tilecade.play.app import App
from tilecade.play.blocks.figures import stopwatch
from tilecade.play.blocks.score_tables import Contest
from tilecade.play.widgets.menu import Item, Menu, action, fact, text
from tilecade.store.database.games import Games, Measure
from tilecade.ui.views.plot import MOST_POINTS, Plot
from tilecade.ui.views.screen import Row, RowKind

_MEASURES = {
    Ranking.SCORE: Measure.SCORE,
    Ranking.WINS: Measure.SCORE,
    Ranking.TIME: Measure.FRAMES,
    Ranking.SURVIVAL: Measure.FRAMES,
}
_RECENT = 10


def plot_of(
    history: Sequence[tuple[int, int]], best: Callable[[int, int], int], show: Callable[[int], str]
) -> Plot:
    """`history` has each game's date and result. Where they are many, a point is a mean."""
    values = [value for _, value in history]
    bests = list(accumulate(values, best))
    count = min(len(values), MOST_POINTS)
    spans = list(pairwise(len(values) * index // count for index in range(count + 1)))
    points = [(fmean(values[start:end]), bests[end - 1]) for start, end in spans]
    low, high = min(map(min, points)), max(map(max, points))

    def height(value: float) -> float:
        return (value - low) / (high - low) if high > low else 0.5

    first, last = (time.strftime("%Y-%m-%d", time.localtime(history[i][0])) for i in (0, -1))
    heights = tuple((height(result), height(record)) for result, record in points)
    return Plot(heights, show(round(high)), show(round(low)), first, last)


class ProgressMenu(Menu):
    title = "Progress"

    def __init__(self, app: App, contest: Contest) -> None:
        super().__init__(app)
        measure = _MEASURES.get(contest.ranking, Measure.COUNT)
        history = Games(app.database).history(*contest.digests, measure)
        what = "the winner's score" if contest.ranking is Ranking.WINS else contest.ranking
        self._items = [text(f"{contest.rules} {contest.mode}: {what}")]
        self._help = ""
        if not history:
            self._items.append(text("Nobody has a score here yet."))
            return
        best: Callable[[int, int], int] = min if contest.ranking is Ranking.TIME else max
        show: Callable[[int], str] = stopwatch if measure is Measure.FRAMES else str
        values = [value for _, value in history]
        recent = values[-_RECENT:]
        dots = "the mean of several games" if len(values) > MOST_POINTS else "a game"
        self._help = f"A dot is {dots}. The line is the best so far."
        self._items += [
            Item(Row(RowKind.PLOT, ("",), plot=plot_of(history, best, show))),
            fact("Games", str(len(values))),
            fact("Best", show([*accumulate(values, best)][-1])),
            fact(f"Mean of the last {len(recent)}", show(round(fmean(recent)))),
        ]

    def items(self) -> list[Item]:
        return [*self._items, text(), action("Back", self.back, self._help)]
