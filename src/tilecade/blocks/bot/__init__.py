"""A player for every rule set: `search` chooses placements and `pilot` presses the keys."""
