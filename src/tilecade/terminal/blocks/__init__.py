"""The falling-blocks game in characters."""
