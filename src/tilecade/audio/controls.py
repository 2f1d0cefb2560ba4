"""What the game asks of any speaker, as requests for a mixer."""

from tilecade.audio import library
from tilecade.audio.mixer import Effect, State

HIGHEST_PITCH = 12


class SoundControls:
    """Both volumes start at 0."""

    def __init__(self) -> None:
        self._state = State()

    def send(self, request: State | Effect) -> None:
        raise NotImplementedError

    def set_volumes(self, effects: int, music: int) -> None:
        """Set how loud each seems, from 0 to 100."""
        effects, music = _clamp(effects, 100), _clamp(music, 100)
        self._set_state(self._state._replace(effects_volume=effects, music_volume=music))

    def play(self, name: str, pitch: int = 0) -> None:
        """Play one of `effect_names()`, raised by `pitch` semitones: an octave at most."""
        library.effect(name)  # a wrong name raises here, with or without a device
        if self._state.effects_volume:
            self.send(Effect(name, _clamp(pitch, HIGHEST_PITCH)))

    def music(self, name: str | None) -> None:
        """Loop a tune, or stop with None. A change of tune also ends a pause."""
        if name is not None and name not in library.tune_names():
            raise ValueError(f"there is no tune {name!r}")
        if name != self._state.tune:
            self._set_state(self._state._replace(tune=name, paused=False))

    def pause_music(self, paused: bool) -> None:
        self._set_state(self._state._replace(paused=paused))

    def _set_state(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self.send(state)


def _clamp(value: int, most: int) -> int:
    return max(0, min(value, most))
