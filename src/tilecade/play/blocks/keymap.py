"""From keys and pad buttons to each seat's inputs."""

from tilecade.blocks.engine import controls
from tilecade.blocks.engine.controls import Handling
from tilecade.blocks.modes import Mode, Setup
from tilecade.play.events import Key
from tilecade.play.keys import key_label
from tilecade.play.views import KeyHint
from tilecade.store import options
from tilecade.store.options import BLOCKS_KEYS
from tilecade.store.settings import Settings

RESTART = "restart"
HINT = "hint"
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
}
_HINTED = ("undo", HINT, "rotate", "down", "drop", "hold", "rotate_back")


def handling_from(settings: Settings, mode: Mode) -> Handling:
    get = settings.get
    return Handling(
        das=get(options.DAS),
        arr=get(options.ARR),
        soft_drop=get(options.SOFT_DROP),
        das_cut=get(options.DAS_CUT),
        initial_actions=get(options.INITIAL_ACTIONS),
        entry_delay=get(options.ENTRY_DELAY) if mode.has_delays else 0,
        clear_delay=get(options.CLEAR_DELAY) if mode.has_delays else 0,
    )


class Keymap:
    """Collects the inputs for the next frame, in the order in which the keys came."""

    def __init__(self, settings: Settings, setup: Setup, seats: int) -> None:
        self._settings = settings
        self._setup = setup
        self._seats = seats
        self._bound: dict[str, tuple[int, str]] = {}  # key: (seat, action)
        self._held: dict[tuple[str, int | None], tuple[int, int]] = {}  # (key, pad): (seat, code)
        self._inputs: list[list[int]] = [[] for _ in range(seats)]
        self.read_settings()

    def read_settings(self) -> None:
        alone = self._seats == 1
        groups = [("player1", 0), ("solo", 0) if alone else ("player2", 1), ("pad", 0)]
        self._bound = {
            key: (seat, action)
            for group, seat in groups
            for action, option in BLOCKS_KEYS[group].items()
            for key in self._settings.get(option)
        }

    def action_of(self, key: str) -> str | None:
        binding = self._binding(key)
        return binding[1] if binding else None

    def handle(self, key: Key, pads: int) -> None:
        if not key.down:
            self._release((key.name, key.pad))
        elif (binding := self._binding(key.name)) and self._is_offered(binding[1]):
            seat, action = binding
            if key.pad is not None:
                # A lone pad is the second player's: the first has the keyboard.
                seat = self._seats - 1 if pads == 1 else key.pad % self._seats
            if action in _CODES:
                self._held[key.name, key.pad] = (seat, _CODES[action])
                self._inputs[seat].append(_CODES[action])

    def release_all(self) -> None:
        for source in list(self._held):
            self._release(source)

    def take(self) -> list[list[int]]:
        inputs, self._inputs = self._inputs, [[] for _ in range(self._seats)]
        return inputs

    def hints(self) -> tuple[KeyHint, ...]:
        pause = KeyHint("Esc", "pause")
        if self._seats > 1:
            return (*self.playing_hints(), pause)
        return (pause, *self._solo_hints((*_HINTED, RESTART)))

    def playing_hints(self) -> tuple[KeyHint, ...]:
        """The hints for a game that can be neither paused nor restarted."""
        if self._seats > 1:
            return self._player_hint("player1", "P1"), self._player_hint("player2", "P2")
        return self._solo_hints(_HINTED)

    def _solo_hints(self, actions: tuple[str, ...]) -> tuple[KeyHint, ...]:
        solo = BLOCKS_KEYS["solo"]
        has_drop = self._is_offered("drop")
        return tuple(
            KeyHint(
                key_label(keys[0]), "one row" if action == "down" else solo[action].label.lower()
            )
            for action in actions
            if self._is_offered(action) and (keys := self._settings.get(solo[action]))
            if action != "down" or not has_drop
        )

    def _player_hint(self, group: str, player: str) -> KeyHint:
        """Name keys that every keyboard has: the last bound to each action."""
        fall = "drop" if self._is_offered("drop") else "down"
        bound = (
            self._settings.get(BLOCKS_KEYS[group][action])
            for action in ("left", "right", "rotate", fall)
        )
        return KeyHint(" ".join(key_label(keys[-1]) for keys in bound if keys), player)

    def _binding(self, key: str) -> tuple[int, str] | None:
        # Most terminals report the numpad as plain digits.
        return self._bound.get(key) or self._bound.get(f"kp{key}")

    def _is_offered(self, action: str) -> bool:
        if action in ("undo", HINT):
            return self._setup.mode.undoable
        if action == "half_turn" and not self._settings.get(options.HALF_TURN):
            return False
        return action == RESTART or _CODES[action] in self._setup.rules.actions

    def _release(self, source: tuple[str, int | None]) -> None:
        held = self._held.pop(source, None)
        if held and held not in self._held.values():
            seat, code = held
            self._inputs[seat].append(code + controls.RELEASE)
