"""Menus, lists and messages, in pixels."""
