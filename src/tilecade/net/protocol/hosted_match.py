"""A match as its room runs it: whose boards are whose, and when the members hear of them."""

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.net.protocol.members import Member
from tilecade.net.protocol.messages import Inputs, PeerError, Relay, Results, Started
from tilecade.net.protocol.referee import Referee


class HostedMatch:
    def __init__(self, started: Started, now: float) -> None:
        self.number = started.match
        self.seats = started.seats
        self.referee = Referee(started, now)
        self.results: Results | None = None
        self._relay_seconds = started.batch_frames / FRAMES_A_SECOND / 2
        self._relayed_at = float("-inf")

    @property
    def only_bots_play(self) -> bool:
        boards = zip(self.seats, self.referee.match.games, strict=True)
        return all(seat.bot or game.ending for seat, game in boards)

    def places_of(self, member: Member) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.member == member.id]

    def take(self, member: Member, inputs: Inputs, now: float) -> None:
        """May raise PeerError."""
        places = self.places_of(member)
        for batch in inputs.batches:
            if batch.place not in places:
                raise PeerError("a message for someone else's seat")
            self.referee.take(batch, now)

    def drop(self, member: Member) -> None:
        for place in self.places_of(member):
            self.referee.drop(place)

    def welcome_back(self, member: Member, now: float) -> None:
        for place in self.places_of(member):
            self.referee.welcome_back(place, now)

    def has_news_due(self, now: float) -> bool:
        return self.referee.has_urgent_news or now >= self._relayed_at + self._relay_seconds

    def news(self, now: float) -> Relay | None:
        news = self.referee.news(now)
        if news:
            self._relayed_at = now
        return news

    def story(self, now: float) -> list[Started | Results]:
        """For a member who comes late, or comes back."""
        started = self.referee.story_so_far(now)
        return [started, self.results] if self.results else [started]
