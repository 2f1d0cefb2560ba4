"""From keys and pad buttons to each seat's inputs."""

from collections.abc import Sequence

from tilecade.blocks.engine import controls
from tilecade.blocks.engine.controls import Handling
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.play.blocks.controls.false_shifts import FalseShifts
from tilecade.play.blocks.controls.held_drops import HeldDrops
from tilecade.play.keys import PAUSE_KEYS
from tilecade.store.settings import options
from tilecade.store.settings.bindings import HOLD_OR_DROP_KEY
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import BLOCKS_KEYS
from tilecade.ui.events import Key
from tilecade.ui.key_names import TOUCH, key_label
from tilecade.ui.views.screen import Button, KeyHint

RESTART = "restart"
HINT = "hint"
PAUSE = "pause"
_CODES = {
    "left": controls.LEFT,
    "right": controls.RIGHT,
    "down": controls.DOWN,
    "drop": controls.DROP,
    "rotate": controls.ROTATE,
    "rotate_back": controls.ROTATE_BACK,
    "half_turn": controls.HALF_TURN,
    "hold": controls.HOLD,
    "undo": controls.UNDO,
    "redo": controls.REDO,
    "gravity": controls.FLOAT,
}
_ACTIONS = {code: action for action, code in _CODES.items()}
_REPEATING = ("left", "right", "down")
_HINTED = ("undo", "redo", "gravity", HINT, "rotate", "down", "drop", "hold", "rotate_back")
# A narrow screen loses the last ones, and a puzzle cannot do without the first.
_HINTED_WITHOUT_GRAVITY = (
    *("undo", HINT, "rotate", "rotate_back", "down", "drop", "hold"),
    *(RESTART, "redo"),
)
_BUTTONS = {  # the place and icon of each action's
    **{way: (way, "") for way in _REPEATING},
    "drop": ("a", "drop"),
    "rotate": ("b", "clockwise"),
    "rotate_back": ("c", "anticlockwise"),
    "hold": ("corner", ""),
    "half_turn": ("up", "half"),
    **dict.fromkeys(("undo", "redo", HINT), ("", "")),
}
_HOLD = BLOCKS_KEYS["solo"]["hold"]
_PLAYER1_DROP = BLOCKS_KEYS["player1"]["drop"]

_Bound = dict[str, tuple[int, str]]  # key: (seat, action)


def handling_from(settings: Settings, mode: Mode, seat: int = 0) -> Handling:
    """Return the handling of the first (0) or second player at this machine."""
    get = settings.get
    return Handling(
        das=get(options.of_seat(options.DAS, seat)),
        arr=get(options.of_seat(options.ARR, seat)),
        soft_drop=get(options.of_seat(options.SOFT_DROP, seat)),
        das_cut=get(options.of_seat(options.DAS_CUT, seat)),
        initial_actions=get(options.of_seat(options.INITIAL_ACTIONS, seat)),
        entry_delay=get(options.ENTRY_DELAY) if mode.has_delays else 0,
        clear_delay=get(options.CLEAR_DELAY) if mode.has_delays else 0,
    )


