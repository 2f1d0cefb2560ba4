"""Tune a table of assets/bot.toml, and print it. Confirm the result with `tilecade blocks arena`.

    python -m tools.tune_bot bold|safe [ROUNDS]

Pairs of games push every weight up or down at random, in opposite ways. Each weight then moves
towards the side that did better. Matches would need a hundred times as long to say as much.
"""

import math
import random
import sys
from dataclasses import asdict
from typing import Any
from unittest.mock import patch

from tilecade.blocks.api.legal import way_of
from tilecade.blocks.bot import weights
from tilecade.blocks.bot.search import ALL_NODES, Search, situation_in
from tilecade.blocks.engine.game import Game
from tilecade.blocks.rules.rule_sets import RULE_SETS

PAIRS = 40  # in a round
PUSH = 0.35  # of a weight
LEAST_PUSH = 12
PIECES_AN_ATTACK = 20


def played(rules: str, seed: int, pieces: int, depth: int, width: int, rows: int = 0) -> Game:
    game, search = Game(RULE_SETS.find(rules), seed, levels_rise=False), None
    while game.tally.pieces < pieces and not game.ending:
        situation, way = situation_in(game, True), way_of(game)
        search = Search(game.rules, situation, depth=depth, width=width, way=way, last=search)
        search.advance(ALL_NODES)
        game.place(*search.choices()[0].placement)
        if rows and game.tally.pieces % PIECES_AN_ATTACK == 0:
            game.receive(rows)
    return game


def merit(name: str, table: dict[str, Any], seed: int) -> float:
    with patch.dict(weights._WEIGHTS, {name: weights.Weights(**table)}):
        if name == "safe":
            games = [played("matrix", 30 * seed + each, 1000, 1, 1) for each in range(30)]
            return sum(math.log(game.tally.pieces) for game in games)
        return played("modern", seed, 200, 6, 10, rows=3).tally.attack


def pushed(table: dict[str, Any], by: dict[str, list[float]], sign: float) -> dict[str, Any]:
    def moved(weight: int, share: float) -> int:
        return weight and round(weight + sign * share * max(LEAST_PUSH, PUSH * abs(weight)))

    result = dict(table)
    for key, shares in by.items():
        value = table[key]
        is_list = isinstance(value, list)
        result[key] = list(map(moved, value, shares)) if is_list else moved(value, shares[0])
    return result


def main(name: str, rounds: str = "3") -> None:
    chance, table = random.Random(1), asdict(weights._WEIGHTS[name])
    keys = [key for key, value in table.items() if not isinstance(value, bool)]
    for _ in range(int(rounds)):
        trials, total = [], 0.0
        for _ in range(PAIRS):
            by = {key: [chance.choice([-1.0, 1.0]) for _ in range(5)] for key in keys}
            seed = chance.randrange(1_000_000)
            up, down = (merit(name, pushed(table, by, sign), seed) for sign in (1, -1))
            trials.append((up - down, by))
            total += up + down
        spread = math.hypot(*(gain for gain, _ in trials)) or 1
        slopes = {
            key: [sum(gain * by[key][at] for gain, by in trials) / spread for at in range(5)]
            for key in keys
        }
        table = pushed(table, slopes, 0.4)
        print(f"# the merit was {total / PAIRS / 2:.1f}; next: {table}", flush=True)
    print(*(f"{key} = {str(value).lower()}" for key, value in table.items()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
