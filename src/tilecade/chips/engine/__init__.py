"""The MS and Lynx rules, tick for tick as Tile World has them.

This package compiles with mypyc, and uses `Final` integers where the public API has enums.
"""
