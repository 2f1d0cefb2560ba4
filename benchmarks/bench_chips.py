"""Verifying the corpus's six solution sets, beside Debian's `tworld -b`.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_chips
All figures are CPU seconds, the best of several runs.
"""

import shutil
import sys
import tempfile
import time
import timeit
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from benchmarks.processes import FORMS, cpu_seconds, python_in, value_from
from tests.support.corpus import corpus
from tests.support.needs import program
from tilecade import chips
from tilecade.chips.runs.start import start_engine
from tilecade.chips.runs.verify import verify

SETS = ["CCLP1-MS", "CCLP2-MS", "CCLP3-MS", "CCLP1-Lynx", "CCLXP2-Lynx", "CCLP3-Lynx"]
REPEATS = {"pure": 1, "compiled": 5}


def files_of(name: str) -> tuple[Path, Path]:
    return corpus(f"packs/{name}.dac"), corpus(f"solutions/{name}.tws")


def runs_of(name: str) -> list[tuple[chips.Level, chips.Solution]]:
    pack_path, solutions_path = files_of(name)
    pack, solutions = (
        chips.open_pack(pack_path, with_story=False),
        chips.read_solutions(solutions_path).solutions,
    )
    return [(pack.level(solution.level_number), solution) for solution in solutions]


def time_set(name: str) -> float:
    """Read both files and verify every run. Imports count only in the whole command."""
    for ruleset in chips.Ruleset:
        import_module(f"tilecade.chips.engine.{ruleset.value}.tick")
    import_module("tilecade.chips.api")
    start = time.process_time()
    verdicts = [verify(*run) for run in runs_of(name)]
    assert all(verdict.won for verdict in verdicts)
    return time.process_time() - start


def time_busiest_level(name: str) -> tuple[float, float]:
    """Return the microseconds for a tick of CCLP1 level 118, and for a snapshot and restore."""
    level, solution = runs_of(name)[117]
    ticks, moves = map(list, zip(*solution.moves, strict=True))
    engine = start_engine(level, solution.ruleset, solution.seed, solution.step)
    start = time.process_time()
    engine.run(ticks, moves, solution.last_tick)
    a_tick = (time.process_time() - start) / engine.tick
    game = chips.Game.replay(level, replace(solution, ticks=200, moves=solution.moves[:9]))
    return a_tick * 1e6, timeit.timeit(lambda: game.restore(game.snapshot()), number=200) * 5e3


def time_tworld(name: str, folder: Path) -> float:
    for path in (*files_of(name), corpus(f"packs/{name.split('-')[0]}.dat")):
        shutil.copyfile(path, folder / path.name)
    folders = [word for flag in ("-L", "-D", "-S") for word in (flag, folder)]
    command = [program("tworld"), "-b", "-r", *folders, f"{name}.dac", f"{name}.tws"]
    return min(cpu_seconds(command) for _ in range(5))


def time_longer_pack(name: str, copies: int, folder: Path) -> float:
    """Time the whole command on a pack that is the set over again, `copies` times."""
    runs = list(enumerate(runs_of(name) * copies, 1))
    levels = tuple(replace(level, number=number) for number, (level, _) in runs)
    solutions = tuple(replace(run, level_number=number) for number, (_, run) in runs)
    pack, tws = folder / "long.dat", folder / "long.tws"
    pack.write_bytes(chips.encode_dat(chips.Pack(levels=levels)))
    recorded = chips.SolutionSet(ruleset=solutions[0].ruleset, solutions=solutions)
    tws.write_bytes(chips.encode_tws(recorded))
    return time_command(pack, tws)


def time_command(pack: Path, tws: Path) -> float:
    command = [sys.executable, "-m", "tilecade", "chips", "verify", pack, tws]
    return min(cpu_seconds(command, python_in("compiled")) for _ in range(5))


def main() -> None:
    print(f"{'':12}{'tworld':>8}{'pure':>16}{'compiled':>16}{'whole command':>16}")
    totals = [0.0] * 4
    with tempfile.TemporaryDirectory() as folder:
        for name in SETS:
            row = [
                time_tworld(name, Path(folder)),
                *(min(value_from(f, time_set, name) for _ in range(REPEATS[f])) for f in FORMS),
                time_command(*files_of(name)),
            ]
            totals = [total + each for total, each in zip(totals, row, strict=True)]
            print_row(name, row)
        print_row("all", totals)
        for name in ("CCLP1-MS", "CCLP1-Lynx"):
            once, tenfold = (time_longer_pack(name, copies, Path(folder)) for copies in (1, 10))
            print(f"{name} ten times as long: {tenfold:.2f} s, {tenfold / once:.1f} times")
    for name in ("CCLP1-MS", "CCLP1-Lynx"):
        for form in FORMS:
            a_tick, a_snapshot = value_from(form, time_busiest_level, name)
            print(f"{name} 118, {form}: tick {a_tick:.0f} µs, snapshot+restore {a_snapshot:.0f} µs")


def print_row(name: str, seconds: list[float]) -> None:
    peer, *ours = seconds
    print(f"{name:12}{peer:8.2f}" + "".join(f"{each:7.2f} ({each / peer:5.2f}x)" for each in ours))


if __name__ == "__main__":
    main()
