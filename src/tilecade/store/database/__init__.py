"""Scores, replays and progress, in one SQLite file."""
