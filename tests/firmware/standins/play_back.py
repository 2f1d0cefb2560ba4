"""Plays the game in the file `replay`: its settings, then a line for each frame."""

import json

from tilecade.blocks.engine.controls import Handling
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import Rules

with open("replay") as file:
    values, seed, handling, options = json.loads(file.readline())
    rules = Rules()
    for field, value in values.items():
        setattr(rules, field, value)
    game = Game(rules, seed, Handling(**handling), **options)
    for line in file:
        inputs, attacks = json.loads(line)
        game.step(inputs)
        for rows in attacks:
            game.receive(rows)
tally = game.tally
print(json.dumps([tally.score, tally.lines, game.level, tally.pieces, game.frames, game.ending]))
print(json.dumps(list(game.board.cells)))
