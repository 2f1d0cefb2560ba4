"""Who is at the controls: a person, with keys, pads or buttons, or the bot."""

from collections.abc import Callable
from typing import Protocol

from tilecade.blocks.arcade.cabinet import Cabinet, drop_action, turn_action
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH
from tilecade.blocks.engine.controls import DROP, FRAMES_A_SECOND, RELEASE, ROTATE
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.rules.modes import MODES, USUAL_MODE
from tilecade.led.buttons import Buttons
from tilecade.play.blocks.controls.keymap import Keymap
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import BLOCKS_KEYS
from tilecade.ui.events import Event, Interrupted, Key
from tilecade.ui.key_names import key_label

_START_KEYS = ("enter", "kpenter", "space", "pad_start")
_DEMO_COUNT_FRAMES = 5 * FRAMES_A_SECOND


class Player(Protocol):
    def handle(self, event: Event) -> None: ...

    def inputs(self, cabinet: Cabinet) -> list[int]:
        """Return the presses and releases for the next frame."""


class Person:
    def __init__(self, rules: Rules, settings: Settings, buttons: Buttons | None) -> None:
        setup = Setup(rules, MODES.built_in(USUAL_MODE), seed=0, level=rules.first_level)
        self._settings = settings
        self._keymap = Keymap(settings, setup, seats=1)
        self._buttons = buttons
        self._stand_ins = {DROP: drop_action(rules), ROTATE: turn_action(rules)}
        self._wants_to_start = False

    def hints(self) -> list[str]:
        """Name the keys, but not those of the screens that a panel lacks."""
        sideways = (self._settings.keys(BLOCKS_KEYS["solo"][way]) for way in ("left", "right"))
        moves = " ".join(key_label(keys[0]) for keys in sideways if keys)
        hints = self._keymap.playing_hints()
        return ["Enter start", f"{moves} move", *(f"{hint.key} {hint.does}" for hint in hints)]

    def handle(self, event: Event) -> None:
        if isinstance(event, Key):
            self._keymap.handle(event, pads=1)
            self._wants_to_start |= event.down and event.name in _START_KEYS
        elif isinstance(event, Interrupted):
            self._keymap.release_all()

    def inputs(self, cabinet: Cabinet) -> list[int]:
        (codes,) = self._keymap.take()
        for code in self._buttons.inputs() if self._buttons else ():
            codes.append(code)
            # So that the same four buttons play every rule set.
            action = code & ~RELEASE
            if (stand_in := self._stand_ins.get(action, action)) != action:
                codes.append(stand_in | code & RELEASE)
        if self._wants_to_start and not cabinet.is_playing():
            codes.append(DROP)
        self._wants_to_start = False
        return codes


class Demo:
    def __init__(self, new_seed: Callable[[], int]) -> None:
        self._new_seed = new_seed
        self._bot_player = BotPlayer(DEFAULT_STRENGTH)

    def handle(self, event: Event) -> None:
        """Keys do nothing in a demo."""

    def inputs(self, cabinet: Cabinet) -> list[int]:
        if cabinet.game and cabinet.is_playing():
            return self._bot_player.inputs(cabinet.game)
        if cabinet.game and cabinet.frame < _DEMO_COUNT_FRAMES:
            return []
        self._bot_player = BotPlayer(DEFAULT_STRENGTH, self._new_seed())
        return [DROP]
