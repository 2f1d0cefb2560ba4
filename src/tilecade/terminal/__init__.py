"""The face that runs in a terminal."""
