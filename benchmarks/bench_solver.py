"""How many levels the compiled solver wins, how fast its improved runs are against the public
solutions, and how many of them Debian's `tworld -b` accepts.

Run from the repository's root, after `make compiled`:

    python -m benchmarks.bench_solver [--seconds S] [SET...]

A set is a DAC of the corpus, such as CCLP3-Lynx. At 2 s a level, each takes up to five minutes.
"""

import argparse
import resource
import statistics

from benchmarks.processes import value_from
from tests.support.corpus import corpus, solutions_in
from tests.support.tworld import tworld_wins
from tilecade import chips

SETS = ["CCLP1-MS", "CCLP1-Lynx", "CCLP3-MS"]
IMPROVING_SECONDS = 2


def solve_set(name: str, seconds: float) -> str:
    pack = chips.open_pack(corpus(f"packs/{name}.dac"))
    public = solutions_in(corpus(f"solutions/{name}.tws"))
    answers = {level: chips.solve(level, pack.ruleset, seconds=seconds) for level in pack.levels}
    wins = {level: answer.solution for level, answer in answers.items() if answer.solution}
    faster = [chips.improve(level, run, seconds=IMPROVING_SECONDS) for level, run in wins.items()]
    line = f"{name:12}{len(wins):8}"
    for runs in (tuple(wins.values()), tuple(faster)):
        tws = chips.encode_tws(chips.SolutionSet(ruleset=pack.ruleset, solutions=runs))
        ratio = statistics.median(run.ticks / public[run.level_number].ticks for run in runs)
        line += f"{tworld_wins(chips.encode_dat(pack), tws, pack.ruleset):10}{ratio:8.2f}"
    return f"{line}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024:6}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("sets", nargs="*", default=SETS)
    arguments = parser.parse_args()
    print(f"{'':12}{'solved':>8}{'accepted':>10}{'time':>8}{'improved':>10}{'time':>8}{'MB':>6}")
    for name in arguments.sets:
        print(value_from("compiled", solve_set, name, arguments.seconds), flush=True)


if __name__ == "__main__":
    main()
