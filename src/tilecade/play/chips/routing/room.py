"""The route room's screen: its keys, and its menu."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tilecade.chips.engine.codes import CLICK_REACH, SIZE
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import Move, click
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.turns import STEP_TICKS
from tilecade.chips.solver import improve
from tilecade.play.app import App
from tilecade.play.chips.keymap import LOOK_KEYS, MOVES, action_of, key_hints
from tilecade.play.chips.replay import ReplayViewer
from tilecade.play.chips.routing import transfer
from tilecade.play.chips.routing.bench import Bench
from tilecade.play.chips.routing.display import Display, difference
from tilecade.play.chips.routing.pages import Lists, States, ask_time
from tilecade.play.chips.routing.start import StartMenu
from tilecade.play.keys import PAUSE_KEYS
from tilecade.play.widgets.menu import Item, Menu, action, choice, heading, record, text
from tilecade.play.widgets.repeating import RepeatingScreen
from tilecade.play.widgets.task import Task
from tilecade.ui.events import Dropped, Event, Pick
from tilecade.ui.key_names import key_label
from tilecade.ui.views.screen import KeyHint, View

_LEAP = 10  # in turns
_IMPROVING = 4  # seconds
_VERTICAL = Move.NORTH | Move.SOUTH
_BOUND = ("wait", "rewind", "map")  # the player's own keys for these work here too
_REPEATING = ("rewind", "redo", "back", "on")


class _Command(NamedTuple):
    label: str
    keys: str  # the first is the one shown
    help: str = ""


_COMMANDS = {
    "half": _Command("Half wait", "h pad_rb"),
    "quarter": _Command("Quarter wait", "q", "Under Lynx."),
    "diagonal": _Command("Diagonal", "x", "Under Lynx: then give its two ways."),
    "redo": _Command("Redo", "y pad_y"),
    "back": _Command("Ten back", "leftbracket pad_lt"),
    "on": _Command("Ten on", "rightbracket pad_rt"),
    "start": _Command("To the start", "home"),
    "end": _Command("To the end", "end"),
    "jump": _Command("Jump to a time", "j"),
    "insert": _Command("Insert", "i insert", "A new move keeps those ahead of it."),
    "cut": _Command("Cut", "delete", "Take out the next move, or the marked stretch."),
    "mark": _Command("Mark", "k", "The stretch runs from here to where you go next."),
    "copy": _Command("Copy", "c", "The marked stretch, or all the moves."),
    "paste": _Command("Paste", "v", "Or type moves, such as 2L 3U [1/2] RDR."),
    "states": _Command("Saved states", "n", "Save, load and compare."),
    "lists": _Command("Monster list", "l", "And the slip list."),
    "seed": _Command("Seed and stepping", "g", "And a search for a seed that wins."),
    "improve": _Command("Make it faster", "b", "The marked stretch, or the whole route."),
    "watch": _Command("Watch it", "enter", "At the game's own speed."),
    "open": _Command("Open a file", "o", "A route of SuperCC's, or a TWS."),
    "export": _Command("Save as a route", "f", "A file that SuperCC opens."),
}
_BY_KEY = {key: name for name, command in _COMMANDS.items() for key in command.keys.split()}
_IN_THE_MENU = ("states", "lists", "seed", "copy", "paste", "improve", "watch", "open", "export")


class RouteRoom(RepeatingScreen):
    def __init__(
        self,
        app: App,
        draft: Draft,
        keep: Callable[[Solution], object],
        best: Solution | None = None,
    ) -> None:
        """`keep` is given each win that is made here. Wins are compared with the `best`."""
        super().__init__(app)
        self.bench = Bench(app, draft, keep)
        self.display = Display(self.bench)
        self.display.reference = ("the best", best.ticks) if best else None
        self._diagonal: int | None = None  # the ways that it has been given so far
        self._copied = ""

    def handle(self, event: Event) -> None:
        if isinstance(event, Pick):
            self._click(event)
        super().handle(event)

    def repeats(self, key: str) -> bool:
        return self._meaning(key) in _REPEATING

    def press(self, key: str) -> None:
        meaning = self._meaning(key)
        if meaning in MOVES:
            self._move(int(MOVES[meaning]))
            return
        self._diagonal = None
        if meaning:
            self.run(meaning)
        elif key in PAUSE_KEYS:
            self.app.push(_RoomMenu(self))
        elif key in LOOK_KEYS:
            self.bench.scene.look_further(LOOK_KEYS[key])

    def run(self, name: str) -> None:
        bench, push, position = self.bench, self.app.push, self.bench.draft.position
        actions: dict[str, Callable[[], object]] = {
            "wait": partial(bench.wait, STEP_TICKS),
            "half": partial(bench.wait, STEP_TICKS // 2),
            "quarter": partial(bench.wait, 1),
            "diagonal": self._begin_diagonal,
            "rewind": bench.undo,
            "redo": bench.redo,
            "back": partial(bench.go_to, position - _LEAP),
            "on": partial(bench.go_to, position + _LEAP),
            "start": partial(bench.go_to, 0),
            "end": partial(bench.go_to, len(bench.draft.turns)),
            "jump": partial(ask_time, self, bench),
            "insert": lambda: setattr(bench, "keeps_rest", not bench.keeps_rest),
            "cut": bench.cut,
            "mark": lambda: setattr(bench, "mark", position if bench.mark is None else None),
            "map": lambda: setattr(bench.scene, "whole_map", not bench.scene.whole_map),
            "copy": self._copy,
            "paste": lambda: transfer.ask_moves(self, bench, self._copied),
            "states": lambda: push(States(self, bench)),
            "lists": lambda: push(Lists(self, bench)),
            "seed": lambda: push(StartMenu(self, bench)),
            "improve": self._improve,
            "watch": self._watch,
            "open": partial(transfer.ask_file, self.app, bench),
            "export": partial(transfer.export, self.app, bench),
        }
        actions[name]()

    def tick(self) -> None:
        super().tick()
        self.bench.tick()

    def tick_beneath(self) -> None:
        self.bench.tick()

    def takes_file(self, dropped: Dropped) -> bool:
        transfer.open_file(self.app, self.bench, dropped.path)
        return True

    def close(self) -> None:
        self.bench.close()

    def view(self) -> View:
        asks = "" if self._diagonal is None else "Give the diagonal's two ways."
        wait, undo = (key_hints(self.app.settings, name) for name in ("wait", "rewind"))
        undo = tuple(KeyHint(hint.key, "undo") for hint in undo)
        own = self._hints("redo", "half", "insert", "cut", "states", "copy", "paste")
        return View(
            self.display.view(asks),
            hints=(KeyHint("Esc", "menu"), *undo, *own[:1], *wait, *own[1:]),
        )

    def key_for(self, name: str) -> str:
        """A key that the player has bound to walking is no longer the room's."""
        free = (key for key in _COMMANDS[name].keys.split() if self._meaning(key) == name)
        return key_label(next(free, ""))

    def _hints(self, *names: str) -> list[KeyHint]:
        keys = {name: self.key_for(name) for name in names}
        return [KeyHint(key, _COMMANDS[name].label.lower()) for name, key in keys.items() if key]

    def _meaning(self, key: str) -> str | None:
        bound = action_of(self.app.settings, key)
        return bound if bound in (*MOVES, *_BOUND) else _BY_KEY.get(key)

    def _move(self, move: int) -> None:
        self.bench.scene.look = 0
        if self._diagonal is not None:
            if not self._diagonal or bool(self._diagonal & _VERTICAL) == bool(move & _VERTICAL):
                self._diagonal = move
                return
            move, self._diagonal = move | self._diagonal, None
        self.bench.play([move])

    def _begin_diagonal(self) -> None:
        if self.bench.draft.start.ruleset is Ruleset.LYNX:
            self._diagonal = 0
        else:
            self.app.notify("Only Lynx has diagonals.")

    def _click(self, pick: Pick) -> None:
        draft = self.bench.draft
        y, x = divmod(draft.timeline.engine.player_cell(), SIZE)
        is_near = max(abs(pick.x - x), abs(pick.y - y)) <= CLICK_REACH
        if draft.start.ruleset is Ruleset.MS and is_near:
            self.bench.play([click(pick.x - x, pick.y - y)])

    def _copy(self) -> None:
        self._copied = transfer.show_moves(self, self.bench)

    def _improve(self) -> None:
        bench, stretch = self.bench, self.bench.stretch
        run, level = bench.whole_run(), bench.draft.level
        if not bench.outlook.is_won:
            self.app.notify("Only a route that wins can be made faster.")
            return

        def take_up(faster: Solution) -> None:
            if faster.ticks < run.ticks:
                bench.take_up(Draft.of(level, faster), stretch.start, is_changed=True)
                gain = difference(run.ruleset, faster.ticks, run.ticks)
                self.app.notify(f"It found {gain} s. The old route is among the saved states.")
            else:
                self.app.notify("It found nothing faster.")

        first, last = map(bench.outlook.tick_at, (stretch.start, stretch.stop))
        work = partial(improve, level, run, seconds=_IMPROVING, first_tick=first, last_tick=last)
        job = self.app.platform.long_work.compute(work)
        self.app.push(Task(self.app, "Looking for a faster way", job, take_up, ()))

    def _watch(self) -> None:
        bench = self.bench
        if bench.draft.turns:
            run = bench.whole_run()
            self.app.push(
                ReplayViewer(
                    self.app, bench.draft.level, run, lambda at: bench.go_to_tick(at.engine.tick)
                )
            )


