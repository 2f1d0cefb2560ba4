"""How strong and how quick the falling-blocks bot is. It takes about ten minutes.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_bot
The exit status is 1 if a target is missed.
"""

import gc
import sys
import time
from collections.abc import Iterator

from benchmarks.processes import FORMS, value_from
from tilecade.blocks.bot.headless import play_alone, play_match
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRONGEST
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KINDS
from tilecade.blocks.moves import placements, spawned
from tilecade.blocks.rules.rule_sets import usual_rules

SEEDS = range(1, 6)
PIECES = 10_000
MATCHES = 100
SAMPLE_PIECES = 300
Finding = tuple[str, bool]  # what was measured, and whether it meets its target


def solo(seed: int, pieces: int) -> tuple[int, int, int, float]:
    """Return the pieces, attack and score of a game, and its CPU seconds."""
    began = time.process_time()
    tally = play_alone(usual_rules(), QUICK_STRENGTH, seed, pieces).tally
    return tally.pieces, tally.attack, tally.score, time.process_time() - began


def wins(strength: int) -> int:
    """Count the matches won against the strength below, from each seat in turn."""
    won = 0
    for seed in range(MATCHES):
        order = 1 if seed % 2 else -1
        won += play_match(usual_rules(), (strength, strength - 1)[::order], seed)[::order] == [1, 2]
    return won


def sample() -> tuple[float, float, float]:
    """Return the bot's milliseconds a frame (99th percentile and worst), and the microseconds
    that listing a piece's placements takes on the boards of its game."""
    game, bot = Game(usual_rules(), 1), BotPlayer(STRONGEST)
    calls, boards = [], {}
    gc.freeze()  # as the game does
    while game.tally.pieces < SAMPLE_PIECES and not game.ending:
        boards[game.tally.pieces] = game.board.rows[:]
        began = time.thread_time()
        codes = bot.inputs(game)
        calls.append(1000 * (time.thread_time() - began))
        game.step(codes)
    calls.sort()
    began = time.process_time()
    for rows in boards.values():
        for kind in range(1, KINDS + 1):
            placements(usual_rules(), rows, spawned(usual_rules(), rows, kind))
    listing = 1e6 * (time.process_time() - began) / (KINDS * len(boards))
    return calls[len(calls) * 99 // 100], calls[-1], listing


def findings() -> Iterator[Finding]:
    for form in FORMS:
        usual, worst, listing = value_from(form, sample)
        yield f"{form}: all placements of a piece in {listing:.0f} µs", True
        yield f"{form}: 99% of frames under {usual:.2f} ms, the worst {worst:.2f}", usual <= 4
    pure, compiled = (value_from(form, solo, 1, SAMPLE_PIECES) for form in FORMS)
    yield f"pure: {pure[0] / pure[3]:.0f} pieces a second", True
    yield (
        f"pieces, attack and score: pure {pure[:3]}, compiled {compiled[:3]}",
        pure[:3] == compiled[:3],
    )
    for seed in SEEDS:
        pieces, attack, _, seconds = value_from("compiled", solo, seed, PIECES)
        rate, speed = attack / pieces, pieces / seconds
        yield (
            f"seed {seed}: {pieces} pieces, {rate:.2f} rows a piece, {speed:.0f} pieces a second",
            pieces == PIECES and rate >= 0.5 and speed >= 50,
        )
    for strength in range(1, QUICK_STRENGTH + 1):
        won = value_from("compiled", wins, strength)
        yield f"strength {strength} wins {won} of {MATCHES}", won >= 0.7 * MATCHES


def main() -> int:
    missed = False
    for finding, met in findings():
        print(finding if met else f"{finding}  MISSED", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
