"""The falling-blocks game, in pixels."""
