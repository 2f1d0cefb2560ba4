"""The runs that a designer keeps with a DAT, in TWS files beside it.

NAME-MS.tws and NAME-Lynx.tws hold those that win. A run that has been replaced or no longer wins
moves to NAME-MS-old.tws or NAME-Lynx-old.tws, so none is ever destroyed.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Origin, Solution, SolutionSet
from tilecade.store.files import saving, write_atomically
from tilecade.store.originals import contents_of, replace_file
from tilecade.store.packs.exchange import shipped_runs, wins_among


def run_files(dat: Path) -> list[Path]:
    return [path for ruleset in Ruleset for path in _files(dat, ruleset)]


def load_kept_runs(pack: Pack, dat: Path, *, with_retired: bool) -> Pack:
    """Give each level its current run under each ruleset, or else perhaps its last old one."""
    solutions: list[Solution] = []
    warnings = list(pack.warnings)
    for ruleset in Ruleset:
        runs: dict[Level, Solution] = {}
        current, retired = _files(dat, ruleset)
        for path in filter(os.path.isfile, (retired, current) if with_retired else (current,)):
            try:
                found = read_solutions(path)
            except FormatError as error:
                warnings.append(str(error))
                continue
            warnings += found.warnings
            if found.ruleset is ruleset:
                runs.update(found.match(pack.levels)[0])
        solutions += [_for(level, runs[level]) for level in pack.levels if level in runs]
    return replace(pack, solutions=tuple(solutions), warnings=tuple(warnings))


def save_kept_runs(pack: Pack, dat: Path, old_levels: tuple[Level, ...]) -> list[str]:
    """`old_levels` are those that the DAT held before. Return notes for the designer."""
    return [note for ruleset in Ruleset for note in _save(pack, dat, ruleset, old_levels)]


def _save(pack: Pack, dat: Path, ruleset: Ruleset, old_levels: tuple[Level, ...]) -> list[str]:
    """Runs are played outside the lock. If another writes meanwhile, the sorting is done again."""
    own, as_win = shipped_runs(pack, ruleset), cache(_as_win)
    while True:
        current, retired = (_RunFile(path, ruleset) for path in _files(dat, ruleset))
        staying, losses = _sorted_out(pack.levels, own, current.runs, old_levels, as_win)
        leaving = _besides([*_besides(current.runs.solutions, losses), *losses], staying)
        old = [*_besides(retired.runs.solutions, leaving), *leaving]
        notes = list(own.warnings)
        if not (current.holds(staying) and retired.holds(old)):
            with saving(current.path):
                if current.is_stale() or retired.is_stale():
                    continue
                notes += retired.save(old) + current.save(staying)
        if losses:
            numbers = ", ".join(str(run.level_number) for run in losses)
            notes.append(f"runs that no longer win are in {retired.path.name}: level {numbers}")
        return notes


def _sorted_out(
    levels: tuple[Level, ...],
    own: SolutionSet,
    current: SolutionSet,
    old_levels: tuple[Level, ...],
    as_win: Callable[[Level, Solution], Solution | None],
) -> tuple[list[Solution], list[Solution]]:
    """Return the runs for the current file, and those that no longer win."""
    (ours, our_strays), (theirs, strays) = own.match(levels), current.match(levels)
    # Playing a whole pack's runs takes seconds, so those saved with the same level are trusted.
    trusted = {_pairing(*pair) for pair in current.match(old_levels)[0]}
    wins, losses = [], []
    for level, run in (dict(theirs) | dict(ours)).items():
        run = _for(level, run)
        if win := run if _pairing(level, run) in trusted else as_win(level, run):
            wins.append(win)
        else:
            losses.append(run)
    wins.sort(key=lambda run: run.level_number)
    return [*_besides([*strays, *our_strays], wins), *wins], losses


def _as_win(level: Level, run: Solution) -> Solution | None:
    won = wins_among(Pack(levels=(level,)), SolutionSet(ruleset=run.ruleset, solutions=(run,)))
    return replace(run, ticks=won[0][1].ticks) if won else None


class _RunFile:
    def __init__(self, path: Path, ruleset: Ruleset) -> None:
        self.path = path
        self.runs = SolutionSet(ruleset=ruleset)
        self._data = contents_of(path)
        self._is_understood = not self._data
        with suppress(FormatError):
            if (found := decode_tws(self._data)).ruleset is ruleset:
                self.runs, self._is_understood = found, not found.warnings

    def holds(self, solutions: list[Solution]) -> bool:
        return _with_origins(solutions) == _with_origins(self.runs.solutions)

    def is_stale(self) -> bool:
        return contents_of(self.path) != self._data

    def save(self, solutions: list[Solution]) -> list[str]:
        if self.holds(solutions):
            return []
        data = encode_tws(replace(self.runs, solutions=tuple(solutions)))
        if not self._is_understood:
            return replace_file(self.path, data, "could not all be read", is_output=False)
        write_atomically(self.path, data)
        return []


def _with_origins(runs: Iterable[Solution]) -> set[tuple[Solution, Origin]]:
    return {(run, run.origin) for run in runs}


def _files(dat: Path, ruleset: Ruleset) -> tuple[Path, Path]:
    name = f"{dat.stem}-{ruleset.label}"
    return dat.with_name(f"{name}.tws"), dat.with_name(f"{name}-old.tws")


def _for(level: Level, run: Solution) -> Solution:
    return replace(run, level_number=level.number, password=level.password)


def _pairing(level: Level, run: Solution) -> tuple[Level, Solution]:
    """A level's place in the pack has no bearing on whether a run wins it."""
    return replace(level, number=1), replace(run, level_number=1)


def _besides(runs: Iterable[Solution], others: Iterable[Solution]) -> list[Solution]:
    """Return, once each, the runs that are not among the others, however numbered or timed."""
    distinct = {replace(run, level_number=1, ticks=0): run for run in runs}
    for other in others:
        distinct.pop(replace(other, level_number=1, ticks=0), None)
    return list(distinct.values())
