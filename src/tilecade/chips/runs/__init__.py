"""Playing a level on an engine: starting it, going back in it, and judging a run."""
