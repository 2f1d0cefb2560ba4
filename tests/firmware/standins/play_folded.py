"""Plays the file `frames`, a new game after each that ends, and prints all that a board can see."""

import json

from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import Rules


def play(rules, frames):
    game = Game(rules, 0)
    for frame, inputs in enumerate(frames):
        if game.ending:
            game = Game(rules, frame)
        # A board has no opponent to send rows to.
        happened = [(each.kind, each.amount) for each in game.step(inputs) if each.kind != 8]
        cells = [(x, y) for x, y, _ in game.piece_cells()]
        figures = [game.tally.score, game.tally.lines, game.level, game.held, game.ending]
        yield json.dumps([figures, happened, cells, game.board.rows, game.queue.peek(1)])


if __name__ == "__main__":
    with open("frames") as file:
        for seen in play(Rules(), map(json.loads, file)):
            print(seen)
