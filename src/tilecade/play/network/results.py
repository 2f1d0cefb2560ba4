"""The results of a network match, and the vote on a rematch."""

from tilecade.blocks.engine import events
from tilecade.net.protocol.client import Stage
from tilecade.play.blocks.figures import figure, stopwatch
from tilecade.play.blocks.replays import ReplayViewer
from tilecade.play.network.online_match import NetworkGame
from tilecade.play.network.people import name_of
from tilecade.play.widgets.menu import Item, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.text import sentence
from tilecade.ui.views.screen import KeyHint

_VERSUS_FIGURES = ("score", "attack", "apm", "pps", "vs")
_RACE_FIGURES = ("pieces", "pps")
_MOST_NAMES = 3


class ResultsMenu(OutcomeMenu):
    def __init__(self, game: NetworkGame) -> None:
        super().__init__(game)
        self._game, self._visit, self._client = game, game.visit, game.visit.client
        assert game.match.results is not None
        self._results = game.match.results
        self._match = game.match.shown
        self._figures = _RACE_FIGURES if self._match.setup.is_race else _VERSUS_FIGURES

    def items(self) -> list[Item]:
        self.title = self._verdict()
        order = sorted(range(len(self._results)), key=lambda place: self._results[place].place)
        again = "Again" if self._client.stage is Stage.RESULTS else ""
        labels = [figure(name, self._match, 0)[0] for name in self._figures]
        return [
            text(self._news(), marked=True),
            heading("#", "Name", *["Time"] * self._match.setup.is_race, *labels, "Wins", again),
            *map(self._row, order),
            text(),
            *self._choices(),
        ]

    def hints(self) -> tuple[KeyHint, ...]:
        back = "leave" if self._client.stage is Stage.GONE else "lobby"
        return (KeyHint("Enter", "choose"), KeyHint("Esc", back), KeyHint("Up/Down", "move"))

    def back(self) -> None:
        if self._client.stage is Stage.GONE:
            self._visit.leave()
            return
        if self._client.may_vote:
            self._client.vote(False)
        self.app.leave(self._game)

    def _verdict(self) -> str:
        if champion := self._visit.lobby.series_winner:
            return f"{champion} wins the series"
        pairs = zip(self._results, self._game.match.started.seats, strict=True)
        first = [(result, seat) for result, seat in pairs if result.place == 1]
        if self._client.stage is Stage.GONE and all(now.wins == was.wins for now, was in first):
            return "No winner"  # the room closed, and the match did not count
        return f"{first[0][0].name} wins" if len(first) == 1 else "A draw"

    def _choices(self) -> list[Item]:
        app, client, visit = self.app, self._client, self._visit
        replay = action(
            "Watch the replay", lambda: app.push(ReplayViewer(app, self._game.match.replay()))
        )
        if client.stage is Stage.GONE:
            return [action("Leave", self.back), replay]
        choices = [action("Lobby", self.back, "Seats, options and settings.")]
        if client.may_vote:
            vote = "you said yes" if client.own_vote else ""
            choices = [
                action("Rematch", lambda: client.vote(True), "It starts when all say yes.", vote),
                action("Lobby", self.back, "This says no, so all go back to the lobby."),
            ]
        if client.stage is Stage.RESULTS:
            choices.append(visit.seat_item())
            if client.leads and self._awaited() and (client.own_vote or not client.may_vote):
                help = "Go on without those who have not answered."
                choices.append(action("End the vote", client.end_vote, help))
        return [*choices, replay, visit.leave_item()]

    def _news(self) -> str:
        client = self._client
        if client.stage is Stage.GONE:
            return f"{sentence(client.farewell)} The replay is kept."
        if client.stage is Stage.LOBBY:
            return f"The others are in the lobby. {sentence(self._visit.prospect)}"
        left = "" if client.vote_seconds is None else f" {client.vote_seconds} s left."
        if any(each.vote is False for each in self._visit.lobby.members):
            return f"Someone said no, so the lobby is next.{left}"
        if not (self._game.people and client.may_vote):
            return sentence(self._visit.prospect) + left
        if client.own_vote and (awaited := self._awaited()):
            few = len(awaited) <= _MOST_NAMES
            return f"Waiting for {', '.join(awaited) if few else f'{len(awaited)} votes'}.{left}"
        first_to = self._game.match.started.options.first_to
        series = (
            f"First to {first_to}. " if first_to and not self._visit.lobby.series_winner else ""
        )
        return f"{series}Play again?{left}"

    def _awaited(self) -> list[str]:
        members = self._visit.lobby.members
        return [name_of(each) for each in members if each.may_vote and each.vote is None]

    def _row(self, place: int) -> Item:
        result, match = self._results[place], self._match
        return fact(
            str(result.place),
            result.name,
            *([self._race_time(place)] if match.setup.is_race else []),
            *(figure(name, match, place)[1] for name in self._figures),
            str(result.wins),
            self._answer(place),
            marked=place in self._game.people,
        )

    def _race_time(self, place: int) -> str:
        game = self._match.games[place]
        if game.ending == events.GOAL:
            return stopwatch(game.frames)
        return f"{figure('to go', self._match, place)[1]} to go"

    def _answer(self, place: int) -> str:
        seat = self._game.match.started.seats[place]
        voter = self._client.attendee(seat.member)
        if not voter:
            return "left"
        if self._client.stage is not Stage.RESULTS or seat.bot:
            return ""
        if voter.offline:
            return "no link"
        if not voter.may_vote:
            return "sits out"
        return {None: "...", True: "yes", False: "no"}[voter.vote]
