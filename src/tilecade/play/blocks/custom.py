"""The Custom game screen: change a rule set's common values, try them, and save them as a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tomlkit.exceptions import TOMLKitError

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.amounts import PIECE_LETTERS, WIDTHS
from tilecade.blocks.rules.draft import Address, Draft
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import MODES, modes_of
from tilecade.blocks.rules.piece_reader import RANDOMISERS, SPINS
from tilecade.blocks.rules.reader import HEIGHTS, LOOKS, MOST_PREVIEWS
from tilecade.blocks.rules.rule_sets import RULE_SETS, usual_rules
from tilecade.play.app import App
from tilecade.play.blocks.puzzles import first_screen
from tilecade.play.blocks.scene import field_view
from tilecade.play.blocks.series import Series
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, marked, text
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.store.files import StoreError
from tilecade.store.originals import contents_of, replace_file
from tilecade.text import sentence, shorten
from tilecade.textfiles.encoding import decode
from tilecade.ui.views.screen import Page

_UNSAVED = "custom"
_LONGEST_NAME = 24
_LONGEST_VALUE = 14
_SAMPLE_STRENGTH = 2


class _Setting(NamedTuple):
    label: str
    key: str
    values: Sequence[object]
    help: str

    @property
    def address(self) -> Address:
        return tuple(self.key.split("."))


def _frames(*counts: int) -> list[object]:
    return [0, *(f"{count} frames" for count in counts)]


_FLAGS = (False, True)
_PIECES = (PIECE_LETTERS, "IOTJL", "TSZ", "SZ", "JL", "IO", *PIECE_LETTERS)
_SPEEDS = ("60 s", "2 s", "1 s", "0.8 s", "0.5 s", "0.25 s", "0.1 s", "3 frames", "1 G", "instant")
_LOCKS = _frames(10, 15, 20, 30, 45, 60, 120, 600)
_DELAYS = ("player", *_frames(6, 12, 18, 24, 30, 40, 60))
_SETTINGS = (
    _Setting("Width", "width", WIDTHS, "The field's columns."),
    _Setting("Height", "height", HEIGHTS, "The rows that can be seen."),
    _Setting("Look", "look.style", LOOKS, "Tiles and frame. It has no effect on play."),
    _Setting("Pieces", "pieces.use", _PIECES, "Which pieces come."),
    _Setting("Randomiser", "pieces.randomiser", list(RANDOMISERS), "The order they come in."),
    _Setting("Previews", "previews", range(MOST_PREVIEWS + 1), "How many pieces are seen ahead."),
    _Setting("Hold", "hold", _FLAGS, "Whether a piece can be put by."),
    _Setting("Ghost", "ghost", _FLAGS, "Shows where the piece would land."),
    _Setting("Kicks", "turning.kicks", _FLAGS, "A turn with no room may nudge the piece."),
    _Setting("Spins", "turning.spins", list(SPINS), "Which pieces earn more by turning in."),
    _Setting("Gravity", "gravity.speed", _SPEEDS, "The time to fall a row. G is rows a frame."),
    _Setting("Lock delay", "delays.lock", _LOCKS, "How long a piece may rest. 60 frames are 1 s."),
    _Setting("Entry delay", "delays.entry", _DELAYS, "The wait for the next piece."),
    _Setting("Clear delay", "delays.clear", _DELAYS, "The wait while full rows go."),
)


class CustomMenu(Menu):
    title = "Custom game"

    def __init__(
        self, app: App, base: Rules, mode_name: str, saved: Callable[[Rules], None]
    ) -> None:
        super().__init__(app)
        self._mode_name, self._saved = mode_name, saved
        self._all_modes = [mode for mode in MODES.listing()[0] if not mode.puzzles]
        self._bases = {rules.name: rules for rules in RULE_SETS.listing()[0]}
        self._use(Draft(self._bases.get(base.name, usual_rules())))

    def items(self) -> list[Item]:
        base = self._draft.base
        return [
            *self._playing_items(),
            action("Save", self._ask_name, "As a file, which then appears under Rules."),
            choice("Start from", shorten(base.name, _LONGEST_VALUE), self._next_base, base.about),
            text(),
            *map(self._item, _SETTINGS),
        ]

    def page(self) -> Page:
        sample = field_view(self._sample, self.app.settings)
        lines = ("Lines", str(self._sample.tally.lines))
        return replace(super().page(), aside=replace(sample, stats=(lines,)))

    def tick(self) -> None:
        super().tick()
        self._sample.step(self._bot.inputs(self._sample))
        if self._sample.ending:
            self._restart_sample()

    def _playing_items(self) -> list[Item]:
        if not self._modes:
            return [text("No mode can be played under these rules.")]
        mode = self._modes.get(self._mode_name) or next(iter(self._modes.values()))
        goal = sentence(mode.about)

        def play() -> None:
            self.app.push(
                first_screen(self.app, Series(self._rules, mode, self._rules.first_level))
            )

        def change(direction: int) -> None:
            self._mode_name = cycled(list(self._modes), mode.name, direction)

        shown = shorten(mode.name, _LONGEST_VALUE)
        return [action("Play", play, goal), choice("Mode", shown, change, goal)]

    def _item(self, setting: _Setting) -> Item:
        shown = _in_words(self._draft.value(setting.address), setting)
        item = choice(setting.label, shown, partial(self._step, setting), setting.help)
        return marked(item, setting.address in self._draft.changes)

    def _step(self, setting: _Setting, direction: int) -> None:
        draft, address = self._draft, setting.address
        values = list(setting.values)
        if (inherited := draft.inherited(address)) not in values:
            values.insert(0, inherited)
        self._use(draft.with_value(address, cycled(values, draft.value(address), direction)))

    def _next_base(self, direction: int) -> None:
        name = cycled(list(self._bases), self._draft.base.name, direction)
        draft = Draft(self._bases[name])
        for address, value in self._draft.changes.items():
            draft = draft.with_value(address, value)
        self._use(draft)

    def _use(self, draft: Draft) -> None:
        try:
            self._rules = draft.rules(_UNSAVED) if draft.changes else draft.base
        except DefinitionError as error:
            self.app.notify(str(error))
        else:
            self._draft, self._modes = draft, modes_of(self._rules, self._all_modes)
            self._restart_sample()

    def _restart_sample(self) -> None:
        self._sample, self._bot = Game(self._rules, 0), BotPlayer(_SAMPLE_STRENGTH)

    def _ask_name(self) -> None:
        base = self._draft.base.name
        suggestion = _free_name() if base in RULE_SETS.built_in_paths else base
        prompt = f"The file goes in {RULE_SETS.own_folder}."
        if self.app.platform.file_desk:
            prompt = "They are kept in this browser."
        self.app.push(
            _NameEntry(self.app, "Save the rules", prompt, "Name", self._save, suggestion)
        )

    def _save(self, name: str) -> None:
        path = RULE_SETS.own_path(name)
        try:
            data = self._text_for(name, path).encode()
            rules = RULE_SETS.from_text(name, data)
            notes = replace_file(path, data, is_output=False)
        except (DefinitionError, StoreError, TOMLKitError) as error:
            self.app.notify(f"Not saved: {error}")
            return
        self.app.notify("; ".join([f"Saved as {path}", *notes]))
        self._bases[rules.name] = rules
        self._use(Draft(rules))
        self._saved(rules)

    def _text_for(self, name: str, path: Path) -> str:
        """A file cannot be like itself, so its own keys are changed where they stand."""
        is_base = name == self._draft.base.name
        return self._draft.text(decode(contents_of(path)).text if is_base else None)


class _NameEntry(TextEntry):
    longest = _LONGEST_NAME

    def answer(self) -> str | None:
        name = (super().answer() or "").lower().removesuffix(".toml").strip()
        if name in RULE_SETS.built_in_paths:
            self.app.notify(f"A built-in rule set is called {name}. Choose another name.")
        elif not name or not all(each.isalnum() or each in " -_" for each in name):
            self.app.notify("A name has only letters, digits, spaces, - and _.")
        else:
            return name
        return None


def _free_name() -> str:
    taken = RULE_SETS.names()
    names = ("mine", *(f"mine {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _in_words(value: object, setting: _Setting) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if setting.values is _FLAGS:
        return f"to level {value}"
    return "in steps" if isinstance(value, dict) else shorten(str(value), _LONGEST_VALUE)
