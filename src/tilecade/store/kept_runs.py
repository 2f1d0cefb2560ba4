"""The runs that a designer keeps with a DAT, in TWS files beside it.

NAME-MS.tws and NAME-Lynx.tws hold those that win. A run that has been replaced or no longer wins
moves to NAME-MS-old.tws or NAME-Lynx-old.tws, so none is ever destroyed.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.level import Level, Ruleset
from tilecade.chips.pack import Pack
from tilecade.chips.solution import Solution, SolutionSet
from tilecade.store.exchange import shipped_runs, wins_among
from tilecade.store.files import write_atomically
from tilecade.store.originals import contents_of, replace_file


def load_kept_runs(pack: Pack, dat: Path) -> Pack:
    """Give each level its current run under each ruleset, or else the last of its old ones."""
    solutions: list[Solution] = []
    warnings = list(pack.warnings)
    for ruleset in Ruleset:
        runs: dict[Level, Solution] = {}
        for path in filter(os.path.isfile, reversed(_files(dat, ruleset))):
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
    current, retired = (_RunFile(path, ruleset) for path in _files(dat, ruleset))
    own = shipped_runs(pack, ruleset)
    (ours, our_strays), (theirs, strays) = own.match(pack.levels), current.runs.match(pack.levels)
    # Playing a whole pack's runs takes seconds, so those saved with the same level are trusted.
    trusted = {_pairing(*pair) for pair in current.runs.match(old_levels)[0]}
    wins, losses = [], []
    for level, run in (dict(theirs) | dict(ours)).items():
        run = _for(level, run)
        if _pairing(level, run) in trusted:
            wins.append(run)
        elif won := wins_among(Pack(levels=(level,)), replace(own, solutions=(run,))):
            wins.append(replace(run, ticks=won[0][1].ticks))
        else:
            losses.append(run)
    wins.sort(key=lambda run: run.level_number)
    staying = [*_besides([*strays, *our_strays], wins), *wins]
    leaving = _besides([*_besides(current.runs.solutions, losses), *losses], staying)
    notes = list(own.warnings)
    notes += retired.save([*_besides(retired.runs.solutions, leaving), *leaving])
    notes += current.save(staying)
    if losses:
        numbers = ", ".join(str(run.level_number) for run in losses)
        notes.append(f"runs that no longer win are in {retired.path.name}: level {numbers}")
    return notes


class _RunFile:
    def __init__(self, path: Path, ruleset: Ruleset) -> None:
        self.path = path
        self.runs = SolutionSet(ruleset=ruleset)
        self._data = contents_of(path)
        self._is_understood = not self._data
        with suppress(FormatError):
            if (found := decode_tws(self._data)).ruleset is ruleset:
                self.runs, self._is_understood = found, not found.warnings

    def save(self, solutions: list[Solution]) -> list[str]:
        if set(solutions) == set(self.runs.solutions):
            return []
        data = encode_tws(replace(self.runs, solutions=tuple(solutions)))
        if not self._is_understood:
            return replace_file(self.path, data, "could not all be read", is_output=False)
        write_atomically(self.path, data)
        return []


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
