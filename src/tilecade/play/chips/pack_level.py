"""A level played as part of a pack: its story, its score and the way on."""

from functools import partial

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.clock import seconds_left
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import Screen
from tilecade.play.chips.level import LevelScreen, new_timeline
from tilecade.play.chips.menus.story import tell
from tilecade.play.chips.playthrough import Playthrough, score, time_taken
from tilecade.play.chips.replay import ReplayViewer
from tilecade.play.widgets.menu import Item, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.store.database.progress import Standing
from tilecade.store.files import StoreError
from tilecade.text import plain


def open_level(playthrough: Playthrough, index: int, with_story: bool = True) -> None:
    app, level = playthrough.app, playthrough.pack.levels[index]
    playthrough.progress.reach(level)
    playthrough.remember_ruleset()
    try:
        app.push(PackLevel(playthrough, index, new_timeline(app, level, playthrough.ruleset)))
    except UnplayableError as error:
        app.notify(f"Level {level.number} cannot be played: {error}")
        return
    if with_story and playthrough.standing(index).ticks is None:
        tell(app, plain(level.title), playthrough.pack.story.chapter(level.number).prologue)


def watch(playthrough: Playthrough, index: int, solution: Solution) -> None:
    """Show a run, which the player may take over."""
    app = playthrough.app

    def take_over(timeline: Timeline) -> None:
        app.push(PackLevel(Playthrough(app, playthrough.pack, solution.ruleset), index, timeline))

    app.push(ReplayViewer(app, playthrough.pack.levels[index], solution, take_over))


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

    def won(self) -> None:
        playthrough, timeline = self.playthrough, self.attempt.timeline
        self._best_before = playthrough.standing(self.index)
        try:
            playthrough.progress.record_win(
                timeline.level, timeline.solution(), self.attempt.assisted
            )
        except StoreError as error:
            self.app.report(str(error))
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
            fact("Time", *map(time_taken, times)),
            *([fact("Seconds left", *map(str, lefts))] if level.time_limit else []),
            fact("Score", *(str(score(level, left)) for left in lefts), marked=True),
        ]
