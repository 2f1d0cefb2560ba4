"""The vote on a rematch."""

import math

from tilecade.net.protocol import limits
from tilecade.net.protocol.members import Member


class Vote:
    def __init__(self, now: float) -> None:
        self.answers: dict[Member, bool] = {}
        self.deadline = now + limits.VOTE_SECONDS

    def cast(self, member: Member, again: bool, now: float) -> None:
        self.answers[member] = again
        self.deadline = min(self.deadline, now + limits.VOTE_COUNTDOWN_SECONDS)

    def seconds_left(self, now: float) -> int | None:
        return max(0, math.ceil(self.deadline - now)) if self.answers else None

    def answer_of(self, member: Member) -> bool | None:
        """A yes waits for its owner's link, so that a short break does not cost the rematch."""
        answer = self.answers.get(member)
        return None if answer and member.offline else answer

    def is_over(self, voters: list[Member], now: float) -> bool:
        return now >= self.deadline or None not in map(self.answer_of, voters)
