"""Going through a pack: which levels are open, and how the player has done."""

from dataclasses import dataclass, replace

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.clock import time_left
from tilecade.play.app import App
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.store.packs.library import ruleset_key
from tilecade.store.packs.scores import scores_of, total
from tilecade.store.settings import options


def time_taken(ticks: int) -> str:
    return f"{ticks / TICKS_A_SECOND:.2f}"


@dataclass
class Playthrough:
    app: App
    pack: Pack
    ruleset: Ruleset

    def __post_init__(self) -> None:
        self.progress = Progress(self.app.database)
        self.refresh()

    @classmethod
    def resumed(cls, app: App, pack: Pack) -> "Playthrough":
        """Use the ruleset with which the pack was last played."""
        last = app.database.recall(ruleset_key(pack.name), "")
        return cls(app, pack, next((each for each in Ruleset if each.value == last), pack.ruleset))

    def remember_ruleset(self) -> None:
        self.app.database.remember(ruleset_key(self.pack.name), self.ruleset.value)

    def reload(self) -> None:
        """Read the pack's file again. May raise FormatError."""
        if self.pack.path:
            self.pack = replace(open_pack(self.pack.path), name=self.pack.name)
            self.refresh()

    def refresh(self) -> None:
        levels = self.pack.levels
        if self.pack.definitions:  # it may have gained them since its rules were chosen
            self.ruleset = Ruleset.LYNX
        self.standings = {ruleset: self.progress.standings(levels, ruleset) for ruleset in Ruleset}
        self.scores = {
            ruleset: scores_of(self.progress, self.pack, ruleset, standings)
            for ruleset, standings in self.standings.items()
        }

    def standing(self, index: int) -> Standing:
        return self.standings[self.ruleset][index]

    def wins(self, ruleset: Ruleset) -> int:
        return sum(standing.ticks is not None for standing in self.standings[ruleset])

    def total_score(self) -> int:
        return total(self.scores[self.ruleset])

    def seconds_left(self, level: Level, ticks: int) -> int | None:
        return self.progress.seconds_left(level, self.ruleset, ticks)

    def time_of(self, level: Level, ticks: int) -> str:
        """Of a kept win."""
        return time_left(self.ruleset, self.seconds_left(level, ticks), ticks)

    def known_run(self, index: int) -> Solution | None:
        """Return the player's best, or else the pack's own."""
        level = self.pack.levels[index]
        shipped = (
            solution
            for solution in with_kept_runs(self.pack).solutions
            if (solution.level_number, solution.ruleset) == (level.number, self.ruleset)
        )
        return self.progress.best_solution(level, self.ruleset) or next(shipped, None)

    def is_open(self, index: int) -> bool:
        """A level opens when it or the one before is won, or by its password, or by skipping."""
        if not (index and self.pack.use_passwords) or self.app.settings.get(options.OPEN_ALL):
            return True
        near = [each[at] for each in self.standings.values() for at in (index - 1, index)]
        follows_win = any(standing.ticks is not None for standing in near)
        return self.standing(index).reached or follows_win

    def next_to_play(self) -> int:
        """Return the first open, unwon level after the furthest one that is won."""
        standings = self.standings[self.ruleset]
        furthest = max((i for i, each in enumerate(standings) if each.ticks is not None), default=0)
        order = [*range(furthest, len(standings)), *range(furthest)]
        return next((i for i in order if standings[i].ticks is None and self.is_open(i)), 0)

    def after(self, index: int) -> int | None:
        """Bonus levels do not follow the one that ends the game."""
        levels = self.pack.levels
        ends = index + 1 == len(levels) or levels[index].number == self.pack.last_level
        return None if ends else index + 1
