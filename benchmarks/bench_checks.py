"""How `chips check` and the other passes over a pack grow with its length.

Run from the repository's root: python -m benchmarks.bench_checks
The exit status is 1 if a target is missed.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path
from string import ascii_uppercase

from click.testing import CliRunner

from tilecade import chips
from tilecade.cli.chips.check import check

SIZES = (149, 1490)  # the usual length of a pack, and ten times that
MOST_GROWTH = 12  # for ten times the levels, with room for noise
REPEATS = 3


def pack_of(count: int) -> chips.Pack:
    """The built-in levels over and over, each with a password of its own."""
    passwords = map("".join, product(ascii_uppercase, repeat=4))
    levels = zip(range(1, count + 1), cycle(chips.open_pack("builtin").levels), passwords)
    return chips.Pack(
        levels=tuple(replace(level, number=n, password=word) for n, level, word in levels)
    )


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return min(once() for _ in range(REPEATS))


def measure(count: int, path: Path) -> dict[str, float]:
    pack = pack_of(count)
    path.write_bytes(chips.encode_dat(pack))

    def command(*options: str) -> None:
        assert CliRunner().invoke(check, [str(path), *options]).exit_code == 0

    def look_up_all() -> None:
        fresh = replace(pack)
        for level in pack.levels:
            fresh.level(level.number)

    return {
        "chips check": seconds(command),
        "chips check --level 1": seconds(lambda: command("--level", "1")),
        "pack.level(n) for every n": seconds(look_up_all),
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        figures = [measure(count, Path(folder, "long.dat")) for count in SIZES]
    missed = False
    for name in figures[0]:
        times = [each[name] for each in figures]
        growth = times[1] / times[0]
        missed |= growth > MOST_GROWTH
        cells = ", ".join(
            f"{n} levels {1000 * t:.2f} ms" for n, t in zip(SIZES, times, strict=True)
        )
        print(f"{name}: {cells}; {growth:.1f} times as long (target {MOST_GROWTH})")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
