"""The C++ move generators of botris-interface's pre-release, for bench_library."""

import json
import sys

from botris import _core as core

from benchmarks.library_timing import rate


def board_of(picture):
    board = core.Board()
    for y, row in enumerate(picture.split()[::-1]):
        for x, cell in enumerate(row):
            if cell != ".":
                board.set(x, y)
    return board


def main():
    positions = json.load(sys.stdin)["positions"]
    calls = [
        (board_of(picture), getattr(core.constants.PieceType, piece))
        for picture, *pieces in positions
        for piece in pieces
    ]
    generate = core.smeared_movegen.god_movegen
    figures = {
        "left in a C++ vector": rate(lambda: [generate(*each) for each in calls], len(positions)),
        "as a Python list": rate(lambda: [list(generate(*each)) for each in calls], len(positions)),
    }
    json.dump(figures, sys.stdout)


if __name__ == "__main__":
    main()
