"""Lets the engine's objects be pickled, which compiled ones cannot be by themselves.

Each is stored as its attributes, and restored onto a blank of its class. So the pure and the
compiled engines read each other's pickles. A rule set is stored as its definition, so it needs no
file.
"""

import copyreg
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.chance import Chance
from tilecade.blocks.engine.controls import Handling, Keys, SharedChargeKeys
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.garbage import Garbage
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.queue import Queue
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.engine.scoring import Lock, Tally
from tilecade.blocks.engine.state import State
from tilecade.blocks.moves.piece import RULE_SETS_CACHED
from tilecade.blocks.rules.rule_sets import RULE_SETS, usual_rules

_BLANKS: dict[type, Callable[[], object]] = {
    Board: lambda: Board(0, 0, ()),
    Chance: lambda: Chance(0),
    Event: lambda: Event(0),
    FallingPiece: lambda: FallingPiece(usual_rules(), Board(0, 0, ()), T_PIECE, 0, 0),
    Game: lambda: Game(usual_rules(), 0, countdown=1),
    Garbage: lambda: Garbage(0, Chance(0), 0),
    Handling: Handling,
    Keys: lambda: Keys(0, 0, 0),
    SharedChargeKeys: lambda: SharedChargeKeys(0, 0, 0),
    State: lambda: Game(usual_rules(), 0, countdown=1).saved(),
    Lock: lambda: Lock((), [], 0, False),
    Queue: lambda: Queue(usual_rules(), Chance(0)),
    Tally: Tally,
}


def teach_pickle() -> None:
    copyreg.pickle(Rules, _reduced_rules)
    for kind in _BLANKS:
        copyreg.pickle(kind, _reduced)


def _reduced(thing: object) -> Any:
    return _blank, (type(thing),), thing.__getstate__()


def _blank(kind: type) -> object:
    return _BLANKS[kind]()


def _reduced_rules(rules: Rules) -> Any:
    return _restored, (rules.name, rules.definition)


@lru_cache(RULE_SETS_CACHED)
def _restored(name: str, definition: str) -> Rules:
    return RULE_SETS.restored(name, definition)
