import itertools
import logging

from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.messages import Hello, Refused, Welcome, encode
from tilecade.net.protocol.room import HostOptions

PASSWORD = "sésame"
GUESSER, FRIEND = "192.0.2.66", "198.51.100.7"


class Host:
    """A hub with a password, and the first answer that each connection got."""

    def __init__(self):
        self.hub = Hub(HostOptions(dedicated=True, password=PASSWORD))
        self.now = 0.0
        self.answers = {}
        self._numbers = itertools.count()

    def hello(self, address, password, **rest):
        number = next(self._numbers)
        self.hub.connect(number, address, self.now)
        self.hub.receive(number, encode(Hello(password=password, **rest)), self.now)
        self._collect()
        return number

    def wait(self, seconds, each_tick=lambda: None):
        for _ in range(round(seconds * 8)):
            self.now += 1 / 8
            each_tick()
            self.hub.tick(self.now)
            self._collect()

    def is_in(self, number):
        return isinstance(self.answers.get(number), Welcome)

    def count(self, code):
        return sum(isinstance(it, Refused) and it.code == code for it in self.answers.values())

    def _collect(self):
        for number, data in self.hub.take_outgoing():
            if data:
                self.answers.setdefault(number, messages.decode_reply(data))


def test_a_few_slips_cost_no_time_and_then_even_the_right_password_waits():
    host = Host()
    for _ in range(limits.FREE_GUESSES):
        assert host.answers[host.hello(FRIEND, "sesame")].code == "password"
    right = host.hello(FRIEND, PASSWORD)
    host.wait(limits.GUESS_SECONDS - 0.25)
    assert right not in host.answers
    host.wait(0.25)
    assert host.is_in(right)


def test_many_connections_get_no_more_guesses_and_none_is_left_waiting():
    host = Host()
    for guess in range(200):
        host.hello(GUESSER, str(guess))
    right = host.hello(GUESSER, PASSWORD)
    host.wait(limits.PASSWORD_TURN_SECONDS + 0.25)
    assert (host.count("password"), host.count("busy")) == (6, 195)
    assert not host.is_in(right)


def test_neither_hanging_up_nor_saying_hello_again_skips_the_wait():
    host = Host()
    for guess in range(50):
        host.hub.disconnect(host.hello(GUESSER, str(guess)), host.now)
    number = host.hello(GUESSER, "one more")
    host.hub.receive(number, encode(Hello(password=PASSWORD)), host.now)
    host.wait(limits.GUESS_SECONDS)
    assert host.count("password") == limits.FREE_GUESSES + 1
    assert not host.is_in(number)


def test_a_guesser_holds_up_no_other_address():
    host = Host()
    host.wait(10, lambda: host.hello(GUESSER, "guess"))
    office = [host.hello(FRIEND, PASSWORD, room=str(desk)) for desk in range(50)]
    host.wait(1 / 8)
    assert all(map(host.is_in, office))


def test_a_guesser_with_many_addresses_is_slowed_and_others_go_first():
    host, subnets = Host(), itertools.count(1)

    def guess():
        for _ in range(5):
            host.hello(f"2001:db8:0:{next(subnets):x}::/64", "guess")

    host.wait(10, guess)
    assert 50 < host.count("password") <= limits.GUESS_BURST + 10 * limits.GUESSES_A_SECOND
    friend = host.hello(FRIEND, PASSWORD)
    host.wait(0.25, guess)
    assert host.is_in(friend)


def test_a_member_comes_back_past_a_guesser_at_its_own_address():
    host = Host()
    token = host.answers[host.hello(GUESSER, PASSWORD)].token
    for guess in range(20):
        host.hello(GUESSER, str(guess))
    assert host.is_in(host.hello(GUESSER, PASSWORD, token=token))
    assert host.hello(GUESSER, PASSWORD, token="made up") not in host.answers


def test_giving_no_password_is_no_guess():
    host = Host()
    for _ in range(30):
        assert "missing" in host.answers[host.hello(FRIEND, "")].reason
    assert host.is_in(host.hello(FRIEND, PASSWORD))


def test_failures_are_logged_without_the_password_and_then_forgotten(caplog):
    caplog.set_level(logging.DEBUG)
    host = Host()
    for _ in range(limits.FREE_GUESSES):
        host.hello(FRIEND, "sesame")
    assert caplog.messages == [f"a wrong password from {FRIEND} ({n} of late)" for n in (1, 2, 3)]
    host.now += limits.GUESS_MEMORY_SECONDS
    host.hello(FRIEND, "sesame")
    assert host.is_in(host.hello(FRIEND, PASSWORD))