class _RoomMenu(Menu):
    title = "Route room"

    def __init__(self, room: RouteRoom) -> None:
        super().__init__(room.app, over=room)
        self._room = room

    def items(self) -> list[Item]:
        room = self._room
        return [
            action("Go on", self.back),
            action("Keys", self.leaving(lambda: self.app.push(_KeyList(room)))),
            *map(self._command, _IN_THE_MENU),
            *map(self._layer, ("numbers", "wires", "path")),
            action("Leave the room", lambda: self.app.leave(room), "The route waits for you."),
        ]

    def _command(self, name: str) -> Item:
        command, room = _COMMANDS[name], self._room
        then = self.leaving(partial(room.run, name))
        return action(command.label, then, command.help, room.key_for(name))

    def _layer(self, name: str) -> Item:
        layers = self._room.display.layers
        is_on = getattr(layers, name)
        return choice(
            f"Show {name}", "on" if is_on else "off", lambda _: setattr(layers, name, not is_on)
        )


class _KeyList(Menu):
    title = "Keys"

    def __init__(self, room: RouteRoom) -> None:
        super().__init__(room.app, over=room)
        self._items = [
            text("Walk, wait, undo (rewind) and the map have your usual keys."),
            heading("", ""),
            *(
                record(
                    (each.label, room.key_for(name)),
                    self.leaving(partial(room.run, name)),
                    each.help,
                )
                for name, each in _COMMANDS.items()
            ),
        ]

    def items(self) -> list[Item]:
        return self._items