class Keymap:
    """Collects the inputs for the next frame, in the order in which the keys came."""

    def __init__(self, settings: Settings, setup: Setup, seats: int) -> None:
        self._settings = settings
        self._setup = setup
        self._seats = seats
        self._bound: _Bound = {}
        self._held: dict[tuple[str, int | None], tuple[int, int]] = {}  # (key, pad): (seat, code)
        self._inputs: list[list[int]] = [[] for _ in range(seats)]
        self._false_shifts = FalseShifts()
        self._held_drops = HeldDrops()
        self._on_pad = self._on_screen = False  # the latest press was
        self.read_settings()

    def read_settings(self) -> None:
        alone = self._seats == 1
        first = self._group("player1", 0)
        keyboard = self._with_solo_keys(first) if alone else first | self._group("player2", 1)
        self._bound = dict.fromkeys(PAUSE_KEYS, (0, PAUSE)) | keyboard | self._group("pad", 0)
        self._bound |= {TOUCH + action: (0, action) for action in _BUTTONS}

    def handle(self, key: Key, pads: int) -> str | None:
        """Return the action that was pressed. Pause, restart and hint are left to the caller."""
        if self._false_shifts.is_false(key):
            return None
        if key.may_be_repeat:
            waited, counts = self._held_drops.sift(key, self.action_of(key) == "drop")
            self._tap(waited)
            if not counts:
                return None
        return self._apply(key, pads)

    def _tap(self, keys: list[Key]) -> None:
        for key in keys:
            self._apply(key, pads=0)
            self._release((key.name, key.pad))

    def _apply(self, key: Key, pads: int) -> str | None:
        if not key.down:
            self._release((key.name, key.pad))
        elif binding := self._binding(key.name):
            seat, action = binding
            if key.pad is not None:
                # A lone pad is the second player's: the first has the keyboard.
                seat = self._seats - 1 if pads == 1 else key.pad % self._seats
            if not self.is_offered(action, seat):
                return None
            self._on_pad, self._on_screen = key.pad is not None, key.name.startswith(TOUCH)
            if action in _CODES:
                self._inputs[seat].append(_CODES[action])
                if not controls.is_aid(_CODES[action]):
                    self._held[key.name, key.pad] = (seat, _CODES[action])
            return action
        return None

    def release_all(self) -> None:
        self._false_shifts.forget()
        for source in list(self._held):
            self._release(source)

    def catch_up(self, down: Sequence[Key], pads: int) -> None:
        """After a pause: release what was let go, and press the moving keys that are now held."""
        self._false_shifts.forget()
        sources = {(key.name, key.pad): key for key in down}
        for source in [source for source in self._held if source not in sources]:
            self._release(source)
        for source, key in sources.items():
            binding = self._binding(key.name)
            if binding and binding[1] in _REPEATING and source not in self._held:
                self.handle(key, pads)

    def action_of(self, key: Key) -> str | None:
        binding = self._binding(key.name)
        return binding[1] if binding else None

    def key_name(self, code: int) -> str:
        """Name a lone player's key for an input, or their button if they are on a pad."""
        action = _ACTIONS[code]
        if self._on_screen:
            return BLOCKS_KEYS["solo"][action].label.lower()
        keys = [
            key
            for group in (("pad",) if self._on_pad else ("solo", "player1"))
            for key in self._settings.keys(BLOCKS_KEYS[group][action])
            if self._bound[key] == (0, action)
        ]
        return key_label(keys[0]) if keys else BLOCKS_KEYS["solo"][action].label.lower()

    def take(self) -> list[list[int]]:
        """End a frame."""
        self._false_shifts.tick()
        self._tap(self._held_drops.tick())
        inputs, self._inputs = self._inputs, [[] for _ in range(self._seats)]
        return inputs

    def hints(self) -> tuple[KeyHint, ...]:
        pause = KeyHint("Esc", "pause")
        if self._seats > 1:
            return (*self.playing_hints(), pause)
        actions = (*_HINTED, RESTART) if self._setup.mode.has_gravity else _HINTED_WITHOUT_GRAVITY
        return (pause, *self._solo_hints(actions))

    def buttons(self) -> tuple[Button, ...]:
        return tuple(
            Button(TOUCH + action, BLOCKS_KEYS["solo"][action].label, *look)
            for action, look in _BUTTONS.items()
            if self.is_offered(action)
        )

    def playing_hints(self) -> tuple[KeyHint, ...]:
        """The hints for a game that can be neither paused nor restarted."""
        if self._seats > 1:
            return self._player_hint("player1", "P1"), self._player_hint("player2", "P2")
        return self._solo_hints(_HINTED)

    def _group(self, name: str, seat: int) -> _Bound:
        return {
            key: (seat, action)
            for action, option in BLOCKS_KEYS[name].items()
            for key in self._settings.keys(option)
        }

    def _with_solo_keys(self, player1: _Bound) -> _Bound:
        """The solo keys come first. Left Shift is a drop by default only if there is no hold."""
        solo, shift = self._group("solo", 0), HOLD_OR_DROP_KEY
        if not self.is_offered("hold"):
            if solo.get(shift) == (0, "hold") and self._settings.get(_HOLD) == _HOLD.default:
                del solo[shift]
        elif player1.get(shift) == (0, "drop") and not self._settings.is_chosen(_PLAYER1_DROP):
            del player1[shift]
        return player1 | solo

    def _solo_hints(self, actions: tuple[str, ...]) -> tuple[KeyHint, ...]:
        solo = BLOCKS_KEYS["solo"]
        needs_down = not (self.is_offered("drop") and self._setup.mode.has_gravity)
        down = "one row" if self._setup.rules.down_waits else "soft drop"
        return tuple(
            KeyHint(key_label(keys[0]), down if action == "down" else solo[action].label.lower())
            for action in actions
            if self.is_offered(action) and (keys := self._settings.keys(solo[action]))
            if action != "down" or needs_down
        )

    def _player_hint(self, group: str, player: str) -> KeyHint:
        """Name keys that every keyboard has: the last bound to each action."""
        fall = "drop" if self.is_offered("drop") else "down"
        bound = (
            self._settings.keys(BLOCKS_KEYS[group][action])
            for action in ("left", "right", "rotate", fall)
        )
        return KeyHint(" ".join(key_label(keys[-1]) for keys in bound if keys), player)

    def _binding(self, key: str) -> tuple[int, str] | None:
        # Most terminals report the numpad as plain digits.
        return self._bound.get(key) or self._bound.get(f"kp{key}")

    def is_offered(self, action: str, seat: int = 0) -> bool:
        mode = self._setup.mode
        if action in ("undo", "redo"):
            return mode.undoable
        if action == "gravity":
            return mode.undoable and mode.has_gravity and mode.ranking is Ranking.NONE
        if action == HINT:
            return mode.has_hints
        if action == "half_turn" and not self._settings.get(
            options.of_seat(options.HALF_TURN, seat)
        ):
            return False
        return action in (PAUSE, RESTART) or _CODES[action] in self._setup.rules.actions

    def _release(self, source: tuple[str, int | None]) -> None:
        held = self._held.pop(source, None)
        if held and held not in self._held.values():
            seat, code = held
            inputs = self._inputs[seat]
            is_tap = inputs[-1:] == [code] == [controls.DOWN]
            inputs.append(code + controls.RELEASE)
            if is_tap and not self._setup.rules.down_steps:
                # Most terminals have only taps, which would never be held long enough to drop.
                inputs.append(controls.STEP_DOWN)
