"""A bot for every rule set: `search` chooses placements and `player` presses the keys."""
