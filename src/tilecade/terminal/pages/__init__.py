"""Menus, lists and messages, in characters."""
