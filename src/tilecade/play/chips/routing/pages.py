"""The route room's pages: saved states, the monster and slip lists, and a time to jump to."""

import re
from functools import partial

from tilecade.chips.engine.codes import SIZE, TICKS_A_SECOND
from tilecade.chips.routes.turns import UNIT_TICKS
from tilecade.chips.runs.clock import UNTIMED_LIMIT
from tilecade.chips.runs.movers import Mover, monster_list, slip_list
from tilecade.play.app import Screen
from tilecade.play.chips.routing.bench import Bench
from tilecade.play.chips.routing.display import difference
from tilecade.play.widgets.menu import Item, Menu, action, heading, record, text
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.text import plain, shortened

_NAME_COLUMNS = 20
_HEADINGS = ("up", "left", "down", "right", "")
_TIME = re.compile(r"\[?([0-9]{1,5})(?:[.,]([0-9]{1,2}))?\]?")


class States(Menu):
    title = "Saved states"

    def __init__(self, room: Screen, bench: Bench) -> None:
        super().__init__(room.app, over=room)
        self._room = room
        self._bench = bench
        self.reference = ""  # the state that the others are compared with, or the present

    def items(self) -> list[Item]:
        bench, named = self._bench, self._bench.states.named
        base = named[self.reference].clock if self.reference in named else bench.draft.clock
        than = self.reference if self.reference in named else "now"
        rows = [
            record(
                (
                    shortened(name, _NAME_COLUMNS),
                    bench.time_at(state.clock),
                    difference(bench.draft.start.ruleset, state.clock, base),
                ),
                partial(self._open, name),
                f"The gain is in seconds left, against {than}.",
            )
            for name, state in named.items()
        ]
        save = action("Save this state", self._ask_name, detail=bench.time_at(bench.draft.clock))
        return [save, *([heading("State", "Clock", "Gain"), *rows] if rows else [])]

    def _open(self, name: str) -> None:
        self.app.push(_State(self, self._room, self._bench, name))

    def _ask_name(self) -> None:
        named = self._bench.states.named
        free = next(name for n in range(1, len(named) + 2) if (name := f"State {n}") not in named)
        prompt = "It keeps all the moves, and your place in them."
        self.app.push(TextEntry(self.app, "Save", prompt, "Name", self._save, free, self._room))

    def _save(self, name: str) -> None:
        states = self._bench.states
        if old := states.named.get(name):
            states.put(f"{name} (old)", old)
        states.put(name, self._bench.state())


class _State(Menu):
    def __init__(self, states: States, room: Screen, bench: Bench, name: str) -> None:
        super().__init__(room.app, over=room)
        self.title = shortened(name, _NAME_COLUMNS)
        self._states, self._bench, self._name = states, bench, name

    def items(self) -> list[Item]:
        states, bench, name = self._states, self._bench, self._name
        compare = partial(setattr, states, "reference", name)
        return [
            action("Load", states.leaving(partial(bench.load, bench.states.named[name]))),
            action("Compare the others with it", self.leaving(compare)),
            action("Delete", self.leaving(partial(bench.states.put, name, None))),
        ]


class Lists(Menu):
    title = "Monster list"

    def __init__(self, room: Screen, bench: Bench) -> None:
        super().__init__(room.app, over=room)
        engine, self._things = bench.draft.timeline.engine, bench.draft.level.definitions
        self._items: list[Item] = []
        lists = (("", "Monster", monster_list(engine)), ("s", "Slip list", slip_list(engine)))
        for prefix, title, movers in lists:
            self._items += [heading("#", title, "At", "Going")] * bool(movers)
            self._items += [self._row(f"{prefix}{n}", each) for n, each in enumerate(movers, 1)]

    def items(self) -> list[Item]:
        return self._items or [text("Both lists are empty."), action("Done", self.back)]

    def _row(self, number: str, mover: Mover) -> Item:
        name, (y, x) = plain(self._things[mover.tile].name), divmod(mover.cell, SIZE)
        return record(
            (number, shortened(name, 14), f"{x}, {y}", _HEADINGS[mover.heading]), self.back
        )


def ask_time(room: Screen, bench: Bench) -> None:
    def jump(typed: str) -> None:
        if not (time := _TIME.fullmatch(typed)):
            room.app.notify(f"Type a time such as {now}.")
            return
        hundredths = 100 * int(time[1]) + int((time[2] or "99").ljust(2, "0"))
        limit = bench.draft.level.time_limit or UNTIMED_LIMIT
        tick = (100 * limit + 99 - hundredths) * TICKS_A_SECOND // 100
        bench.go_to_tick(tick - tick % UNIT_TICKS[bench.draft.start.ruleset])

    now = bench.time_at(bench.draft.clock)
    prompt = "To the first turn at this time on the clock."
    room.app.push(TextEntry(room.app, "Jump", prompt, "Time", jump, now, room))
