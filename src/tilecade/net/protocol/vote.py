"""The vote on a rematch."""

import math

from tilecade.net.protocol import limits
from tilecade.net.protocol.members import Member
from tilecade.net.protocol.messages import Seat
from tilecade.net.protocol.roster import Roster


class Vote:
    def __init__(self, roster: Roster, played: list[Seat], now: float) -> None:
        self.deadline = now + limits.VOTE_SECONDS
        self._roster = roster
        self._played = {seat.id for seat in played}
        self._answers: dict[Member, bool] = {}

    def ballots(self) -> dict[Member, bool | None]:
        """Return the answer of each who played and is still in the ring.

        Added bots give their owner a vote only if nobody else has one.
        """
        seating = self._roster.seating
        seats = [seat for seat in seating.ring if seat.id in self._played]
        own = [seat for seat in seats if not seating.is_added_bot(seat)]
        voters = {seat.member for seat in own or seats}
        return {each: self._answers.get(each) for each in self._roster.members if each.id in voters}

    def cast(self, member: Member, again: bool, now: float) -> None:
        if member in self.ballots():
            self._answers[member] = again
            self.deadline = min(self.deadline, now + limits.VOTE_COUNTDOWN_SECONDS)

    def cut_short(self, leader: Member, now: float) -> None:
        self._answers.setdefault(leader, True)
        self.deadline = now

    def seconds_left(self, now: float) -> int | None:
        return max(0, math.ceil(self.deadline - now)) if self._answers else None

    def is_over(self, now: float) -> bool:
        return now >= self.deadline or None not in self._counted().values()

    def unwilling(self) -> list[int]:
        """Return the members who have not said yes."""
        return [member for member, answer in self._counted().items() if not answer]

    def is_for_rematch(self) -> bool:
        """Say whether some want one, none is against, and enough would play without the silent."""
        roster, unwilling = self._roster, self.unwilling()
        playing = sum(
            seat.member not in unwilling or roster.seating.is_added_bot(seat)
            for seat in roster.ready_seats()
        )
        return playing > 1 and set(self._counted().values()) - {None} == {True}

    def _counted(self) -> dict[int, bool | None]:
        """A yes waits for its owner's link, so that a short break does not cost the rematch."""
        return {
            member.id: None if answer and member.offline else answer
            for member, answer in self.ballots().items()
        }
