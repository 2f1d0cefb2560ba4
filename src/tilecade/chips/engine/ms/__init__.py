"""The MS ruleset: steps are instant, and everything that moves is also a tile on the board.

docs/engines.md goes through a tick, and explains the terms.

Each module uses only those before it: tables, wiring, state, permission, sliding, teleports,
machines, stepping, monsters, slide_pass, pushing, player, steering, set_up, view, tick.
The busiest say `i64` for `int`, and tables are bytes, because mypyc makes both into plain C.
"""
