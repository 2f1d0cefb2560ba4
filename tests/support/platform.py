"""A platform in memory: no thread, process, socket or sound device."""

import pickle
from concurrent.futures import Future
from functools import partial

from tests.support.network import Network
from tilecade.audio.library import effect_names
from tilecade.desktop.platform import qr_code
from tilecade.net.protocol.room import HostOptions
from tilecade.play.platform import Platform, WorkError
from tilecade.workers import answer, result_in


def memory_platform(lan=None, solver_seconds=None):
    lan = lan or Lan()
    return Platform(
        sound=Ears(),
        long_work=AtOnce(solver_seconds),
        clock=lambda: lan.network.now,
        link_to=lambda url: lan.network.link(),
        start_server=lan.host,
        find_games=lambda: lan,
        qr_code=qr_code,
    )


class Ears:
    """Stands in for the speaker, and knows the same sounds."""

    def __init__(self):
        self.heard = []
        self.tune = None
        self.paused = False
        self.volumes = None
        self._known = set(effect_names())

    def play(self, name, pitch=0):
        assert name in self._known
        self.heard.append(name)

    def music(self, name):
        self.tune = name

    def pause_music(self, paused):
        self.paused = paused

    def set_volumes(self, effects, music):
        self.volumes = (effects, music)


class AtOnce:
    """Does long work within the frame, so that the same keys give the same run."""

    def __init__(self, solver_seconds):
        self._solver_seconds = solver_seconds

    def run(self, function):
        job = Future()
        try:
            job.set_result(function())
        except Exception as error:
            job.set_exception(error)
        return job

    def compute(self, function):
        if self._solver_seconds and "seconds" in getattr(function, "keywords", ()):
            function = partial(function, seconds=self._solver_seconds)
        return _Computation(pickle.dumps(function))


class _Computation:
    """It is done when it is asked for the tenth time, so that screens are seen waiting."""

    def __init__(self, question):
        self._question = question
        self._asked = 0

    def done(self):
        self._asked += 1
        return self._asked >= 10 or not self._question

    def result(self):
        if not self._question:
            raise WorkError
        return result_in(answer(self._question))

    def cancel(self):
        self._question = None


class Lan:
    """A local network with one host. It is that host's `Server`, and everyone's `Finder`."""

    problem = page_problem = ""
    local_url = "ws://test"
    addresses = ("192.0.2.1:7432",)

    def __init__(self):
        self.network = Network(HostOptions())
        self.found = []

    def host(self, options, bind, port, name):
        self.network = Network(options)
        return self

    def games(self):
        return self.found

    def stop(self):
        self.network.hub.stop("the host has closed the game", self.network.now)

    def close(self):
        pass
