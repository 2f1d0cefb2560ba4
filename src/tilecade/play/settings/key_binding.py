"""Binding keys and pad buttons."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from tilecade.play.app import App, Screen
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, text
from tilecade.store.settings.bindings import RESERVED
from tilecade.store.settings.kinds import Keys
from tilecade.store.settings.options import BLOCKS_KEYS, CHIPS_KEYS
from tilecade.ui.events import Event, Key
from tilecade.ui.key_names import key_label, keys_label
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, View

_ADD_KEYS = ("tab", "pad_y")
_CANCEL_KEYS = ("escape", "pad_start")


@dataclass(frozen=True)
class _Group:
    label: str
    keys: Mapping[str, Keys]
    on_pad: bool = False


_GROUPS = (
    _Group("blocks, alone", BLOCKS_KEYS["solo"]),
    _Group("blocks, player 1", BLOCKS_KEYS["player1"]),
    _Group("blocks, player 2", BLOCKS_KEYS["player2"]),
    _Group("blocks, pad", BLOCKS_KEYS["pad"], on_pad=True),
    _Group("chips", CHIPS_KEYS["keyboard"]),
    _Group("chips, pad", CHIPS_KEYS["pad"], on_pad=True),
)


class KeysMenu(Menu):
    title = "Keys"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._group = _GROUPS[0]

    def items(self) -> list[Item]:
        help = "Keys are named for their place on a US keyboard."
        return [
            choice("For", self._group.label, self._next_group, help),
            text(),
            *(self._item(option) for option in self._group.keys.values()),
            text(),
            action("Use the defaults", self._use_defaults, "For this page only."),
        ]

    def hints(self) -> tuple[KeyHint, ...]:
        if self._selected_option() is None:
            return super().hints()
        return (KeyHint("Enter", "replace"), KeyHint("Tab", "add a key"), KeyHint("Esc", "back"))

    def handle(self, event: Event) -> None:
        adding = isinstance(event, Key) and event.down and event.name in _ADD_KEYS
        if adding and (option := self._selected_option()):
            self._ask(option, self.app.settings.keys(option))
        else:
            super().handle(event)

    def close(self) -> None:
        self.app.save_settings()

    def _item(self, option: Keys) -> Item:
        bound = keys_label(self.app.settings.keys(option))
        return action(option.label, partial(self._ask, option, ()), option.help, bound)

    def _selected_option(self) -> Keys | None:
        item = self.selected()
        by_label = {option.label: option for option in self._group.keys.values()}
        return by_label.get(item.row.cells[0]) if item else None

    def _next_group(self, direction: int) -> None:
        self._group = cycled(_GROUPS, self._group, direction)

    def _use_defaults(self) -> None:
        for option in self._group.keys.values():
            for key, loser in self.app.settings.bind(option, option.default):
                if loser.section != option.section:
                    _say_taken(self.app, key, loser)

    def _ask(self, option: Keys, kept: tuple[str, ...]) -> None:
        self.app.push(_KeyPrompt(self.app, self._group, option, kept))


class _KeyPrompt(Screen):
    def __init__(self, app: App, group: _Group, option: Keys, kept: tuple[str, ...]) -> None:
        super().__init__(app)
        self._group = group
        self._option = option
        self._kept = kept
        self._refusal = ""

    def handle(self, event: Event) -> None:
        if not isinstance(event, Key) or not event.down:
            return
        if event.name in _CANCEL_KEYS:
            self.app.pop()
        elif event.name in RESERVED:
            self._refusal = f"{key_label(event.name)} is kept for {RESERVED[event.name]}."
            self.app.speaker.play("menu.refuse")
        elif (event.pad is not None) == self._group.on_pad:
            self._bind(event.name)
            self.app.speaker.play("menu.choose")
            self.app.pop()
        else:
            self.app.speaker.play("menu.refuse")

    def view(self) -> View:
        thing = "pad button" if self._group.on_pad else "key"
        row = Row(RowKind.TEXT, (f"Press the {thing} for {self._option.label.lower()}.",))
        refusal = [Row(RowKind.TEXT, (self._refusal,), marked=True)] if self._refusal else []
        return View(page=Page("Keys", (row, *refusal)), hints=(KeyHint("Esc", "cancel"),))

    def _bind(self, key: str) -> None:
        """A key does one thing, so it is taken from whatever had it."""
        keys = tuple(dict.fromkeys([*self._kept, key]))
        for taken, loser in self.app.settings.bind(self._option, keys):
            _say_taken(self.app, taken, loser)


def _say_taken(app: App, key: str, loser: Keys) -> None:
    app.notify(f"{key_label(key)} is no longer {loser.label.lower()}.")
