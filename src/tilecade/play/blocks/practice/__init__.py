"""The aids of practice: hints, undo and positions."""
