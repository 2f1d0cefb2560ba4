"""Runs to and from TWS files, the form in which players share them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Origin, Solution, SolutionSet
from tilecade.chips.runs.verify import verify
from tilecade.store.database.progress import Progress
from tilecade.store.files import StoreError, saving, write_atomically
from tilecade.store.originals import replace_file
from tilecade.text import counted

Wins = list[tuple[Level, Solution]]

_STANDING_STILL = ((0, NO_MOVE),)  # a TWS cannot hold a run with no moves at all


@dataclass(frozen=True, kw_only=True)
class Imported:
    added: int
    known: int  # wins that were kept already
    failed: int  # runs that do not win
    strays: int  # runs of no level in the pack
    origins: tuple[Origin, ...] = ()  # of those added

    @classmethod
    def sum_of(cls, parts: Sequence["Imported"]) -> "Imported":
        return cls(
            added=sum(part.added for part in parts),
            known=sum(part.known for part in parts),
            failed=sum(part.failed for part in parts),
            strays=sum(part.strays for part in parts),
            origins=tuple(origin for part in parts for origin in part.origins),
        )

    @property
    def summary(self) -> str:
        passed_over = {
            "already kept": self.known,
            "not winning": self.failed,
            "of no level in this pack": self.strays,
        }
        rest = ", ".join(f"{count} {why}" for why, count in passed_over.items() if count)
        wins = counted(self.added, "win")
        if marked := marks_among(self.origins):
            wins += f" (marked: {marked})"
        return f"Imported {wins}{f'; passed over {rest}' if rest else ''}."


def marks_among(origins: Iterable[Origin]) -> str:
    """Such as "2 assisted, 1 solver"."""
    counts = Counter(origins)
    return ", ".join(
        f"{counts[each]} {each.label}" for each in Origin if counts[each] and each.label
    )


def import_runs(progress: Progress, pack: Pack, solutions: SolutionSet) -> Imported:
    """Play each run, and keep the wins. May raise StoreError."""
    return keep_wins(progress, pack, solutions, wins_among(pack, solutions))


def wins_among(pack: Pack, solutions: SolutionSet) -> Wins:
    """The slow half of an import. It does not touch the database, so any thread can do it."""
    runs, _ = solutions.match(pack.levels)
    return [(level, win) for level, run in runs if (win := _as_win(level, run))]


def wins_in_each(sets: Sequence[tuple[Pack, SolutionSet]]) -> list[Wins]:
    return [wins_among(pack, solutions) for pack, solutions in sets]


def keep_wins(progress: Progress, pack: Pack, solutions: SolutionSet, wins: Wins) -> Imported:
    runs, strays = solutions.match(pack.levels)
    added = progress.record_new_wins(wins)
    return Imported(
        added=len(added),
        known=len(wins) - len(added),
        failed=len(runs) - len(wins),
        strays=len(strays),
        origins=tuple(run.origin for run in added),
    )


def export_runs(progress: Progress, pack: Pack, ruleset: Ruleset) -> SolutionSet:
    """Return the player's best runs. The warnings name any that a TWS cannot hold."""
    standings = progress.standings(pack.levels, ruleset)
    won = [
        level for level, best in zip(pack.levels, standings, strict=True) if best.ticks is not None
    ]
    return _fit_for_tws(
        filter(None, (progress.best_solution(each, ruleset) for each in won)), ruleset
    )


def shipped_runs(pack: Pack, ruleset: Ruleset) -> SolutionSet:
    """Return the runs that come with the pack, as `export_runs` does the player's."""
    return _fit_for_tws((run for run in pack.solutions if run.ruleset is ruleset), ruleset)


def save_runs(path: Path, pack: Pack, runs: SolutionSet) -> tuple[int, list[str]]:
    """Merge runs into a TWS, new or not. Return how many went in, and notes for the player.

    A run in the file gives way only if it is slower or does not win, and then the old file is
    kept. May raise FormatError or StoreError, and then the file is as it was.
    """
    as_win = cache(_as_win)
    while True:  # runs are played outside the lock, so another may write meanwhile
        old = _existing_runs(path, runs.ruleset)
        rivals = dict(old.match(pack.levels)[0])
        kept, fresh = {id(run): run for run in old.solutions}, []
        for level, run in runs.match(pack.levels)[0]:
            if rival := rivals.get(level):
                win = as_win(level, rival)
                if win and not _displaces(run, win):
                    continue
                del kept[id(rival)]
            fresh.append(run)
        if not fresh:
            return 0, []
        # The sort is stable, so where a level has several runs, the one that counts stays last.
        solutions = tuple(sorted([*kept.values(), *fresh], key=lambda run: run.level_number))
        data = encode_tws(replace(old, solutions=solutions))
        with saving(path):
            if _existing_runs(path, runs.ruleset) != old:
                continue
            if len(kept) < len(old.solutions):
                return len(fresh), replace_file(path, data, "had runs that gave way")
            write_atomically(path, data)
            return len(fresh), []


def _displaces(run: Solution, win: Solution) -> bool:
    """At equal times, an unaided run displaces an aided one, and a copy adds a missing origin."""
    if run.ticks != win.ticks:
        return run.ticks < win.ticks
    if win.origin is Origin.UNKNOWN:
        is_copy = replace(run, level_number=win.level_number) == win
        return is_copy and run.origin is not Origin.UNKNOWN
    return win.origin.is_aided and run.origin is Origin.UNAIDED


def _existing_runs(path: Path, ruleset: Ruleset) -> SolutionSet:
    try:
        if not (path.is_file() and path.stat().st_size):
            return SolutionSet(ruleset=ruleset)
        old = read_solutions(path)
    except OSError as error:
        raise StoreError(f"cannot read {path}: {error.strerror}") from error
    except FormatError as error:
        raise FormatError(f"{error}; it is left alone") from error
    if old.warnings:  # what cannot be read would not be written back
        raise FormatError(f"{old.warnings[0]}; it is left alone")
    if old.ruleset is not ruleset:
        raise FormatError(
            f"{path}: its runs are under {old.ruleset.label} rules, not {ruleset.label};"
            " it is left alone"
        )
    return old


def _as_win(level: Level, run: Solution) -> Solution | None:
    """Return the run with the time that it takes, whatever it claims, if it wins."""
    try:
        verdict = verify(level, run)
    except UnplayableError:
        return None
    moves = () if run.moves == _STANDING_STILL else run.moves
    return replace(run, ticks=verdict.ticks, moves=moves) if verdict.won else None


def _fit_for_tws(runs: Iterable[Solution], ruleset: Ruleset) -> SolutionSet:
    """The set has no name, since Tile World takes such a file for any pack's."""
    fit, warnings = [], []
    for run in runs:
        run = replace(run, moves=run.moves or _STANDING_STILL)
        try:
            encode_tws(SolutionSet(ruleset=ruleset, solutions=(run,)))
        except FormatError as error:
            warnings.append(f"{error}; its run is left out")
        else:
            fit.append(run)
    return SolutionSet(ruleset=ruleset, solutions=tuple(fit), warnings=tuple(warnings))
