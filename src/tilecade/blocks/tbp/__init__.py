"""The Tetris Bot Protocol, from both ends, with no process or clock. See docs/tbp.md."""
