"""The best-first search over macro moves. The package's docstring explains the design."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import CHIP, RUNNING
from tilecade.chips.engine.ms.tables import IS_ITEM
from tilecade.chips.solver.actions import WAIT, History, Run
from tilecade.chips.solver.planner.estimate import Estimate
from tilecade.chips.solver.planner.macros import MacroMove, Walk, macros_in
from tilecade.chips.solver.planner.movement import FAR, NO_WAY
from tilecade.chips.solver.planner.novelty import Novelty
from tilecade.chips.solver.planner.pilot import Pilot
from tilecade.chips.solver.planner.pushes import PushCache
from tilecade.chips.solver.planner.state import AbstractState, LevelFacts
from tilecade.chips.solver.planner.strategy import Strategy
from tilecade.chips.solver.signatures import EVERYWHERE, Rng, mix, movers_signature

if TYPE_CHECKING:
    from mypy_extensions import i64


_STEPS_A_RANK: Final = 8  # a walk of this many steps adds one to the rank
_RETRY: Final = 4  # added to the rank of a macro move that is to be tried again
_PAUSE: Final = 8  # the rank of standing still
_PAUSES: Final = [3, 24]  # in actions
_WANDER: Final = 10  # the rank of walking at random among monsters
_LONGEST_WANDER: Final = 24
_ACTIONS_A_MACRO: Final = 20  # this many count as one macro move in a bucket's effort
_MACROS_A_GAME: Final = 40  # this many take about as much memory as one game


class Node:
    """A state just after a macro move. Its game may be dropped, and played again when needed."""

    def __init__(self, parent: Node | None, run: Run, work: i64, macros: list[MacroMove]) -> None:
        self.parent = parent
        self.run: Run | None = run
        self.history = run.history
        self.work = work
        self.macros = macros  # the best last


class Bucket:
    """Nodes with the same inventory and about the same work left."""

    def __init__(self) -> None:
        self.effort: i64 = 0  # macro moves tried from here
        self.nodes: list[tuple[int, int, Node]] = []
        self.priority: i64 = FAR  # entries in the queue with any other priority are out of date


class Planner:
    def __init__(
        self,
        run: Run,
        strategy: Strategy,
        seed: int,
        most_games: int,
        stand_ins: bytes | None = None,
        urgent: list[int] | None = None,
    ) -> None:
        """It fetches the chips or items in the `urgent` cells first."""
        self._urgent = urgent or []
        self._level = LevelFacts(run.engine, stand_ins)
        self._push_cache = PushCache(AbstractState(self._level, run.engine))
        self._rng = Rng(seed)
        self._pilot = Pilot(self._level, self._push_cache, self._rng, most_games)
        self._strategy = strategy
        self._most_games = most_games
        self._with_games: list[Node] = []
        self._buckets: dict[int, Bucket] = {}
        self._queue: list[tuple[int, int, Bucket]] = []
        self._repeats: dict[int, int] = {}
        self._seen: set[int] = set()
        self._count = 0
        self._pending = 0  # nodes that have macro moves left
        self._macro_count = 0
        self.least_work: i64 = FAR
        self._best: Node | None = None
        self._novelty = Novelty()
        self._all_buckets: list[Bucket] = []
        if run.engine.outcome == RUNNING:
            self._add(None, run)

    def is_exhausted(self) -> bool:
        """Say whether it has tried everything, or filled its memory."""
        return self._pending == 0 or self._macro_count > _MACROS_A_GAME * self._most_games

    def advance(self) -> History | None:
        """Try one macro move, and return the history if it wins."""
        bucket = self._next_bucket()
        self._pending -= 1
        node = heappop(bucket.nodes)[2]
        run = self._attempt(bucket, node, node.macros.pop())
        if run is not None and run.is_won():
            return run.history
        self._enqueue(bucket, node)
        if run is not None:
            self._add(node, run)
        return None

    def best_line(self) -> list[Run]:
        """Return the game after each macro move on the way to the least work."""
        nodes, node = [], self._best
        while node is not None and node.parent is not None:
            nodes.append(node)
            node = node.parent
        return [self._run_of(each) for each in reversed(nodes)]

    def left_over(self) -> list[int]:
        """Return the cells of the chips and items that the best line never got."""
        if self._best is None:
            return []
        state = AbstractState(self._level, self._run_of(self._best).engine)
        wants_chips = state.chips_needed > 0
        return [
            cell
            for cell, tile in enumerate(state.tiles)
            if IS_ITEM[tile] or (wants_chips and tile == CHIP)
        ]

    def _next_bucket(self) -> Bucket:
        if self._rng.below(100) < self._strategy.random_percent:
            bucket = self._all_buckets[self._rng.below(len(self._all_buckets))]
            if bucket.nodes:
                return bucket
        while True:
            priority, _, bucket = heappop(self._queue)
            if bucket.nodes and priority == bucket.priority:
                bucket.priority = FAR
                return bucket

    def _attempt(self, bucket: Bucket, node: Node, macro: MacroMove) -> Run | None:
        pilot, strategy = self._pilot, self._strategy
        pilot.actions = 0
        run = pilot.play(self._run_of(node), macro)
        if pilot.may_differ:
            self._retry(node, macro, _RETRY + (0 if run is None else strategy.repeat_cost))
        if run is not None and strategy.sweeps:
            run = pilot.sweep(run)
        bucket.effort += 1 + pilot.actions // _ACTIONS_A_MACRO
        return run

    def _retry(self, node: Node, macro: MacroMove, penalty: i64) -> None:
        macro.tries += 1
        macro.rank += penalty * macro.tries
        place = len(node.macros)
        while place > 0 and node.macros[place - 1].rank <= macro.rank:
            place -= 1
        node.macros.insert(place, macro)

    def _add(self, parent: Node | None, run: Run) -> None:
        state = AbstractState(self._level, run.engine)
        signature = state.signature()
        exact = mix(signature, movers_signature(run.engine, EVERYWHERE))
        if exact in self._seen:
            return
        self._seen.add(exact)
        repeats = self._repeats.get(signature, 0)
        self._repeats[signature] = repeats + 1
        estimate = Estimate(state, self._push_cache, self._urgent)
        macros = macros_in(state)
        for macro in macros:
            macro.rank = estimate.rank(macro) + macro.walk.length // _STEPS_A_RANK
            macro.rank += self._rng.below(self._strategy.noise) + self._pilot.misses(macro)
        for index, (_, block, target) in enumerate(estimate.deliveries):
            macros.append(
                _delivery(2 * index + self._rng.below(self._strategy.noise) - 1, block, target)
            )
        self._macro_count += len(macros)
        if movers_signature(run.engine, EVERYWHERE) != state.player:
            macros += [_pause(_PAUSE + index, each) for index, each in enumerate(_PAUSES)]
        macros.append(_wandering(_WANDER if state.monsters else 2 * _WANDER))
        macros.sort(key=_rank)
        macros.reverse()
        work = estimate.work + estimate.urgency + self._strategy.repeat_cost * repeats
        work += self._strategy.stale_cost * self._novelty.staleness(state, estimate.obstacles) // 2
        node = Node(parent, run, work, macros)
        if estimate.work < self.least_work:
            self.least_work, self._best = estimate.work, node
        if parent is not None:
            self._keep_game(node)
        key = mix(state.inventory_signature(), estimate.work // self._strategy.bucket_width)
        bucket = self._buckets.get(key)
        if bucket is None:
            bucket = self._buckets[key] = Bucket()
            self._all_buckets.append(bucket)
        self._enqueue(bucket, node)

    def _enqueue(self, bucket: Bucket, node: Node) -> None:
        self._count += 1
        if node.macros:
            heappush(bucket.nodes, (node.work + node.macros[-1].rank, -self._count, node))
            self._pending += 1
        if bucket.nodes:
            priority = bucket.nodes[0][0] + bucket.effort * self._strategy.effort_cost // 16
            if priority != bucket.priority:
                bucket.priority = priority
                heappush(self._queue, (priority, -self._count, bucket))
        else:
            bucket.priority = FAR  # its entry may be dropped while it is empty

    def _run_of(self, node: Node) -> Run:
        """Return the node's game. If that was dropped, replay it from the nearest ancestor."""
        if node.run is not None:
            return node.run
        ancestor = node
        while ancestor.run is None:
            assert ancestor.parent is not None
            ancestor = ancestor.parent
        run = ancestor.run.copy()
        run.follow(node.history)
        node.run = run
        self._keep_game(node)
        return run

    def _keep_game(self, node: Node) -> None:
        """At the memory limit, drop the game of a random node to make room."""
        if len(self._with_games) < self._most_games:
            self._with_games.append(node)
        else:
            place = self._rng.below(self._most_games)
            self._with_games[place].run = None
            self._with_games[place] = node


def _rank(macro: MacroMove) -> int:
    return macro.rank


def _delivery(rank: int, block: int, target: int) -> MacroMove:
    macro = MacroMove(Walk(None, WAIT, NO_WAY), target, WAIT, False)
    macro.block = block
    macro.rank = rank
    return macro


def _wandering(rank: int) -> MacroMove:
    macro = _pause(rank, _LONGEST_WANDER)
    macro.wanders = True
    return macro


def _pause(rank: int, actions: int) -> MacroMove:
    macro = MacroMove(Walk(None, WAIT, NO_WAY), NO_WAY, WAIT, False)
    macro.waits = actions
    macro.rank = rank
    return macro
