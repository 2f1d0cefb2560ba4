"""The puzzle game in characters. It is imported only when a level is drawn."""
