"""The speaker is heard through SDL's disk driver, which writes what a device would play."""

import os
import signal
import subprocess
import sys
import time
from array import array
from ctypes.util import find_library
from unittest.mock import patch

import pytest

from tilecade.audio import library
from tilecade.audio.notation import parse_tune
from tilecade.audio.speaker import Speaker
from tilecade.audio.synth import SAMPLE_RATE, render

PATIENCE_SECONDS = 60
JINGLE = parse_tune("step 50\nvoice a square50\n[x]\na: A4 C5 E5\norder x", "jingle")
LOOP = b"".join(render(JINGLE))
QUIET = bytes(SAMPLE_RATE)


class Tape:
    def __init__(self, path):
        self._path = path
        self._start = 0

    def heard(self):
        whole = self._path.read_bytes() if self._path.exists() else b""
        return whole[self._start : len(whole) // 2 * 2]

    def wait(self, condition):
        """Return what was played since the last wait, once it meets the condition."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(heard := self.heard()):
            assert time.monotonic() < deadline, "the sound never came"
            time.sleep(0.01)
        self._start += len(heard)
        return heard

    def next_effect(self):
        return self.wait(lambda heard: any(heard) and heard.endswith(QUIET))


@pytest.fixture
def tape(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    return Tape(tmp_path / "sound.raw")


@pytest.fixture
def speaker(tape, monkeypatch):
    monkeypatch.setattr(library, "tune", lambda name: JINGLE)
    with patch.dict(os.environ), Speaker() as speaker:
        yield speaker


def samples_of(name, pitch=0):
    return b"".join(render([library.effect(name)], pitch))


def peak(sound):
    return max(map(abs, array("h", sound)), default=0)


def run(script, **environment):
    prelude = """if True:
        import os, signal, sys, time
        from tilecade.audio.speaker import Speaker

        def wait_for_device():
            while not hasattr(sys.modules.get("tilecade.audio.device"), "Device"):
                time.sleep(0.01)
            while not sys.modules["pygame"].mixer.get_init():
                time.sleep(0.01)
    """
    inherited = {
        key: os.environ[key] for key in os.environ if not key.startswith(("SDL", "PYGAME"))
    }
    return subprocess.run(
        [sys.executable, "-c", prelude + script],
        env=inherited | {"SDL_AUDIODRIVER": "dummy"} | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


@pytest.mark.parametrize(("asked", "played"), [(0, 0), (5, 5), (40, 12)])
def test_an_effect_reaches_the_device_at_its_pitch(speaker, tape, asked, played):
    speaker.set_volumes(100, 0)
    speaker.play("blocks.combo", asked)
    assert samples_of("blocks.combo", played) in tape.next_effect()


@pytest.mark.parametrize(("volume", "gain"), [(50, 1 / 4), (1, 1 / 128), (900, 1)])
def test_effects_follow_their_volume(speaker, tape, volume, gain):
    speaker.set_volumes(volume, 100)
    speaker.play("menu.move")
    assert peak(tape.next_effect()) == pytest.approx(gain * peak(samples_of("menu.move")), abs=2)


def test_music_at_volume_zero_is_not_heard(speaker, tape):
    speaker.set_volumes(100, 0)
    speaker.music("blocks")
    speaker.play("menu.move")
    assert tape.next_effect().strip(b"\0") == samples_of("menu.move").strip(b"\0")


def test_effects_at_volume_zero_are_not_heard(speaker, tape):
    speaker.set_volumes(0, 100)
    speaker.play("menu.move")
    speaker.music("blocks")
    assert tape.wait(lambda heard: LOOP in heard).lstrip(b"\0").startswith(LOOP.lstrip(b"\0"))


def test_music_loops_without_a_seam_however_often_it_is_asked_for(speaker, tape):
    def looped(heard):
        speaker.music("blocks")
        return LOOP * 8 in heard

    speaker.set_volumes(0, 100)
    assert tape.wait(looped).lstrip(b"\0").startswith((LOOP * 8).lstrip(b"\0"))


def test_music_follows_its_volume_while_it_plays(speaker, tape):
    speaker.music("blocks")
    speaker.set_volumes(0, 100)
    tape.wait(lambda heard: LOOP in heard)
    speaker.set_volumes(0, 50)
    tape.wait(lambda heard: len(heard) > len(LOOP) and peak(heard[-len(LOOP) :]) < peak(LOOP) / 2)
    heard = tape.wait(lambda heard: len(heard) > len(LOOP))
    assert peak(heard) == pytest.approx(peak(LOOP) / 4, abs=2)


def test_paused_music_goes_on_from_where_it_was(speaker, tape):
    speaker.set_volumes(0, 100)
    speaker.music("blocks")
    heard = tape.wait(lambda heard: LOOP in heard)
    speaker.pause_music(True)
    heard += tape.wait(lambda heard: heard.endswith(QUIET))
    speaker.pause_music(False)
    heard += tape.wait(lambda heard: LOOP in heard)
    sounding = heard.replace(b"\0", b"")
    assert (LOOP * (len(heard) // len(LOOP) + 1)).replace(b"\0", b"").startswith(sounding)


@pytest.mark.parametrize("paused", [False, True])
def test_music_stops_and_starts_again(speaker, tape, paused):
    speaker.set_volumes(0, 100)
    speaker.music("blocks")
    tape.wait(lambda heard: LOOP in heard)
    speaker.pause_music(paused)
    speaker.music(None)
    tape.wait(lambda heard: heard.endswith(QUIET))
    speaker.music("blocks")
    assert tape.wait(lambda heard: LOOP in heard).lstrip(b"\0").startswith(LOOP.lstrip(b"\0"))


def test_a_wrong_name_is_refused_even_in_silence():
    with pytest.raises(ValueError, match=r"no sound effect 'menu\.boing'"):
        Speaker().play("menu.boing")
    with pytest.raises(ValueError, match="no tune 'waltz'"):
        Speaker().music("waltz")


def test_with_both_volumes_at_zero_nothing_is_started():
    done = run("""
        import threading
        with Speaker() as speaker:
            speaker.set_volumes(0, 0)
            speaker.play("menu.move")
            speaker.music("blocks")
            print(threading.active_count(), "pygame" in sys.modules)
    """)
    assert done.stdout == "1 False\n"


@pytest.fixture
def alsa(tmp_path):
    """Return the environment for an ALSA that has only the devices in `config`."""
    if find_library("asound") is None:
        pytest.skip("needs the ALSA library")

    def environment(config):
        (tmp_path / "alsa.conf").write_text(config)
        return {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}

    return environment


def test_no_device_means_silence_and_not_a_line_of_output(alsa):
    bare = run("\n        import pygame; pygame.mixer.init()", **alsa(""))
    assert "ALSA lib" in bare.stderr
    script = """
        with Speaker() as speaker:
            speaker.set_volumes(100, 100)
            speaker.play("menu.move")
            speaker.music("blocks")
            speaker.pause_music(True)
        speaker.play("menu.move")
        print("tried:", "pygame" in sys.modules, file=sys.stderr)
    """
    done = run(script, **alsa(""))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "tried: True\n")


def test_alsa_does_not_complain_while_the_device_is_open(alsa):
    script = """
        import ctypes
        with Speaker() as speaker:
            speaker.set_volumes(100, 0)
            speaker.play("menu.move")
            wait_for_device()
            mixer = sys.modules["pygame"].mixer
            while mixer.get_num_channels() == 8:  # pygame's own number, until all is set up
                time.sleep(0.01)
            alsa = ctypes.CDLL("libasound.so.2")
            print(alsa.snd_pcm_open(ctypes.byref(ctypes.c_void_p()), b"missing", 0, 0) < 0)
    """
    done = run(script, **alsa("pcm.default { type null }"))
    assert (done.stdout, done.stderr) == ("True\n", "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_signals_still_end_the_program(name):
    done = run(f"""
        signal.signal(signal.{name}, signal.SIG_DFL)
        with Speaker() as speaker:
            speaker.set_volumes(100, 0)
            speaker.play("menu.move")
            wait_for_device()
            signal.raise_signal(signal.{name})
    """)
    assert done.returncode == -getattr(signal, name)
