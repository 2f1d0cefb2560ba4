"""Which of a room's screens is up, as the room goes from its lobby to a match, a vote and back."""

from tilecade.net.protocol.client import Stage
from tilecade.play.network.lobby import LobbyMenu
from tilecade.play.network.online_match import NetworkGame
from tilecade.play.network.results import ResultsMenu
from tilecade.play.network.visit import Visit


class Flow:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._app, self._client = visit, visit.app, visit.client
        self._stage = Stage.CONNECTING
        self._lobby: LobbyMenu | None = None
        self._game: NetworkGame | None = None
        self._is_due = False  # the match, or its results, should come up

    @property
    def shows_results(self) -> bool:
        """Say whether results are up, or about to be."""
        game = self._game
        return bool(game and game.match.results and self._app.is_open(game))

    def follow(self, now: float) -> None:
        """Call once a frame. A name prompt is never closed: what is due waits for it."""
        client, naming = self._client, self._visit.naming
        before, self._stage = self._stage, client.stage
        if client.stage is Stage.CONNECTING or not client.lobby:
            return
        if client.stage is Stage.GONE and not self.shows_results:
            return
        if not self._lobby:
            self._lobby = LobbyMenu(self._visit)
            self._app.push(self._lobby)
        if client.online and not (self._game and self._game.is_played_here):
            naming.tick()
        if client.stage is Stage.LOBBY and before is not Stage.LOBBY:
            self._end_the_vote()
        elif client.stage in (Stage.MATCH, Stage.RESULTS):
            self._follow_match()
        if game := self._game:
            had_results = game.has_results
            game.advance(now)
            if game.has_results and not had_results:
                self._is_due |= self._app.is_open(game) or client.may_vote
        if self._is_due and not naming.is_asking:
            self.show_match()

    def show_match(self) -> None:
        self._is_due = False
        if not (self._lobby and (game := self._game)):
            return
        if self._app.is_open(game):
            self._app.return_to(game)
        else:
            self._app.return_to(self._lobby)
            self._app.push(game)
        if game.has_results and game.match.results:
            self._app.push(ResultsMenu(game))

    def _follow_match(self) -> None:
        match = self._client.match
        if match and not (self._game and self._game.match is match):
            self._game, self._is_due = NetworkGame(self._visit, match), True
            if self._game.people and self._visit.naming.is_asking:
                self._app.notify("The match has begun, and you are in it.")

    def _end_the_vote(self) -> None:
        """Whoever has not answered may still be reading the results, so they stay up."""
        if self._game and (self._client.own_vote or not self.shows_results):
            if self._client.own_vote:
                self._app.notify("There is no rematch yet, so all are back in the lobby.")
            self._app.leave(self._game)
            self._game, self._is_due = None, False
