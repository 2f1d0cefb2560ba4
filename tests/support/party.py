"""Several people at their own machines, in one network game in memory."""

from tests.support.platform import Lan, memory_platform
from tests.support.player import Player
from tilecade.net.protocol.announcements import FoundGame
from tilecade.store.database.games import Games


class Party:
    """Several machines, each with a profile of its own, on one clock."""

    def __init__(self, monkeypatch, folder):
        self.lan, self._monkeypatch, self._folder = Lan(), monkeypatch, folder
        self.lan.found = [FoundGame("Ana's game", "ws://test", "modern", 1, False, False)]
        self.players = []

    def machine(self, *menus):
        self._monkeypatch.setenv("TILECADE_HOME", str(self._folder / str(len(self.players))))
        self.players.append(player := Player(platform=memory_platform(self.lan)))
        player.choose("Blocks", *menus)
        return player

    def host(self, name="Ana"):
        player = self.machine("Host", "Open the game")
        self.name(player, name)
        return player

    def open_server(self, options):
        self.lan.host(options, None, 0, "")

    def guest(self, name=None):
        player = self.machine("Join", "Ana's game")
        self.name(player, name) if name else self.run(10)
        return player

    def name(self, player, name):
        self.until(lambda: player.title.endswith("name"))
        player.type(name)
        player.tap("enter")
        self.run(10)

    def run(self, frames):
        for _ in range(frames):
            self.lan.network.advance(1 / 60)
            for player in self.players:
                player.wait(1)

    def until(self, condition, player=None, key=None):
        for _ in range(600):
            if condition():
                return
            if player:
                player.hold(key)
                player.release(key)
            self.run(3)
        raise AssertionError([each.view.page for each in self.players])

    def choose(self, player, *labels):
        for label in labels:
            player.choose(label)
            self.run(10)

    def top_out(self, *players):
        for player in players:
            self.until(lambda player=player: not is_playing(player), player, "space")

    def lose(self, *players):
        self.top_out(*players)
        self.until(lambda: all(each.title for each in self.players))


def is_playing(player):
    return any(hint.does == "rotate" for hint in player.view.hints)


def replays(player):
    games = Games(player.app.database)
    return [games.replay(game.id) for game in games.recent()]


def table(player):
    """Return the rows of seats or results, by name and heading."""
    headings = next(cells for cells in player.rows if cells[0] == "#")
    rows = (cells for cells in player.rows if cells[0].isdigit())
    return {cells[1]: dict(zip(headings, cells, strict=True)) for cells in rows}


def column(player, heading):
    return {name: row[heading] for name, row in table(player).items()}
