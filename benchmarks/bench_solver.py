"""How many levels the compiled solver wins, and how many of its runs Debian's `tworld -b` accepts.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_solver [SET...]
A set is a DAC of the corpus, such as CCLP3-Lynx. Each takes up to five minutes.
"""

import sys
import time

from benchmarks.processes import value_from
from tests.support.corpus import corpus
from tests.support.tworld import tworld_wins
from tilecade import chips
from tilecade.chips.solver import solve

SETS = ["CCLP1-MS", "CCLP1-Lynx"]
SECONDS = 2


def solve_set(name: str) -> tuple[int, int, int, float]:
    """Return the levels, the wins, the wins that Tile World accepts, and the CPU seconds."""
    pack = chips.open_pack(corpus(f"packs/{name}.dac"))
    start = time.process_time()
    answers = [solve(level, pack.ruleset, seconds=SECONDS) for level in pack.levels]
    spent = time.process_time() - start
    wins = tuple(answer.solution for answer in answers if answer.solution)
    tws = chips.encode_tws(chips.SolutionSet(ruleset=pack.ruleset, solutions=wins))
    return len(answers), len(wins), tworld_wins(chips.encode_dat(pack), tws, pack.ruleset), spent


def main() -> None:
    print(f"{'':12}{'levels':>8}{'solved':>8}{'accepted':>10}{'CPU s':>8}")
    for name in sys.argv[1:] or SETS:
        levels, solved, accepted, spent = value_from("compiled", solve_set, name)
        print(f"{name:12}{levels:8}{solved:8}{accepted:10}{spent:8.0f}")


if __name__ == "__main__":
    main()
