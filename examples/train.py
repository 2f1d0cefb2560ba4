"""Train a player for the 8 x 8 LED matrix with NumPy alone, and plot its curve.

    python examples/train.py [GENERATIONS]

The player scores each placement by a weighted sum of its features. The cross-entropy method finds
the weights: try many, and draw the next generation from around the best.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from tilecade.envs import BlocksAfterstatesEnv

PLAYERS = 40
BEST = 6
GAMES = 3
MOST_PIECES = 300
BAR = 50


def lines_cleared(env: BlocksAfterstatesEnv, weights: NDArray[np.float64], seed: int) -> int:
    observation, info = env.reset(seed=seed)
    for _ in range(MOST_PIECES):
        scores = np.where(info["action_mask"], observation["afterstates"] @ weights, -np.inf)
        observation, _, is_over, _, info = env.step(scores.argmax())
        if is_over:
            break
    return int(info["lines"])


def main(generations: int) -> None:
    env, chance = BlocksAfterstatesEnv("matrix"), np.random.default_rng(1)
    mean, spread = np.zeros(len(env.features)), np.ones(len(env.features))
    curve = []
    for generation in range(generations):
        players = chance.normal(mean, spread, (PLAYERS, len(mean)))
        seeds = range(generation * GAMES, (generation + 1) * GAMES)
        lines = [np.mean([lines_cleared(env, each, seed) for seed in seeds]) for each in players]
        best = players[np.argsort(lines)[-BEST:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.3 / (generation + 1)
        curve.append(np.mean(lines))

    print("Generation, and its average of lines in a game:")
    for generation, average in enumerate(curve, 1):
        print(f"{generation:3} {average:5.1f} {'#' * round(BAR * average / max(1, *curve))}")
    for name, weight in zip(env.features, mean, strict=True):
        print(f"{weight:+6.2f} {name}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 12)
