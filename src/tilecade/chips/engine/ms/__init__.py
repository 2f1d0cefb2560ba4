"""The MS ruleset: steps are instant, and everything that moves is also a tile on the board.

Each module uses only those before it: tables, wiring, board, permission, sliding, teleports,
machines, stepping, monsters, slide_pass, pushing, player, steering, set_up, view, game.
The busiest say `i64` for `int`, and tables are bytes, because mypyc makes both into plain C.
"""
