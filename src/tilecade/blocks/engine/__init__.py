"""The rules of the falling-blocks game, for every rule set.

This package also runs on MicroPython and compiles with mypyc, so it uses plain classes and
`Final` integers where other code would use dataclasses and enums (docs/architecture.md).
"""
