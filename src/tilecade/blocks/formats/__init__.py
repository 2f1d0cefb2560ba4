"""Replay files and fumen."""
