"""Bringing in runs: from files, and from an installed Tile World."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import SolutionSet
from tilecade.play.app import App
from tilecade.play.widgets.menu import Item, Menu, action, fact, heading, text
from tilecade.play.widgets.task import Task
from tilecade.store.database.progress import Progress
from tilecade.store.files import StoreError
from tilecade.store.packs import exchange, library, run_files, tile_world
from tilecade.text import plain, shortened

_OFFERED = "chips.tile_world_offered"
_MOST_FILES_LISTED = 8


def import_files(app: App, pack: Pack, path: Path, then: Callable[[], object]) -> None:
    """`path` is a TWS, a route, or a folder of them."""

    def read() -> tuple[list[tuple[Pack, SolutionSet]], list[str]]:
        sets, faults = [], []
        for file in run_files.run_files_in(path):
            try:
                sets.append((pack, run_files.read_runs(file, pack)))
            except FormatError as error:
                faults.append(str(error))
        return sets, faults

    def replay(found: tuple[list[tuple[Pack, SolutionSet]], list[str]]) -> None:
        for fault in found[1][:3]:
            app.notify(fault)
        if found[0]:
            _import(app, found[0], then)

    app.push(Task(app, "Importing", app.platform.long_work.run(read), replay, (FormatError,)))


def _import(app: App, sets: Sequence[tuple[Pack, SolutionSet]], then: Callable[[], object]) -> None:
    def keep(wins: list[exchange.Wins]) -> None:
        progress = Progress(app.database)
        kept = [
            exchange.keep_wins(progress, *each, won) for each, won in zip(sets, wins, strict=True)
        ]
        app.notify(exchange.Imported.sum_of(kept).summary)
        then()

    job = app.platform.long_work.compute(partial(exchange.wins_in_each, sets))
    app.push(Task(app, "Importing", job, keep, (FormatError, StoreError)))


def is_offer_due(app: App) -> bool:
    return not app.database.recall(_OFFERED, "") and bool(tile_world.solution_files())


class TileWorldOffer(Menu):
    title = "From Tile World"

    def __init__(self, app: App, then: Callable[[], object]) -> None:
        super().__init__(app)
        self.saved = tile_world.saved_solutions(library.opened_packs())
        self._then = then

    def items(self) -> list[Item]:
        rows = [
            fact(
                shortened(plain(each.path.name), 24),
                str(len(each.runs.solutions)),
                shortened(plain(each.pack.name), 16) if each.pack else "(add it first)",
            )
            for each in self.saved[:_MOST_FILES_LISTED]
        ]
        more = [text(f"and {len(self.saved) - len(rows)} more")] * (len(self.saved) > len(rows))
        about = "Each run is played first. Tile World's files are not changed."
        return [
            heading("Saved solutions", "Runs", "Pack"),
            *rows,
            *more,
            text(),
            action("Import them all", self.leaving(self._import), about),
            action("Not now", self.back, "The list of packs keeps the offer."),
        ]

    def close(self) -> None:
        if self.app.running:
            self.app.database.remember(_OFFERED, "yes")

    def _import(self) -> None:
        _import(self.app, [(each.pack, each.runs) for each in self.saved if each.pack], self._then)
