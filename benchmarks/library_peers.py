"""The peers' half of bench_library, run in their own environment: JSON in, JSON out."""

import json
import sys
from collections import deque
from functools import partial

import gymnasium
import tetris_gymnasium.envs  # noqa: F401
from botris.engine import Move, Piece, TetrisGame, generate_moves
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

from benchmarks.library_timing import rate, steps_a_second

GENERATORS = ("bfs", "dfs", "dijk", "dijk-short")


def board_of(picture):
    return [[None if cell == "." else "G" for cell in row] for row in picture.split()[::-1]]


def new_game(pieces):
    game = TetrisGame()
    game.queue = deque(map(Piece.from_str, pieces))
    game.current = game.next_piece()
    return game


def moves_for(record):
    """Find the peer's own placement, and its shortest keys, for each of the record's boards."""
    game, found = new_game(record["pieces"]), []
    for picture in record["boards"]:
        wanted = board_of(picture)
        for place, keys in game.generate_moves(algo="dijk-short").items():
            trial = game.copy()
            trial.dangerously_drop_piece(place)
            if [[cell and "G" for cell in row] for row in trial.board] == wanted:
                found.append((place, [Move.from_str(str(key)) for key in keys]))
                game = trial
                break
        else:
            sys.exit(f"botris-interface has no move that leads to\n{picture}")
    return found


def placements_a_second(record, moves, unchecked):
    def play():
        game = new_game(record["pieces"])
        for place, keys in moves:
            if unchecked:
                game.dangerously_drop_piece(place)
            else:
                game.execute_moves(keys[:])
        assert game.pieces_placed == len(moves) and not game.dead

    return rate(play, len(moves))


def generations_a_second(positions, generator):
    calls = [
        partial(generate_moves, board_of(board), *map(Piece.from_str, pieces), 20, 10, generator)
        for board, *pieces in positions
    ]
    return rate(lambda: [call() for call in calls], len(calls))


def main():
    record = json.load(sys.stdin)
    moves = moves_for(record)
    grouped = GroupedActionsObservations(gymnasium.make("tetris_gymnasium/Tetris"))
    figures = {
        "keys": placements_a_second(record, moves, unchecked=False),
        "unchecked": placements_a_second(record, moves, unchecked=True),
        "generators": {
            name: generations_a_second(record["positions"], name) for name in GENERATORS
        },
        "steps": steps_a_second(grouped),
    }
    json.dump(figures, sys.stdout)


if __name__ == "__main__":
    main()
