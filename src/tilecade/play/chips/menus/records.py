"""A pack's table of times and scores."""

from tilecade.chips.model.solution import Origin
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.widgets.menu import Item, Menu, fact, heading, record
from tilecade.store.packs.scores import total
from tilecade.text import shortened

TITLE_COLUMNS = 22
_MARKS = ", ".join(f"{origin.mark} {origin.label}" for origin in Origin if origin.mark)
ABOUT_TIMES = f"Seconds left, [untimed]; {_MARKS}."


class Records(Menu):
    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__(playthrough.app)
        self.title = f"Times under {playthrough.ruleset.label}"
        levels, scores = playthrough.pack.levels, playthrough.scores[playthrough.ruleset]
        won = f"Total: {playthrough.wins(playthrough.ruleset)} of {len(levels)} won"
        self._items = [
            heading("#", "Level", "Time", "Score"),
            fact("", won, "", str(total(scores)), marked=True),
        ]
        for level, score in zip(levels, scores, strict=True):
            result = (score.marked_time, str(score.points)) if score else ("", "")
            cells = (str(level.number), shortened(level.title, TITLE_COLUMNS), *result)
            self._items.append(record(cells, self.back, ABOUT_TIMES))

    def items(self) -> list[Item]:
        return self._items
