"""Checking, replaying and solving the level, a little in each frame."""

import time
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial

from tilecade.chips.checks.findings import Clashes, check_level
from tilecade.chips.checks.remarks import Severity
from tilecade.chips.checks.short_cuts import Trial, try_level
from tilecade.chips.editing import Document
from tilecade.chips.editing.cells import Spot
from tilecade.chips.editing.foresight import monster_paths
from tilecade.chips.engine.codes import RUNNING, WON
from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.start import start_engine
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import is_late_win
from tilecade.chips.solver import Answer, Result
from tilecade.play.chips.playthrough import time_taken
from tilecade.play.editor.route_walk import RouteWalk
from tilecade.play.platform import Job, LongWork, WorkError
from tilecade.text import plain
from tilecade.ui.views.editor import Note, NoteKind, Report, Walk

SOLVER_SECONDS = 60
_MOST_CELLS_MARKED = 4
_SECONDS_A_FRAME = 0.002
_NOTE_KINDS = {Severity.ERROR: NoteKind.ERROR, Severity.WARNING: NoteKind.WARNING}
_UNSOLVED = Note("Solver: not asked")


class Review:
    def __init__(self, long_work: LongWork) -> None:
        self._long_work = long_work
        self.report = Report(solver=_UNSOLVED)
        self.solution: Solution | None = None  # the solver's
        self.shows_paths = False
        self._walk: RouteWalk | None = None
        self._short_cuts: tuple[Note, ...] = ()
        self._subject: object = None
        self._pending_work: Iterator[None] = iter(())
        self._search: Job[Trial] | None = None
        self._solving: tuple[Level, Ruleset] | None = None

    def follow(self, document: Document, ruleset: Ruleset, mistake: str = "") -> None:
        """Start again if anything has changed. A `mistake` in the file heads the findings."""
        subject = (document, document.revision, document.index, ruleset, mistake, self.shows_paths)
        if subject == self._subject:
            return
        self._subject = subject
        level, runs = document.level, {run.ruleset: run for run in document.runs()}
        clashes = Clashes(document.levels).of(document.index)
        notes = (
            _run_note(each, "replaying..." if each in runs else "none yet")
            for each in document.rulesets
        )
        self.report = replace(self.report, runs=tuple(notes), monster_paths=())
        kept = [runs.get(each) for each in document.rulesets]
        self._pending_work = self._check_and_replay(level, clashes, kept, ruleset, mistake)
        if self._solving != (level, ruleset):
            self.stop_solving()

    def work(self) -> None:
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        for _ in self._pending_work:
            if time.perf_counter() > deadline:
                break
        if self._search and self._solving and self._search.done():
            search, self._search = self._search, None
            try:
                self._show(self._solving[0], search.result())
            except WorkError:
                self._show(self._solving[0], Trial(Answer(Result.GAVE_UP)))

    def toggle_solver(self, level: Level, ruleset: Ruleset, own: Solution | None) -> None:
        """Its win is compared with the designer's `own`. May raise UnplayableError."""
        was_on = self._search or self.solution
        self.stop_solving()
        if not was_on:
            start_engine(level, ruleset)
            work = partial(try_level, level, ruleset, own, seconds=SOLVER_SECONDS)
            self._search = self._long_work.compute(work)
            self._solving = level, ruleset
            self.report = replace(
                self.report, solver=Note("Solver: searching...", NoteKind.WARNING)
            )

    def stop_solving(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = self._solving = self.solution = self._walk = None
        findings = tuple(each for each in self.report.findings if each not in self._short_cuts)
        self._short_cuts = ()
        self.report = replace(self.report, solver=_UNSOLVED, walk=Walk(), findings=findings)

    def step(self, count: int | None) -> None:
        """Go along the solver's route, or with None back to its start."""
        if self._walk:
            self._walk.step(-self._walk.view.step if count is None else count)
            self.report = replace(self.report, walk=self._walk.view)

    def _show(self, level: Level, trial: Trial) -> None:
        answer = trial.answer
        self.solution = answer.solution
        self._short_cuts = tuple(
            Note(f"Short cut: {plain(skip.message)}", NoteKind.WARNING, cell)
            for skip in trial.skips
            for cell in skip.cells[:_MOST_CELLS_MARKED] or [None]
        )
        self.report = replace(self.report, findings=(*self._short_cuts, *self.report.findings))
        if answer.solution:
            note = Note(f"Solver: wins, {time_taken(answer.solution.ticks)} s", NoteKind.GOOD)
            if trial.skips:
                note = Note(f"Short cut: {time_taken(answer.solution.ticks)} s", NoteKind.WARNING)
            self._walk = RouteWalk(level, answer.solution)
            self.report = replace(self.report, walk=self._walk.view)
        elif answer.result is Result.UNSOLVABLE:
            note = Note("Solver: cannot be won", NoteKind.ERROR)
        else:
            note = Note("Solver: gave up", NoteKind.WARNING)
        self.report = replace(self.report, solver=note)

    def _check_and_replay(
        self,
        level: Level,
        clashes: Iterator[str],
        runs: list[Solution | None],
        ruleset: Ruleset,
        mistake: str,
    ) -> Iterator[None]:
        findings = [Note(_sentence(mistake), NoteKind.ERROR)] if mistake else []
        findings += [
            Note(_sentence(each.message), _NOTE_KINDS[each.severity], each.cell)
            for each in check_level(level, ruleset)
        ]
        findings += [Note(_sentence(each), NoteKind.WARNING) for each in clashes]
        self.report = replace(self.report, findings=(*self._short_cuts, *findings))
        yield
        if self.shows_paths:
            paths: list[list[Spot]] = []
            for so_far in monster_paths(level, ruleset):
                paths = so_far
                yield
            self.report = replace(self.report, monster_paths=tuple(map(tuple, paths)))
        for index, run in enumerate(runs):
            if run:
                notes = list(self.report.runs)
                if (yield from _wins(level, run)):
                    notes[index] = _run_note(run.ruleset, _win_words(run), NoteKind.GOOD)
                else:
                    notes[index] = _run_note(run.ruleset, "no longer wins", NoteKind.ERROR)
                self.report = replace(self.report, runs=tuple(notes))


def _sentence(message: str) -> str:
    return plain(message[:1].upper() + message[1:])


def _win_words(run: Solution) -> str:
    verb = run.origin.label if run.origin.is_aided else "wins"
    return f"{verb}, {time_taken(run.ticks)} s"


def _run_note(ruleset: Ruleset, state: str, kind: NoteKind = NoteKind.PLAIN) -> Note:
    return Note(f"{ruleset.label} run: {state}", kind)


def _wins(level: Level, run: Solution) -> Generator[None, None, bool]:
    """Say whether the run wins, as `verify` would. Yield after each tick."""
    try:
        timeline = Timeline.of(level, run)
    except UnplayableError:
        return False
    engine = timeline.engine
    while not engine.over and (engine.tick <= run.last_tick or engine.outcome != RUNNING):
        timeline.advance()
        yield
    return engine.outcome == WON and not is_late_win(engine, run)
