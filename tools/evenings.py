"""Play seeded evenings in a network room, with no sockets: `make evenings`.

It stops at the first in which two machines disagree or the room gets stuck, and names its seed.
`--first SEED --evenings 1` repeats one.
"""

import argparse
import time

from tests.support.evenings import simulate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--evenings", type=int, default=10_000)
    arguments = parser.parse_args()
    counts = simulate(range(arguments.first, arguments.first + arguments.evenings))
    print(*(f"{count:9} {kind}" for kind, count in sorted(counts.items())), sep="\n")
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
