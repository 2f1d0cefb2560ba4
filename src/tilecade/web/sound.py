"""The page's sound: samples are made between frames, and the browser plays them."""

from tilecade.audio.controls import SoundControls
from tilecade.audio.mixer import Effect, Mixer, State
from tilecade.audio.synth import SAMPLE_RATE
from tilecade.web.browser import Speakers


class PageSound(SoundControls):
    def __init__(self, speakers: Speakers) -> None:
        super().__init__()
        self.mixer = Mixer(_Output(speakers))

    def send(self, request: State | Effect) -> None:
        self.mixer.take(request)


class _Output:
    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._numbers: dict[int, int] = {}  # by id, as the mixer keeps every recording

    def play(self, samples: bytearray, volume: int) -> None:
        self._speakers.play(self._number_of(samples), _gain(volume))

    def start_music(self, samples: bytearray, volume: int) -> None:
        self._speakers.loop(self._number_of(samples), _gain(volume))

    def adjust_music(self, volume: int, paused: bool) -> None:
        self._speakers.adjust(_gain(volume), paused)

    def stop_music(self) -> None:
        self._speakers.stop()

    def _number_of(self, samples: bytearray) -> int:
        if id(samples) not in self._numbers:
            self._numbers[id(samples)] = number = len(self._numbers)
            self._speakers.load(number, samples, SAMPLE_RATE)
        return self._numbers[id(samples)]


def _gain(volume: int) -> float:
    return (volume / 100) ** 2  # close to how loudness is heard
