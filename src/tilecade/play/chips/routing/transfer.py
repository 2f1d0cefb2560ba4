"""Moves into and out of the route room: as text, and as files."""

import re
from dataclasses import replace
from functools import partial

from tilecade.chips.errors import FormatError
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.route import CLICKS, KEYS
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.notation import MOST_TURNS, read_turns, write_turns
from tilecade.paths import data_dir
from tilecade.play.app import App, Screen
from tilecade.play.chips.routing.bench import Bench
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import TextEntry, typed_path
from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file
from tilecade.store.packs import run_files
from tilecade.text import sentence, wrap
from tilecade.ui.views.screen import Page

_ROUTE = re.compile(f"[{re.escape(''.join(KEYS))}{CLICKS}]+")
_COLUMNS = 40
_MOST_LINES_SHOWN = 9


def show_moves(room: Screen, bench: Bench) -> str:
    """Copy the stretch, and return it."""
    moves = write_turns(bench.draft.turns[bench.stretch], bench.draft.start.ruleset)
    if moves:
        room.app.push(_Copied(room, moves))
    else:
        room.app.notify("There are no moves to copy.")
    bench.mark = None
    return moves


class _Copied(Menu):
    title = "Copied"

    def __init__(self, room: Screen, moves: str) -> None:
        super().__init__(room.app, over=room)
        self._moves = moves
        lines = wrap(moves[: 2 * _COLUMNS * _MOST_LINES_SHOWN], _COLUMNS)
        self._shown = " ".join(lines[:_MOST_LINES_SHOWN]) + " ..." * (
            len(lines) > _MOST_LINES_SHOWN
        )

    def items(self) -> list[Item]:
        return [text(self._shown), text(), action("Done", self.back)]

    def page(self) -> Page:
        return replace(super().page(), copied=self._moves)


class _MoveEntry(TextEntry):
    longest = MOST_TURNS


def ask_moves(room: Screen, bench: Bench, suggestion: str) -> None:
    def play(typed: str) -> None:
        try:
            if "-" in typed and _ROUTE.fullmatch(typed):  # as a route file has them
                turns = bench.draft.turns_for(typed)
            else:
                turns = read_turns(typed, bench.draft.start.ruleset)
        except FormatError as error:
            ask_moves(room, bench, typed)
            room.app.notify(sentence(str(error)))
        else:
            if turns:
                bench.play(turns)

    prompt = "Paste or type moves, such as 2L 3U [1/2] RDR."
    room.app.push(_MoveEntry(room.app, "Paste", prompt, "Moves", play, suggestion, room))


def ask_file(app: App, bench: Bench) -> None:
    if desk := app.platform.file_desk:
        desk.ask_for(",".join(run_files.SUFFIXES))
    else:
        prompt = "Type where the route or TWS file is, or drop it on the window."
        app.push(TextEntry(app, "Open", prompt, "File", partial(open_file, app, bench)))


def open_file(app: App, bench: Bench, typed: str) -> None:
    level, ruleset = bench.draft.level, bench.draft.start.ruleset
    try:
        runs = (
            run_files.read_runs(typed_path(typed), Pack(levels=(level,)), level) if typed else None
        )
    except FormatError as error:
        app.notify(str(error))
        return
    if runs and runs.ruleset is not ruleset:
        app.notify(f"That run is under {runs.ruleset.label} rules, not {ruleset.label}.")
    elif runs:
        bench.take_up(Draft.of(level, runs.solutions[0]), 0)


def export(app: App, bench: Bench) -> None:
    try:
        name, data = run_files.route_file(bench.draft.level, bench.whole_run())
        if desk := app.platform.file_desk:
            desk.hand_over(name, data)
            return
        notes = replace_file(path := data_dir() / "routes" / name, data)
    except (FormatError, StoreError) as error:
        app.notify(str(error))
    else:
        for message in (f"The route is in {path}", *notes):
            app.notify(message)
