"""The Lynx ruleset, tick for tick as Tile World plays it. `game.py` is the place to start."""
