"""A level played as part of a pack: its story, its score and the way on."""

from functools import partial

from tilecade.chips.engine.codes import WON
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.routes.turns import UNIT_TICKS
from tilecade.chips.runs.clock import seconds_left, time_left
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App, Screen
from tilecade.play.chips.attempt import Attempt
from tilecade.play.chips.autosave import Autosave
from tilecade.play.chips.level import LevelScreen, new_timeline
from tilecade.play.chips.menus.story import tell
from tilecade.play.chips.playthrough import Playthrough, time_taken
from tilecade.play.chips.replay import ReplayViewer
from tilecade.play.chips.routing.entry import open_room
from tilecade.play.widgets.menu import Item, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.store.database.progress import Standing
from tilecade.store.files import StoreError
from tilecade.store.level_files import SavedTry, tries_of
from tilecade.store.packs.scores import points
from tilecade.text import plain


def open_level(playthrough: Playthrough, index: int, with_story: bool = True) -> None:
    app, level = playthrough.app, playthrough.pack.levels[index]
    playthrough.progress.reach(level)
    playthrough.remember_ruleset()
    try:
        app.push(
            screen := PackLevel(playthrough, index, new_timeline(app, level, playthrough.ruleset))
        )
    except UnplayableError as error:
        app.notify(f"Level {level.number} cannot be played: {error}")
        return
    if with_story and not screen.attempt.is_resumed and playthrough.standing(index).ticks is None:
        tell(app, plain(level.title), playthrough.pack.story.chapter(level.number).prologue)


def watch(playthrough: Playthrough, index: int, solution: Solution) -> None:
    """Show a run, which the player may take over."""
    app = playthrough.app

    def take_over(timeline: Timeline) -> None:
        app.push(PackLevel(Playthrough(app, playthrough.pack, solution.ruleset), index, timeline))

    route = partial(route_level, Playthrough(app, playthrough.pack, solution.ruleset), index)
    app.push(ReplayViewer(app, playthrough.pack.levels[index], solution, take_over, route))


def route_level(playthrough: Playthrough, index: int, run: Solution, tick: int) -> None:
    """Open the route room. A win that is made there is kept if it is the player's best."""
    app, level = playthrough.app, playthrough.pack.levels[index]

    def keep(win: Solution) -> None:
        best, unit = playthrough.standing(index).ticks, UNIT_TICKS[win.ruleset]
        if best is None or win.ticks // unit < best // unit:
            try:
                playthrough.progress.record_win(level, win, assisted=True)
            except StoreError as error:
                app.report(str(error))
                return
            playthrough.refresh()
            app.notify(f"{playthrough.time_of(level, win.ticks)} is kept as your best.")

    open_room(app, level, keep, playthrough.known_run(index), run, tick)


def _resumed(app: App, level: Level, ruleset: Ruleset, saved: SavedTry) -> Attempt:
    seed, step, force = saved.start
    run = Solution(
        level_number=level.number,
        password=level.password,
        ruleset=ruleset,
        ticks=saved.tick,
        moves=saved.moves,
        seed=seed,
        step=step,
        force_direction=force,
    )
    (timeline := Timeline.of(level, run)).seek(saved.tick)
    attempt = Attempt(app, timeline, saved.assisted)
    attempt.is_resumed = True
    return attempt


