"""A local network in memory, for the screens that host and join."""

from functools import partial

from tests.support.network import Network
from tilecade.net.protocol.room import House
from tilecade.play.network import start


class Street:
    """Stands in for the sockets and discovery behind the Host and Join menus."""

    problem = ""
    local_url = "ws://test"
    addresses = ("192.0.2.1:7432",)

    def __init__(self):
        self.network = Network(House())
        self.found = []

    def host(self, house, bind, port, name):
        self.network = Network(house)
        return self

    def games(self):
        return self.found

    def stop(self):
        self.network.hub.stop("the host has closed the game")

    def close(self):
        pass

    def stand_in(self, monkeypatch):
        monkeypatch.setattr(start, "HostedServer", self.host)
        monkeypatch.setattr(start, "Finder", lambda: self)
        monkeypatch.setattr(start, "SocketLink", lambda url: self.network.link())
        monkeypatch.setattr(start, "Visit", partial(start.Visit, clock=lambda: self.network.now))
