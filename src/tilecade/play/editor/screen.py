"""The editor: it takes the mouse, shortcuts and commands, and gives an `EditorView`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tilecade.chips.editing import Document, Layer
from tilecade.chips.editing.cells import Spot, on_map
from tilecade.chips.editing.foresight import Passage, passages, started_at
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.start import lynx_only
from tilecade.play.app import App, Screen
from tilecade.play.chips.level import new_timeline
from tilecade.play.chips.replay import ReplayViewer
from tilecade.play.chips.routing.entry import open_room
from tilecade.play.editor.files.open_pack import OpenPack, for_editing
from tilecade.play.editor.pages.details import Properties, Wiring
from tilecade.play.editor.pages.levels import LevelList
from tilecade.play.editor.pages.menu import EditorMenu, FindingList, KeyList
from tilecade.play.editor.pages.story import PackDetails, StoryPages
from tilecade.play.editor.pages.things import ThingList
from tilecade.play.editor.playtest import Playtest
from tilecade.play.editor.review import Review
from tilecade.play.editor.status import status_of
from tilecade.play.editor.tools.toolbox import Toolbox
from tilecade.play.keys import Repeater
from tilecade.play.widgets.menu import cycled
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.ui import editor_commands
from tilecade.ui.events import (
    Command,
    Dropped,
    Event,
    Hover,
    Interrupted,
    Key,
    Mouse,
    Shortcut,
    Touch,
)
from tilecade.ui.views.editor import EditorView, Tool
from tilecade.ui.views.screen import KeyHint, View

_STEPS = ("step_on", "step_back")
_REPEATING = (*_STEPS, "undo", "redo", "previous", "next", *editor_commands.NUDGES)


def open_editor(
    app: App, pack: Pack | None = None, index: int = 0, ruleset: Ruleset | None = None
) -> None:
    """Edit a new pack, or one that is being played."""
    try:
        Editor(app, pack and for_editing(pack), index, ruleset).open()
    except FormatError as error:
        app.notify(str(error))


class Editor(Screen):
    def __init__(
        self, app: App, pack: Pack | None = None, index: int = 0, ruleset: Ruleset | None = None
    ) -> None:
        """It is saved to the pack's path. If there is none, saving asks."""
        super().__init__(app)
        self._file = OpenPack(self, pack, self._opened)
        self.document.index = min(index, len(self.document.levels) - 1)
        self._chosen_ruleset = ruleset or self.document.ruleset
        self._toolbox = Toolbox(self.document, app.notify)
        self._review = Review(app.platform.long_work)
        self._repeater = Repeater()
        self._hovered: Command | None = None
        self._spotlight: Spot | None = None
        self._awaits_start = False  # the next click says where to play from
        self._own_page = 0
        self._passages_of: object = None
        self._passages: tuple[Passage, ...] = ()
        self._actions = self._all_actions()

    @property
    def document(self) -> Document:
        return self._file.document

    @property
    def _ruleset(self) -> Ruleset:
        return Ruleset.LYNX if self.document.definitions else self._chosen_ruleset

    def open(self) -> None:
        self.app.push(self)
        self._file.offer_recovery()

    def handle(self, event: Event) -> None:
        self._toolbox.follow_definitions()
        match event:
            case Mouse():
                self._mouse(event)
            case Hover(command):
                self._hovered = command
            case Command("tile", tile):
                self._toolbox.select_tile(tile)
            case Command("finding", index):
                self._show_finding(index)
            case Command(name):
                self.run(name)
            case Shortcut(chord) if (
                chord in editor_commands.BY_CHORD or chord in editor_commands.NUDGES
            ):
                name = editor_commands.BY_CHORD.get(chord, chord)
                if name in _REPEATING:
                    self._repeater.press(name)
                self.run(name)
            case Key("pad_b" | "pad_start", down=True):  # a pad can at least get out again
                self.run("menu")
            case Key(down=False):
                self._repeater.release()
            case Interrupted():
                self._repeater.release()
                self._toolbox.finish()

    def run(self, name: str) -> None:
        if name not in _STEPS and self._review.report.walk.step:
            self._review.step(None)
            if name == "menu":
                return
        if name == "menu" and (self._toolbox.busy or self._toolbox.selection or self._awaits_start):
            self._toolbox.cancel()
            self._awaits_start = False
            return
        self._toolbox.finish()
        self._spotlight, self._awaits_start = None, False
        try:
            self._actions[name]()
        except UnplayableError as error:
            self.app.notify(f"{self._ruleset.label} cannot play this level: {error}.")

    def tick(self) -> None:
        if name := self._repeater.tick():
            self.run(name)
        self._review.follow(self.document, self._ruleset, self._file.mistake)
        if not self._toolbox.dragging:
            self._review.work()
            self._file.tick()

    def tick_beneath(self) -> None:
        self._file.tick()

    def view(self) -> View:
        document, workspace, report = self.document, self._toolbox.workspace(), self._review.report
        count, hovered = len(document.levels), self._hovered
        possible = {
            "undo": document.can_undo,
            "redo": document.can_redo,
            "previous": document.index > 0,
            "next": document.index < count - 1,
        }
        through = self._passages_under_mouse()
        status = status_of(workspace, report.findings, hovered, through)
        if report.walk.step:
            place = f"Step {report.walk.step} of {len(report.walk.route) - 1}"
            status = place, "This is the solver's game. Esc goes back to the level."
        if self._awaits_start:
            status = "Play from where?", "Click a cell."
        editor = EditorView(
            workspace,
            report,
            self._file.name,
            document.modified,
            f"Level {document.index + 1} of {count}",
            self._ruleset.label,
            status,
            (hovered.name, hovered.value) if hovered else None,
            frozenset(name for name, can in possible.items() if not can),
            self._spotlight,
            self._own_page,
            through,
        )
        return View(editor=editor, hints=self._hints())

    def takes_file(self, dropped: Dropped) -> bool:
        try:
            self._file.open_pack(load_for_editing(Path(dropped.path)))
        except FormatError as error:
            self.app.notify(str(error))
        return True

    def delays_quit(self) -> bool:
        self._toolbox.finish()
        if self.document.modified:
            self._file.confirm_unsaved(self.app.quit)
        return self.document.modified

    def cover(self) -> None:
        self._toolbox.cancel()
        self._repeater.release()
        self._hovered = None

    def uncover(self) -> None:
        self._review.follow(self.document, self._ruleset, self._file.mistake)

    def close(self) -> None:
        self._review.stop_solving()
        self._file.keep_draft()

    def _all_actions(self) -> dict[str, Callable[[], object]]:
        toolbox, file, push = self._toolbox, self._file, self.app.push
        return {
            **{tool.value: partial(toolbox.select_tool, tool) for tool in Tool},
            **{
                name: partial(toolbox.nudge, *step) for name, step in editor_commands.NUDGES.items()
            },
            "layer": self._next_layer,
            "undo": partial(self._undo_or_redo, Document.undo),
            "redo": partial(self._undo_or_redo, Document.redo),
            "rotate": toolbox.rotate,
            "mirror": toolbox.mirror,
            "flip": toolbox.flip,
            "all": toolbox.select_all,
            "cut": toolbox.cut,
            "copy": toolbox.copy,
            "paste": toolbox.paste,
            "clear": toolbox.clear,
            "play": self._play,
            "play_here": self._play_here,
            "solve": lambda: self._review.toggle_solver(
                self.document.level, self._ruleset, self._kept_run()
            ),
            "step_on": partial(self._review.step, 1),
            "step_back": partial(self._review.step, -1),
            "paths": self._toggle_paths,
            "story": lambda: push(StoryPages(self, self.document)),
            "pack": lambda: push(PackDetails(self, self.document)),
            "rules": self._next_ruleset,
            "properties": lambda: push(Properties(self, toolbox)),
            "wires": lambda: push(Wiring(self, toolbox, self._show)),
            "findings": lambda: push(
                FindingList(self, self._review.report.findings, self._show_finding)
            ),
            "levels": lambda: push(LevelList(self, file)),
            "things": lambda: push(ThingList(self, file, toolbox.select_tile)),
            "more_things": self._turn_own_page,
            "previous": partial(self._switch_level, -1),
            "next": partial(self._switch_level, 1),
            "new": file.new,
            "open": file.open,
            "save": file.save,
            "save_as": file.save_as,
            "keys": lambda: push(KeyList(self, self.run)),
            "menu": self._open_menu,
        }

    def _hints(self) -> tuple[KeyHint, ...]:
        turning = editor_commands.hints("rotate", "mirror", "flip")
        if self._toolbox.pasting:
            return (KeyHint("Click", "put it down"), *turning, KeyHint("Esc", "cancel"))
        if self._toolbox.selection:
            return (
                *turning,
                *editor_commands.hints("cut", "copy", "clear"),
                KeyHint("Esc", "let go"),
            )
        looking = KeyHint("Wheel", "zoom"), KeyHint("Space+drag", "pan")
        steps = _STEPS if self._review.solution else ()
        return (*editor_commands.hints("keys", *steps, "undo", "redo", "rotate"), *looking)

    def _passages_under_mouse(self) -> tuple[Passage, ...]:
        cursor = None if self._toolbox.dragging else self._toolbox.cursor
        if (subject := (self.document.level, self._ruleset, cursor)) != self._passages_of:
            self._passages_of = subject
            self._passages = tuple(passages(subject[0], subject[1], cursor)) if cursor else ()
        return self._passages

    def _toggle_paths(self) -> None:
        self._review.shows_paths ^= True

    def _mouse(self, event: Mouse) -> None:
        if event.touch is Touch.PRESS:
            self._spotlight = None
            if self._review.report.walk.step:  # the click was aimed at another picture
                self._review.step(None)
                return
        if event.touch is Touch.PRESS and self._awaits_start and self._toolbox.cursor:
            self.run("play_here")
        else:
            self._toolbox.mouse(event)

    def _opened(self) -> None:
        self._toolbox.cancel()
        self._toolbox.document = self.document
        self._chosen_ruleset = self.document.ruleset

    def _undo_or_redo(self, step: Callable[[Document], bool]) -> None:
        self._toolbox.cancel()
        step(self.document)

    def _switch_level(self, step: int) -> None:
        self._toolbox.cancel()
        self.document.index = max(0, min(self.document.index + step, len(self.document.levels) - 1))

    def _turn_own_page(self) -> None:
        self._own_page += 1

    def _next_layer(self) -> None:
        self._toolbox.layer = cycled(list(Layer), self._toolbox.layer, 1)

    def _next_ruleset(self) -> None:
        if definitions := self.document.definitions:
            self.app.notify(f"No other rules: {lynx_only(definitions)}.")
        else:
            self._chosen_ruleset = cycled(list(Ruleset), self._ruleset, 1)

    def _show_finding(self, index: int) -> None:
        findings = self._review.report.findings
        self._show(findings[index].cell if index < len(findings) else None)

    def _show(self, spot: Spot | None) -> None:
        self._spotlight = spot if spot and on_map(spot) else None

    def _play(self) -> None:
        timeline = new_timeline(self.app, self.document.level, self._ruleset)
        self.app.push(Playtest(self.app, timeline, self.document.keep_run, self._kept_run()))

    def _kept_run(self) -> Solution | None:
        return next((run for run in self.document.runs() if run.ruleset is self._ruleset), None)

    def _play_here(self) -> None:
        if cursor := self._toolbox.cursor:
            level = started_at(self.document.level, cursor)
            self.app.push(Playtest(self.app, new_timeline(self.app, level, self._ruleset), None))
        else:
            self._awaits_start = True

    def _open_menu(self) -> None:
        more: dict[str, Callable[[], None]] = {
            f"Watch the {run.ruleset.label} run": partial(self._watch, run)
            for run in self.document.runs()
        }
        if solution := self._review.solution:
            more["Watch the solver's run"] = partial(self._watch, solution)
            more["Keep the solver's run"] = partial(self.document.keep_run, solution)
        more["Leave the editor"] = partial(
            self._file.confirm_unsaved, partial(self.app.leave, self)
        )
        self.app.push(EditorMenu(self, self.run, more))

    def _watch(self, run: Solution) -> None:
        app, document = self.app, self.document
        try:
            take_over = partial(Playtest, app, keep=document.keep_run)
            route = partial(open_room, app, document.level, document.keep_run, run)
            app.push(
                ReplayViewer(app, document.level, run, lambda at: app.push(take_over(at)), route)
            )
        except UnplayableError as error:
            app.notify(f"The run cannot be played: {error}.")