class PackLevel(LevelScreen):
    def __init__(self, playthrough: Playthrough, index: int, timeline: Timeline) -> None:
        level = timeline.level
        author = plain(level.author or playthrough.pack.story.chapter(level.number).author)
        credit = [f"by {author}"] if author else []
        if playthrough.pack.use_passwords:
            credit.append(f"Password: {plain(level.password)}")
        super().__init__(playthrough.app, timeline, credit)
        self.playthrough = playthrough
        self.index = index
        self._best_before = playthrough.standing(index)
        self._pause_beneath_editor: Screen | None = None
        self._known_run: Solution | None = None  # for the pause menu
        self._autosave = Autosave(self.app, tries_of(level, timeline.ruleset), self._unfinished)
        if saved := self._autosave.found:
            earlier = _resumed(self.app, level, timeline.ruleset, saved)
            if timeline.engine.tick or earlier.timeline.engine.outcome:
                self._before_restart = earlier
            else:
                self.attempt = earlier

    def known_run(self) -> Solution | None:
        return self.playthrough.known_run(self.index)

    def route(self, timeline: Timeline) -> None:
        route_level(self.playthrough, self.index, timeline.solution(), timeline.engine.tick)

    def tick(self) -> None:
        super().tick()
        self._autosave.tick()

    def close(self) -> None:
        super().close()
        self._autosave.save_now()

    def _unfinished(self) -> SavedTry | None:
        timeline = self.attempt.timeline
        if not timeline.engine.tick or timeline.engine.outcome == WON:
            return None
        run = timeline.solution()
        start = run.seed, run.step, run.force_direction
        return SavedTry(start, run.moves, timeline.engine.tick, self.attempt.assisted)

    def won(self) -> None:
        playthrough, timeline = self.playthrough, self.attempt.timeline
        self._best_before = playthrough.standing(self.index)
        try:
            playthrough.progress.record_win(
                timeline.level, timeline.solution(), self.attempt.assisted
            )
        except StoreError as error:
            self.app.report(str(error))
        self._autosave.save_now()
        playthrough.refresh()

    def celebrated(self) -> None:
        level = self.attempt.timeline.level
        self.app.push(_Won(self, self._best_before))
        if self._best_before.ticks is None:
            tell(
                self.app,
                plain(level.title),
                self.playthrough.pack.story.chapter(level.number).epilogue,
            )

    def pause_items(self) -> list[Item]:
        following = self.playthrough.after(self.index)
        items = []
        if run := self._known_run:
            items.append(action("Watch a win", partial(watch, self.playthrough, self.index, run)))
        if following is not None:
            items.append(action("Skip the level", partial(self.go_to, following)))
        if self.app.platform.has_editor:
            items.append(action("Edit the level", self._edit))
        return [*items, *super().pause_items()]

    def cover(self) -> None:
        super().cover()
        self._known_run = self.playthrough.known_run(self.index)

    def _edit(self) -> None:
        from tilecade.play.editor.screen import open_editor  # slow, and seldom wanted

        self._pause_beneath_editor = self.app.screen
        open_editor(self.app, self.playthrough.pack, self.index, self.playthrough.ruleset)

    def tick_beneath(self) -> None:
        self._autosave.tick()
        if self.app.screen is self._pause_beneath_editor:
            self._pause_beneath_editor = None
            self._reload_edits()

    def _reload_edits(self) -> None:
        """The attempt goes on only if its level is as it was."""
        try:
            self.playthrough.reload()
        except FormatError as error:
            self.app.notify(str(error))
            return
        levels = self.playthrough.pack.levels
        if levels[self.index : self.index + 1] != (self.attempt.timeline.level,):
            self.app.leave(self)
            open_level(self.playthrough, min(self.index, len(levels) - 1), with_story=False)

    def go_to(self, index: int) -> None:
        self.app.leave(self)
        open_level(self.playthrough, index)


class _Won(OutcomeMenu):
    title = "Level complete"
    prompt_keys = ("enter", "kpenter")

    def __init__(self, game: PackLevel, best_before: Standing) -> None:
        super().__init__(game)
        self._game = game
        self._solution = game.attempt.solution()
        self._best = best_before
        self._runs = self._results()

    def items(self) -> list[Item]:
        game, playthrough = self._game, self._game.playthrough
        following = playthrough.after(game.index)
        return [
            text(self._verdict(), marked=True),
            text(),
            *self._table(),
            text(),
            action("Next level", partial(game.go_to, following))
            if following is not None
            else action(
                "Finish", self.back, f"That was the last level of {plain(playthrough.pack.name)}."
            ),
            action("Play again", self._again),
            action("Watch the replay", lambda: watch(playthrough, game.index, self._solution)),
            action("Levels", self.back),
        ]

    def tick(self) -> None:
        super().tick()
        self._game.attempt.pass_frame()

    def back(self) -> None:
        self.app.leave(self._game)

    def _again(self) -> None:
        self.app.pop()
        self._game.restart()

    def _verdict(self) -> str:
        best, ticks = self._best.ticks, self._solution.ticks
        if best is None:
            verdict = "Your first win here."
        elif ticks == best:
            verdict = "Level with your best."
        else:
            margin = time_taken(abs(ticks - best))
            verdict = (
                f"A new best, by {margin} s!" if ticks < best else f"{margin} s off your best."
            )
        marked = dict.fromkeys(
            each for each in (self._solution.origin, self._best.origin) if each.mark
        )
        legend = ", ".join(f"{each.mark} {each.label}" for each in marked)
        return f"{verdict} ({legend})" if legend else verdict

    def _results(self) -> dict[str, tuple[int, int | None]]:
        """Return the ticks and the seconds left of this win and the best, by their headings."""
        timeline, best, now = self._game.attempt.timeline, self._best, self._solution
        kept = {}
        if best.ticks is not None:
            kept[f"Best {best.origin.mark}".strip()] = best.ticks
        if best.origin.mark and best.unaided_ticks is not None:
            kept["Unaided"] = best.unaided_ticks
        left = seconds_left(timeline.engine.time_limit, now.ticks)
        return {f"Now {now.origin.mark}".strip(): (now.ticks, left)} | {
            name: (ticks, self._game.playthrough.seconds_left(timeline.level, ticks))
            for name, ticks in kept.items()
        }

    def _table(self) -> list[Item]:
        level = self._game.attempt.timeline.level
        times, lefts = zip(*self._runs.values(), strict=True)
        return [
            heading("", *self._runs),
            fact("Time taken", *map(time_taken, times)),
            fact("Seconds left", *map(partial(time_left, self._solution.ruleset), lefts, times)),
            fact("Score", *(str(points(level, left)) for left in lefts), marked=True),
        ]
