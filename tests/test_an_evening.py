"""A window host and terminal guests, each in a network namespace, play five matches in a row."""

import os
import re
import signal
import sys
import time
from collections import Counter

import pytest

from tests.support import watched_window, xvfb
from tests.support.namespaces import Networks
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.blocks.formats import replay_file

pytestmark = pytest.mark.corpus
HOST_ADDRESS = "10.16.0.1"


class Evening:
    """Ada hosts in the window. Everything ends with `networks`."""

    def __init__(self, networks, folder):
        self._networks, self._folder, self._switch = networks, folder, networks.switch()
        self._machines = 0
        self.guests = {}  # those who play
        self.desktop = networks.enter_context(xvfb.desktop(640, 360))
        self.window = watched_window.Pictures(log := folder / "pictures")
        host = self._on_a_new_machine("Ada", *watched_window.COMMAND, "blocks", "host")
        output = networks.enter_context(log.open("w"))
        networks.enter_context(self.desktop.started(*host, "--name", "Ada", stdout=output))
        self.window.see(title="Lobby")
        self.desktop.focus()

    def terminal(self, profile, *arguments):
        join = (sys.executable, "-m", "tilecade", "--ui", "terminal", "blocks", "join")
        command = self._on_a_new_machine(profile, *join, *arguments)
        return self._networks.enter_context(Tmux(*command))

    def arrive(self, name, *address):
        self.guests[name] = self.terminal(name, *address, "--name", name)
        return self.guests[name]

    def is_playing(self, name):
        if name == "Ada":
            return "hard drop" in self.window.latest()["keys"]
        return "hard drop" in self.guests[name].screen()

    def wait_for_the_first_pieces(self):
        self.window.see(falling=True, title=None)
        for name, guest in self.guests.items():
            wait_for(lambda name=name: self.is_playing(name), guest.screen)

    def lose(self, *names):
        def drop():
            playing = list(filter(self.is_playing, names))
            for name in playing:
                self.desktop.press("space") if name == "Ada" else self.guests[name].press("Space")
            return not playing

        wait_for(drop, self.window.latest)

    def agreed_wins(self, winner):
        """Check that every screen has the window's table, and every machine the same replay."""
        self.window.see(title=f"{winner} wins")
        table = [row[:-1] for row in self.window.latest()["rows"] if row[0].isdigit()]
        for guest in self.guests.values():
            guest.wait_for_text("Watch the replay")
            screen = guest.screen()
            assert f"{winner} wins" in screen
            assert all(re.search(" +".join(map(re.escape, row)) + " ", screen) for row in table)
        (kept,) = {(self._folder / f"{name}.json").read_bytes() for name in ("Ada", *self.guests)}
        replay = replay_file.decode(kept)
        assert replay.audit() == (replay.results, [])
        return {row[1]: int(row[-1]) for row in table}

    def play_again(self, voters):
        """A key counts only once the results have been up for a moment, so it may take two."""

        def vote(has_voted, press):
            wait_for(lambda: has_voted() or press() or time.sleep(0.6), self.window.latest)

        for guest in (guest for name, guest in self.guests.items() if name in voters):
            vote(lambda g=guest: "you said yes" in g.screen(), lambda g=guest: g.press("Enter"))
        vote(lambda: not self.window.latest()["title"], lambda: self.desktop.press("Return"))

    def _on_a_new_machine(self, profile, *command):
        self._machines += 1
        machine = self._networks.machine_on(self._switch, f"10.16.0.{self._machines}")
        home, record = self._folder / profile, self._folder / f"{profile}.json"
        inside = self._networks.inside(machine)
        return (*inside, "env", f"TILECADE_HOME={home}", *command, "--record", str(record))


def test_five_matches_while_one_is_killed_one_idles_and_one_comes_late(tmp_path):
    with Networks() as networks:
        evening = Evening(networks, tmp_path)
        idler = evening.terminal("idler", HOST_ADDRESS)
        for guest in [evening.arrive("Bob"), evening.arrive("Cy", HOST_ADDRESS)]:
            guest.wait_for_text("Waiting for Ada")
        idler.wait_for_text("Your name")
        idler.type("Ev")
        wait_for(lambda: "3 ready" in str(evening.window.latest()), evening.window.latest)
        evening.desktop.press("Return")

        wins = Counter()
        for number, winner in enumerate(("Bob", "Ada", "Bob", "Dee", "Ada"), 1):
            evening.wait_for_the_first_pieces()
            playing = ["Ada", *evening.guests]
            if number == 2:
                os.kill(int(evening.guests.pop("Cy").state("pane_pid")), signal.SIGKILL)
                wait_for(lambda: evening.window.latest()["banners"]["Cy"] == "NO LINK", "the mark")
                wait_for(lambda: evening.window.latest()["banners"]["Cy"] != "NO LINK", "the end")
            if number == 3:
                evening.arrive("Dee", HOST_ADDRESS).wait_for_text("a seat in the next match")
            evening.lose(*{*playing} - {winner, "Cy" if number == 2 else ""})
            wins[winner] += 1
            assert evening.agreed_wins(winner) == {name: wins[name] for name in playing}
            assert re.search("Your name.*Ev", idler.screen(), re.DOTALL)
            if number < 5:
                evening.play_again(playing)

        idler.press("e", "Enter")
        idler.wait_for_text("Ada wins")
