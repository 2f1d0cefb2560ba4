"""Checks passwords no faster than guessing may go.

The wait comes before the check, for right and wrong passwords alike. Were only the refusal held
back, a guesser would open many connections and take silence for a no.
"""

import hmac
import logging
from dataclasses import dataclass

from tilecade.net.protocol import limits
from tilecade.net.protocol.admission import wider_network
from tilecade.net.protocol.members import Connection
from tilecade.net.protocol.messages import Refused

log = logging.getLogger("tilecade.net")

Verdict = tuple[Connection, Refused | None]  # None lets it in

_MISSING = Refused("password", "the password is missing")
_WRONG = Refused("password", "the password is wrong")
_UNCHECKED = Refused("busy", "too many wrong passwords are being tried: try again in a while")


def is_same_secret(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


@dataclass(frozen=True)
class _Attempt:
    address: str
    network: str
    password: str
    made_at: float


@dataclass(frozen=True)
class _Failures:
    count: int = 0
    last_at: float = float("-inf")


_NO_FAILURES = _Failures()


class PasswordQueue:
    def __init__(self, password: str) -> None:
        self._password = password
        self._waiting: dict[Connection, _Attempt] = {}
        self._failures: dict[str, _Failures] = {}  # of addresses and networks, the latest last
        self._paid_off_at = float("-inf")  # when the overall rate has made up for all failures

    def submit(
        self, connection: Connection, address: str, password: str, now: float
    ) -> list[Verdict]:
        """Return its verdict, or none if that is left to `take_verdicts`."""
        if not password:  # no guess: a client finds out in this way that it needs one
            return [(connection, _MISSING)]
        self._waiting[connection] = _Attempt(address, wider_network(address), password, now)
        return self.take_verdicts(now) if len(self._waiting) == 1 else []

    def withdraw(self, connection: Connection) -> None:
        self._waiting.pop(connection, None)

    def take_verdicts(self, now: float) -> list[Verdict]:
        """Check those whose turn has come. Whoever has failed least goes first."""
        self._forget_old_failures(now)
        verdicts: list[Verdict] = []
        for connection in sorted(self._waiting, key=self._suspicion):
            attempt = self._waiting[connection]
            if self._may_try(attempt.address, now):
                verdicts.append((connection, self._check(attempt, now)))
            elif now > attempt.made_at + limits.PASSWORD_TURN_SECONDS:
                verdicts.append((connection, _UNCHECKED))
        for connection, _ in verdicts:
            del self._waiting[connection]
        return verdicts

    def _failures_of(self, source: str) -> _Failures:
        return self._failures.get(source, _NO_FAILURES)

    def _suspicion(self, connection: Connection) -> tuple[int, int]:
        """The network counts first, since one guesser may have all the addresses in it."""
        attempt = self._waiting[connection]
        return self._failures_of(attempt.network).count, self._failures_of(attempt.address).count

    def _may_try(self, address: str, now: float) -> bool:
        if (self._paid_off_at - now) * limits.GUESSES_A_SECOND > limits.GUESS_BURST - 1:
            return False
        failures = self._failures_of(address)
        return (
            failures.count < limits.FREE_GUESSES or now >= failures.last_at + limits.GUESS_SECONDS
        )

    def _check(self, attempt: _Attempt, now: float) -> Refused | None:
        if is_same_secret(attempt.password, self._password):
            return None
        self._paid_off_at = max(self._paid_off_at, now) + 1 / limits.GUESSES_A_SECOND
        for source in (attempt.address, attempt.network):
            before = self._failures.pop(source, _NO_FAILURES)
            self._failures[source] = _Failures(before.count + 1, now)
        count = self._failures[attempt.address].count
        log.info("a wrong password from %s (%d of late)", attempt.address, count)
        return _WRONG

    def _forget_old_failures(self, now: float) -> None:
        while self._failures:
            source, failures = next(iter(self._failures.items()))
            if now < failures.last_at + limits.GUESS_MEMORY_SECONDS:
                return
            del self._failures[source]
