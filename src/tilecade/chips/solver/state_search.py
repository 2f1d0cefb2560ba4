"""Searches that try every action from every state of a Lynx game, and so need to know no tiles.

`Earliest` goes on from the earliest state, so its win is the fastest that these actions allow.
`Novel` reaches much further, by going on from the states that are least like those seen before.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, RUNNING
from tilecade.chips.engine.lynx.permission import way_for_player
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.solver.actions import WAIT, History, Run, first_run
from tilecade.chips.solver.signatures import mix
from tilecade.chips.solver.states import StateKeys, StoredGame, inventory_of, layout_of

if TYPE_CHECKING:
    from mypy_extensions import i64

# Roughly what is kept, in bytes.
_A_STATE: Final = 4200
_A_CREATURE: Final = 260
_A_COUNT: Final = 100

_CHIP_LEFT: Final = 3  # adds as much to a greedy rank as this many repeats
_TICK_BITS: Final = 23


class Node:
    def __init__(self, game: State, history: History, is_won: bool) -> None:
        self.history = history
        self.is_won = is_won
        self.size: i64 = _A_STATE + _A_CREATURE * len(game.creatures)
        self.game: StoredGame | None = StoredGame(game)  # until it is expanded


class StateSearch:
    """It takes a node from each of its queues in turn."""

    def __init__(self, keys: StateKeys, most_bytes: int, queues: int) -> None:
        self._keys = keys
        self._most_bytes = most_bytes
        self._queues: list[list[tuple[int, int, Node]]] = [[] for _ in range(queues)]
        self._first_seen: dict[int, int] = {}  # the tick, by key
        self._turn = 0
        self._count = 0
        self._pending = 0
        self.bytes_kept = 0

    def ranks(self, game: State, changes: list[int]) -> list[int]:
        """Return a new state's rank in each queue. The lowest goes first, and then the earliest."""
        raise NotImplementedError

    def start(self, engine: Engine) -> None:
        self._offer(first_run(engine))

    def is_exhausted(self) -> bool:
        """Say whether it has tried everything, or filled its memory."""
        return self._pending == 0 or self.bytes_kept > self._most_bytes

    def advance(self) -> History | None:
        """Try each action from one state, or return its history if it is a win."""
        self._turn += 1
        queue = self._queues[self._turn % len(self._queues)]
        node = heappop(queue)[2]
        while node.game is None:
            node = heappop(queue)[2]
        game = node.game.restored()
        node.game = None
        self._pending -= 1
        self.bytes_kept -= node.size
        if node.is_won:
            return node.history
        is_firm = self._keys.is_firm(game, game.player.cell)  # so a refused step is only a wait
        for direction in range(WAIT + 1):
            if direction == WAIT:
                run = Run(game, node.history)
            elif is_firm and way_for_player(game, game.player.cell, direction, False) < 0:
                continue
            else:
                run = Run(game.copy(), node.history)
            if run.act(direction) or run.is_won():
                self._offer(run)
        return None

    def _offer(self, run: Run) -> None:
        game = run.engine
        assert isinstance(game, State)
        if run.is_won():
            ranks = [0] * len(self._queues)
        else:
            changes = self._keys.changes(game)
            key = self._keys.key(game, changes)
            if game.outcome != RUNNING or self._first_seen.get(key, game.tick + 1) <= game.tick:
                return
            self._first_seen[key] = game.tick
            ranks = self.ranks(game, changes)
        node = Node(game, run.history, run.is_won())
        self._count += 1
        self._pending += 1
        self.bytes_kept += node.size + _A_COUNT * (2 + len(ranks))
        for queue, rank in zip(self._queues, ranks, strict=True):
            heappush(queue, ((rank << _TICK_BITS) + game.tick, self._count, node))


class Earliest(StateSearch):
    def __init__(self, engine: Engine, keys: StateKeys, most_bytes: int) -> None:
        super().__init__(keys, most_bytes, 1)
        self.start(engine)

    def ranks(self, game: State, changes: list[int]) -> list[int]:
        return [0]


class Novel(StateSearch):
    """A *fact* is that a creature or a changed tile is in a cell, while he has some inventory.

    The queues go by how often the state's rarest fact has been seen; its rarest with the player
    where he is; the same, but greedy for chips; and the whole layout, whatever the monsters do.
    """

    def __init__(self, engine: Engine, keys: StateKeys, most_bytes: int) -> None:
        super().__init__(keys, most_bytes, 4)
        self._counts: dict[int, int] = {}
        self.start(engine)

    def ranks(self, game: State, changes: list[int]) -> list[int]:
        facts = changes + [
            int(CELLS * each.kind + each.cell)
            for each in game.creatures
            if each.alive and not each.is_block
        ]
        inventory = mix(inventory_of(game), 0)
        alone = self._rarest(mix(inventory, CELLS), facts)
        paired = self._rarest(mix(inventory, game.player.cell), facts)
        greedy = _CHIP_LEFT * max(0, game.chips_needed) + paired
        return [alone, paired, greedy, self._count_one(layout_of(game, changes))]

    def _rarest(self, context: i64, facts: list[int]) -> int:
        context = mix(mix(context, 0), 0)
        return min([self._count_one(context ^ fact) for fact in facts])

    def _count_one(self, fact: int) -> int:
        """Return how often it was seen before."""
        count = self._counts.get(fact, 0)
        self._counts[fact] = count + 1
        if count == 0:
            self.bytes_kept += _A_COUNT
        return count
