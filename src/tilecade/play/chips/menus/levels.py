"""A pack's levels, with the best times, and a file of runs to watch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.clock import seconds_left, time_left
from tilecade.paths import data_dir
from tilecade.play.chips.menus.importing import import_files
from tilecade.play.chips.menus.managing import Removal, ask_name
from tilecade.play.chips.menus.records import ABOUT_TIMES, TITLE_COLUMNS, Records
from tilecade.play.chips.menus.story import tell
from tilecade.play.chips.pack_level import open_level, watch
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, heading, record, text
from tilecade.play.widgets.text_entry import TextEntry, typed_path
from tilecade.store.files import StoreError
from tilecade.store.packs import exchange, library, run_files
from tilecade.text import plain, shortened
from tilecade.ui.animation import preview
from tilecade.ui.events import Dropped, Event, Key
from tilecade.ui.views.screen import KeyHint, Page

_WATCH_KEYS = ("v", "pad_y")


def _cells(level: Level) -> tuple[str, str]:
    return str(level.number), shortened(level.title, TITLE_COLUMNS)


class LevelsMenu(Menu):
    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__(playthrough.app)
        self.title = plain(playthrough.pack.name)
        self._playthrough = playthrough
        self._build()
        for warning in playthrough.pack.warnings[:3]:
            self.app.notify(warning)

    def items(self) -> list[Item]:
        return self._items

    def page(self) -> Page:
        page, index = super().page(), self.selected_level()
        shown = self._playthrough.pack.levels[self._next if index is None else index]
        is_open = index is None or self._playthrough.is_open(index)
        return replace(page, aside=preview(shown if is_open else Level()))

    def hints(self) -> tuple[KeyHint, ...]:
        if self.selected_level() is None:
            return super().hints()
        return (KeyHint("Enter", "play"), KeyHint("V", "watch"), KeyHint("Esc", "back"))

    def handle(self, event: Event) -> None:
        index = self.selected_level()
        if (
            isinstance(event, Key)
            and event.down
            and event.name in _WATCH_KEYS
            and index is not None
        ):
            self._watch(index)
        else:
            super().handle(event)

    def takes_file(self, dropped: Dropped) -> bool:
        if is_solutions := dropped.path.lower().endswith(run_files.SUFFIXES):
            self._import(dropped.path)
        return is_solutions

    def uncover(self) -> None:
        self._playthrough.refresh()
        self._build()

    def selected_level(self) -> int | None:
        index = (super().page().selected or 0) - (
            len(self._items) - len(self._playthrough.pack.levels)
        )
        return index if index >= 0 else None

    def _build(self) -> None:
        playthrough = self._playthrough
        self._next = playthrough.next_to_play()
        level, count = playthrough.pack.levels[self._next], len(playthrough.pack.levels)
        wins = playthrough.wins(playthrough.ruleset)
        summary = f"{wins} of {count} won, for {playthrough.total_score()} points."
        about_rules = "MS moves a square at a time. Lynx flows, and has diagonals."
        self._items = [
            action(
                "Play",
                partial(open_level, playthrough, self._next),
                summary,
                f"level {level.number}",
            ),
            choice("Rules", playthrough.ruleset.label, self._next_ruleset, about_rules),
            action(
                "More",
                lambda: self.app.push(_More(self, playthrough)),
                "Times and scores, password, credits, files of runs.",
            ),
            heading("#", "Level", *(ruleset.label for ruleset in Ruleset)),
            *map(self._level_item, range(count)),
        ]

    def _level_item(self, index: int) -> Item:
        playthrough = self._playthrough
        number, title = _cells(playthrough.pack.levels[index])
        scores = (playthrough.scores[ruleset][index] for ruleset in Ruleset)
        times = [score.marked_time if score else "" for score in scores]
        if not playthrough.is_open(index):
            help = "Win or skip the level before, or enter the password."
            return record((number, "(locked)", *times), self.ask_password, help)
        help = ABOUT_TIMES if any(times) else ""
        best = playthrough.standing(index)
        if best.origin.mark and best.unaided_ticks is not None:
            level = playthrough.pack.levels[index]
            help += f" Unaided: {playthrough.time_of(level, best.unaided_ticks)}."
        return record((number, title, *times), partial(open_level, playthrough, index), help)

    def _next_ruleset(self, direction: int) -> None:
        if self._playthrough.pack.definitions:
            self.app.notify("This pack has things of its own, so it plays only under Lynx.")
            return
        self._playthrough.ruleset = cycled(list(Ruleset), self._playthrough.ruleset, direction)
        self._build()

    def _watch(self, index: int) -> None:
        playthrough = self._playthrough
        if solution := playthrough.known_run(index):
            _watch_safely(playthrough, index, solution)
        else:
            self.app.notify(f"There is no {playthrough.ruleset.label} run of this level yet.")

    def ask_password(self) -> None:
        def done(password: str) -> None:
            passwords = [level.password.upper() for level in self._playthrough.pack.levels]
            if password.upper() in passwords:
                open_level(self._playthrough, passwords.index(password.upper()))
            elif password:
                self.app.notify(f"No level has the password {password.upper()}.")

        self.app.push(TextEntry(self.app, "Password", "Go to a level.", "Password", done))

    def ask_import(self) -> None:
        if desk := self.app.platform.file_desk:
            desk.ask_for(",".join(run_files.SUFFIXES))
            return
        prompt = "Type where the TWS, route or folder is, or drop it on the list of levels."
        self.app.push(TextEntry(self.app, "Import", prompt, "File", self._import))

    def _import(self, typed: str) -> None:
        if typed:
            import_files(self.app, self._playthrough.pack, typed_path(typed), self.uncover)


class _More(Menu):
    def __init__(self, levels: LevelsMenu, playthrough: Playthrough) -> None:
        super().__init__(playthrough.app)
        self.title = levels.title
        self._levels = levels
        self._playthrough = playthrough
        added = (each for each in library.known_packs() if each.is_added)
        self._entry = next((each for each in added if each.path == playthrough.pack.path), None)

    def items(self) -> list[Item]:
        app, rules = self.app, self._playthrough.ruleset.label
        items = [
            action("Enter a password", self.leaving(self._levels.ask_password)),
            action("Credits", self._credits),
            action("Times and scores", lambda: app.push(Records(self._playthrough))),
            text(),
            action(
                "Import runs",
                self.leaving(self._levels.ask_import),
                "From a TWS, or SuperCC's routes.",
            ),
            action("Export runs", self._export, f"Your best {rules} runs, as a TWS file."),
        ]
        if entry := self._entry:
            items += [
                text(),
                action("Rename the pack", partial(ask_name, app, entry, self._levels)),
                action("Remove the pack", lambda: app.push(Removal(app, entry, self._levels))),
            ]
        return items

    def _credits(self) -> None:
        pack, story = self._playthrough.pack, self._playthrough.pack.story
        authors = (level.author or story.chapter(level.number).author for level in pack.levels)
        names = ", ".join(dict.fromkeys(filter(None, [story.author, *authors])))
        designers = f"Levels by {names}." if names else "The pack does not say who made it."
        paragraphs = [story.description, designers, story.copyright]
        tell(self.app, "Credits", [[paragraph for paragraph in paragraphs if paragraph]])

    def _export(self) -> None:
        playthrough = self._playthrough
        runs = exchange.export_runs(playthrough.progress, playthrough.pack, playthrough.ruleset)
        name = Path(f"{playthrough.pack.name}-{playthrough.ruleset.value}.tws").name
        if (desk := self.app.platform.file_desk) and runs.solutions:
            desk.hand_over(name, encode_tws(runs))
            for message in (f"Your best runs are downloaded as {name}", *runs.warnings):
                self.app.notify(message)
            return
        path = data_dir() / "solutions" / name
        try:
            _, notes = exchange.save_runs(path, playthrough.pack, runs)
        except (FormatError, StoreError) as error:
            self.app.report(str(error))
        else:
            saved = f"Your best runs are in {path}" if runs.solutions else "Win a level first."
            for message in (saved, *notes, *runs.warnings):
                self.app.notify(message)


def _watch_safely(playthrough: Playthrough, index: int, solution: Solution) -> None:
    try:
        watch(playthrough, index, solution)
    except UnplayableError as error:
        playthrough.app.notify(f"The level cannot be played: {error}")


def _claimed_time(level: Level, run: Solution) -> str:
    left = seconds_left(level.time_limit, run.ticks)
    return time_left(run.ruleset, left, run.ticks) + run.origin.mark


class RunsMenu(Menu):
    """The runs in a TWS file."""

    def __init__(self, playthrough: Playthrough, runs: Sequence[tuple[Level, Solution]]) -> None:
        super().__init__(playthrough.app)
        self.title = plain(playthrough.pack.name)
        self._levels = [level for level, _ in runs]
        indices = {level: index for index, level in enumerate(playthrough.pack.levels)}
        self._items = [
            heading("#", "Level", "Time"),
            *(
                record(
                    (*_cells(level), _claimed_time(level, solution)),
                    partial(_watch_safely, playthrough, indices[level], solution),
                    ABOUT_TIMES,
                )
                for level, solution in runs
            ),
        ]

    def items(self) -> list[Item]:
        return self._items

    def page(self) -> Page:
        page = super().page()
        return replace(page, aside=preview(self._levels[(page.selected or 1) - 1]))
