"""Fumen, the text in which players share fields (docs/formats.md)."""
