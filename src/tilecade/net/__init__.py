"""Blocks over the network. docs/protocol.md describes the messages."""
