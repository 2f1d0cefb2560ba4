"""Real clients on loopback, all driven from the test's thread."""

import time

from tests.support.waiting import wait_for
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import Hello, Start
from tilecade.net.transport.link import SocketLink


class Guests:
    def __init__(self, url):
        self.url = url
        self.clients = []

    def join(self, name="", url=None, **hello):
        client = Client(SocketLink(url or self.url), Hello(**hello), time.monotonic())
        self.clients.append(client)
        self.until(lambda: client.stage is not Stage.CONNECTING)
        if name:
            client.name_seat(client.own_seats[0].id, name)
            self.until(lambda: client.own_seats[0].name)
        return client

    def start_match(self):
        ann, bob = self.join("Ann"), self.join("Bob")
        ann.send(Start())
        self.until(lambda: ann.stage is bob.stage is Stage.MATCH)
        return ann, bob

    def until(self, condition):
        def step():
            for client in self.clients:
                client.listen(time.monotonic())
                if client.match:
                    client.match.advance(time.monotonic(), lambda place, game: ())
                client.speak()
            return condition()

        return wait_for(step, lambda: [(each.stage, each.farewell) for each in self.clients])

    def close(self):
        for client in self.clients:
            client.leave()
