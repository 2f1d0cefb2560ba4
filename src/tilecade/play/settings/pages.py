"""The settings screens."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tilecade.blocks.engine.rules import PLAYERS, Rules
from tilecade.play.app import App
from tilecade.play.settings.key_binding import KeysMenu
from tilecade.play.settings.sample_game import HandlingSample
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import TextEntry, typed_path
from tilecade.store.settings import options
from tilecade.store.settings.kinds import Choice, Number, Option, Switch
from tilecade.text import shortened
from tilecade.ui.events import Dropped
from tilecade.ui.views.screen import Page, Row, RowKind

Adjustable = Number | Switch | Choice

_BLOCKS = (
    options.PREVIEWS,
    options.GHOST,
    options.ENTRY_DELAY,
    options.CLEAR_DELAY,
    options.MESSINESS,
    options.EFFECTS,
    options.SHAKE,
)
_CHIPS = (options.STEPPING, options.TURN_BASED, options.SMOOTH_MS, options.OPEN_ALL)
_LOOK_AND_SOUND = (
    options.COLOUR_BLIND,
    options.FULL_SCREEN,
    options.EFFECTS_VOLUME,
    options.MUSIC_VOLUME,
)
# A replay holds these once, so they cannot change in the middle of a game.
_FIXED_AT_THE_START = {
    options.DAS: "DAS",
    options.ARR: "ARR",
    options.SOFT_DROP: "soft drop",
    options.DAS_CUT: "DAS cut",
    options.INITIAL_ACTIONS: "initial actions",
    options.ENTRY_DELAY: "entry delay",
    options.CLEAR_DELAY: "clear delay",
    options.MESSINESS: "messiness",
    options.STEPPING: "stepping",
}
_FAST_HANDLING: tuple[tuple[Option[int], int], ...] = (
    (options.DAS, 100),
    (options.ARR, 0),
    (options.SOFT_DROP, options.INFINITE),
    (options.DAS_CUT, 17),
)


class SettingsMenu(Menu):
    title = "Settings"

    def __init__(self, app: App, paused: bool = False, rules: Rules | None = None) -> None:
        """`rules` are those of the game that is paused."""
        super().__init__(app)
        self._paused, self._rules = paused, rules

    def items(self) -> list[Item]:
        app, paused = self.app, self._paused
        return [
            action(
                "Handling",
                lambda: app.push(HandlingMenu(app, paused, self._rules)),
                "How held keys move a piece.",
            ),
            action(
                "Player 2's handling",
                lambda: app.push(HandlingMenu(app, paused, self._rules, seat=1)),
                "In a game for two. What is not changed here is as under Handling.",
            ),
            action("Keys", lambda: app.push(KeysMenu(app)), "Keys and pad buttons."),
            action(
                "Blocks",
                lambda: app.push(OptionsMenu(app, "Blocks settings", _BLOCKS, paused)),
                "Previews, ghost, delays and effects.",
            ),
            action(
                "Chips", lambda: app.push(ChipsSettings(app, paused)), "Stepping, turns and tiles."
            ),
            action("Look and sound", lambda: app.push(LookAndSoundMenu(app)), "Skin and volumes."),
        ]


class OptionsMenu(Menu):
    """Changes are saved on the way out. In a pause, the page names those that must wait."""

    def __init__(
        self, app: App, title: str, adjustable: Sequence[Option[Any]], paused: bool = False
    ) -> None:
        super().__init__(app)
        self.title = title
        self._options = adjustable
        shared = [options.FOLLOWS.get(option, option) for option in adjustable]
        self._waiting = [
            name for option, name in _FIXED_AT_THE_START.items() if paused and option in shared
        ]

    def items(self) -> list[Item]:
        note = f"From the next game or restart: {', '.join(self._waiting)}."
        return [
            *([text(note, marked=True), text()] if self._waiting else []),
            *(self._item(option) for option in self._options),
            text(),
            action("Use the defaults", self._use_defaults, "For this page only."),
        ]

    def changed(self) -> None:
        """A value has changed."""

    def close(self) -> None:
        self.app.save_settings()

    def assign(self, values: Sequence[tuple[Any, Any]]) -> None:
        for option, value in values:
            self.app.settings.set(option, value)
        self.changed()

    def _use_defaults(self) -> None:
        self.assign([(option, option.default) for option in self._options])

    def _item(self, option: Any) -> Item:
        value = self.app.settings.get(option)
        return Item(
            Row(RowKind.CHOICE, (option.label, option.show(value)), _fraction(option, value)),
            option.help,
            change=lambda direction: self.assign([(option, option.stepped(value, direction))]),
        )


def _fraction(option: Adjustable, value: int) -> float | None:
    if not isinstance(option, Number):
        return None
    in_range = option.low <= value <= option.high
    return (value - option.low) / (option.high - option.low) if in_range else 1.0


def _fixed_by(rules: Rules) -> list[str]:
    values = {
        options.DAS: rules.das,
        options.ARR: rules.arr,
        options.SOFT_DROP: rules.soft_drop_factor,
        options.DAS_CUT: rules.das,
        options.INITIAL_ACTIONS: rules.initial_actions,
    }
    return [_FIXED_AT_THE_START[option] for option, value in values.items() if value != PLAYERS]


class HandlingMenu(OptionsMenu):
    def __init__(
        self, app: App, paused: bool = False, rules: Rules | None = None, seat: int = 0
    ) -> None:
        own = [options.of_seat(option, seat) for option in options.HANDLING]
        super().__init__(app, "Player 2's handling" if seat else "Handling", own, paused)
        self._seat = seat
        self._fixed = _fixed_by(rules) if rules else []
        self._waiting = [name for name in self._waiting if name not in self._fixed]
        self._sample = HandlingSample(app.settings, seat)

    def items(self) -> list[Item]:
        help = "DAS 100 ms, ARR 0, infinite soft drop, DAS cut 17 ms."
        preset = [(options.of_seat(option, self._seat), value) for option, value in _FAST_HANDLING]
        fast = action("Use the fast preset", lambda: self.assign(preset), help)
        note = f"This game's rules have their own {', '.join(self._fixed)}."
        return [*([text(note, marked=True)] if self._fixed else []), *super().items(), fast]

    def changed(self) -> None:
        self._sample = HandlingSample(self.app.settings, self._seat)

    def tick(self) -> None:
        super().tick()
        self._sample.tick()

    def page(self) -> Page:
        return replace(super().page(), aside=self._sample.view())


class ChipsSettings(OptionsMenu):
    def __init__(self, app: App, paused: bool = False) -> None:
        super().__init__(app, "Chips settings", _CHIPS, paused)

    def items(self) -> list[Item]:
        option, items = options.TILESET, super().items()
        if self.app.platform.file_desk:  # a page has no way to read a tileset
            return items
        name = shortened(Path(self.app.settings.get(option)).name, 24) or "tilecade's own"
        items.insert(-2, action(option.label, self._ask_tileset, option.help, name))
        return items

    def takes_file(self, dropped: Dropped) -> bool:
        if self.app.platform.file_desk:
            return False
        self._use_tileset(dropped.path)
        return True

    def _ask_tileset(self) -> None:
        prompt = "Type where the bitmap is, or drop it on the settings. Nothing means our own."
        self.app.push(TextEntry(self.app, "Tileset", prompt, "File", self._use_tileset))

    def _use_tileset(self, typed: str) -> None:
        try:
            path = options.TILESET.parse(str(typed_path(typed).absolute()) if typed else "")
        except ValueError:
            self.app.notify("That path has a character that the settings file cannot hold.")
        else:
            self.assign([(options.TILESET, path)])


class LookAndSoundMenu(OptionsMenu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Look and sound", _LOOK_AND_SOUND)

    def changed(self) -> None:
        self.app.apply_volumes()

    def tick(self) -> None:
        super().tick()
        item = self.selected()
        if item and item.row.cells[0] == options.MUSIC_VOLUME.label:
            self.app.speaker.music("blocks")
            self.app.speaker.pause_music(False)
        else:
            self.app.speaker.pause_music(True)

    def close(self) -> None:
        super().close()
        self.app.speaker.pause_music(True)
