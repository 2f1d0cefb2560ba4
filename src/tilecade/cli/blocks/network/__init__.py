"""The `blocks` commands for play over a network."""
