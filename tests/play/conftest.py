import os
import random
from functools import partial

import pytest

from tests.support.network import Network
from tilecade.net.room import House
from tilecade.play.network import start


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """Games draw their seeds from the system. Here they are the same on every run."""
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)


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


@pytest.fixture(autouse=True)
def street(monkeypatch):
    """For every test, so that no key, however random, reaches a real network."""
    street = Street()
    monkeypatch.setattr(start, "HostedServer", street.host)
    monkeypatch.setattr(start, "Finder", lambda: street)
    monkeypatch.setattr(start, "SocketLink", lambda url: street.network.link())
    monkeypatch.setattr(start, "Visit", partial(start.Visit, clock=lambda: street.network.now))
    return street
