"""The seed, stepping and first random force floor of a route, and a search over seeds."""

import time

from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.route import FIRST_FORCES, STEPPINGS
from tilecade.chips.routes.draft import Draft
from tilecade.play.app import Screen
from tilecade.play.chips.routing.bench import SECONDS_A_FRAME, Bench
from tilecade.play.widgets.menu import Item, Menu, action, choice, fact, text
from tilecade.play.widgets.text_entry import TextEntry

_SEEDS = 1 << 31


class StartMenu(Menu):
    title = "Seed and stepping"

    def __init__(self, room: Screen, bench: Bench) -> None:
        super().__init__(room.app, over=room)
        self._room = room
        self._bench = bench

    def items(self) -> list[Item]:
        start = self._bench.draft.start
        items = [
            action("Seed", self._ask_seed, "It decides all that is random.", str(start.seed)),
            choice(
                "Stepping", STEPPINGS[start.step], self._next_step, "When teeth and blobs move."
            ),
        ]
        if start.ruleset is Ruleset.LYNX:
            about = "Where the first random force floor sends its rider."
            items.append(
                choice("First force", FIRST_FORCES[start.force_direction], self._turn, about)
            )
        about = "Play these moves on seed after seed."
        return [*items, action("Find a seed that wins", self._search, about)]

    def _next_step(self, direction: int) -> None:
        start = self._bench.draft.start
        stride = 4 if start.ruleset is Ruleset.MS else 1
        self._bench.restart_with(start._replace(step=(start.step + stride * direction) % 8))

    def _turn(self, direction: int) -> None:
        start = self._bench.draft.start
        turned = (start.force_direction + direction) % 4
        self._bench.restart_with(start._replace(force_direction=turned))

    def _ask_seed(self) -> None:
        def done(typed: str) -> None:
            if typed.isascii() and typed.isdigit() and int(typed) < _SEEDS:
                self._bench.restart_with(start._replace(seed=int(typed)))
            else:
                self.app.notify(f"A seed is a whole number from 0 to {_SEEDS - 1}.")

        start = self._bench.draft.start
        self.app.push(TextEntry(self.app, "Seed", "", "Seed", done, str(start.seed), self._room))

    def _search(self) -> None:
        self.app.push(_SeedSearch(self._room, self._bench))


class _SeedSearch(Menu):
    """It goes on while it is open, and so also tells how likely the route is to win."""

    title = "Seed search"

    def __init__(self, room: Screen, bench: Bench) -> None:
        super().__init__(room.app, over=room)
        self._room = room
        self._bench = bench
        self._tried = self._wins = 0
        self._best: Draft | None = None
        self._is_luckless = False
        self._trial = self._draft(bench.draft.start.seed)

    def items(self) -> list[Item]:
        items = [fact("Seeds tried", str(self._tried)), fact("Wins", str(self._wins)), text()]
        if self._is_luckless:
            items.append(
                text("Nothing random happens on this route, so the seed makes no difference.")
            )
        if best := self._best:
            time_left = self._bench.time_at(best.clock, best)
            items.append(action(f"Use seed {best.start.seed}", self._use, detail=time_left))
        return [*items, action("Stop", self.back)]

    def tick(self) -> None:
        super().tick()
        deadline = time.perf_counter() + SECONDS_A_FRAME
        while time.perf_counter() < deadline and not self._is_luckless:
            if not (trial := self._trial).forward():
                self._tried += 1
                self._wins += trial.is_won
                if trial.is_won and (not self._best or trial.clock < self._best.clock):
                    self._best = trial
                    self.select_first()
                self._is_luckless = trial.timeline.engine.random == trial.start.seed % _SEEDS
                self._trial = self._draft(trial.start.seed + 1)

    def _draft(self, seed: int) -> Draft:
        draft = self._bench.draft
        return Draft(draft.level, draft.start._replace(seed=seed % _SEEDS), draft.turns)

    def _use(self) -> None:
        assert self._best
        self._bench.restart_with(self._best.start)
        self.app.return_to(self._room)
