"""Layouts for a phone: the board or the map is as large as can be, and the rest gives way."""
