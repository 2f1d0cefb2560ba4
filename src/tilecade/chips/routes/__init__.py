"""Making a run move by move: turns, their notation, and routes to and from solutions."""
