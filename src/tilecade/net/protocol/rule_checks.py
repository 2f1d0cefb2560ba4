"""Rations the reading of rule sets that clients send, which takes far longer than a message."""

from collections import deque

from tilecade.net.protocol import limits
from tilecade.net.protocol.messages import MatchOptions, PeerError
from tilecade.net.protocol.ring import RULE_SETS_KEPT, rules_of


class RuleChecks:
    def __init__(self) -> None:
        self._known: deque[tuple[str, str]] = deque(maxlen=RULE_SETS_KEPT // 2)
        self._paid_off_at: dict[str, float] = {}  # by address, so that to reconnect is no help

    def check(self, options: MatchOptions, address: str, now: float) -> None:
        """May raise PeerError. Rules that were read of late cost nothing."""
        rules = (options.rules, options.definition)
        if rules in self._known:
            return
        paid_off_at = max(now, self._paid_off_at.get(address, now)) + limits.NEW_RULES_SECONDS
        if paid_off_at > now + limits.NEW_RULES_BURST * limits.NEW_RULES_SECONDS:
            raise PeerError("too many new rule sets")
        self._paid_off_at = {each: at for each, at in self._paid_off_at.items() if at > now}
        self._paid_off_at[address] = paid_off_at
        rules_of(options)
        self._known.append(rules)
