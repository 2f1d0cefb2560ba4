"""A platform in memory: no thread, process, socket or sound device."""

from concurrent.futures import Future

from tests.support.network import Network
from tilecade.audio.library import effect_names
from tilecade.chips.solver import Answer, Result, solve_from
from tilecade.desktop.platform import qr_code
from tilecade.net.protocol.room import HostOptions
from tilecade.play.platform import Platform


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

    def solve(self, timeline, seconds):
        return _Search(timeline.copy(), self._solver_seconds or seconds)


class _Search:
    """It answers when it is asked for the tenth time, so that screens are seen waiting."""

    def __init__(self, timeline, seconds):
        self._timeline, self._seconds = timeline, seconds
        self._answer = None
        self._asked = 0

    @property
    def answer(self):
        self._asked += 1
        if self._answer is None and self._asked >= 10:
            self._answer = solve_from(self._timeline, seconds=self._seconds)
        return self._answer

    def cancel(self):
        self._answer = self._answer or Answer(Result.GAVE_UP)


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
